"""Monte Carlo tree search that also proves results (MCTS-solver), written for numba to compile.

A tree is one row of integers, and a node is the index of its first field. Siblings lie side by
side. A node's points and proof are those of the side whose move led to it.
"""

from collections.abc import MutableSequence
from math import log, sqrt

from bot.computer.bitboards import (
    COUNT,
    IN_PLAY,
    NINE,
    TURN,
    State,
    can_win_now,
    copy,
    free_cells,
    has_won,
    member,
    mover,
    play,
)
from bot.computer.playouts import DRAW, LOSS, WIN, Dice, first_impression, play_out

Tree = MutableSequence[int]
Node = int

# A node's fields. Its children run from FIRST_CHILD up to CHILDREN_END.
MOVE, VISITS, POINTS, PROOF, FIRST_CHILD, CHILDREN_END = range(6)
NODE_SIZE = 6

USED = 0  # Where a tree keeps the index at which its unused part begins.
ROOT: Node = 1

SQUARES = NINE * NINE
LONGEST_PATH = SQUARES + 1

# A proof is positive for a win and negative for a loss, and further from 0 the sooner the game
# ends. So the highest proof is the best, and the other side's view of it is its negation.
DRAWN = 0
_AFTER_THE_END = SQUARES + 1
UNPROVEN = -_AFTER_THE_END

_EXPLORATION = 0.5
_IMAGINED_VISITS = 16  # A new node starts as if this many games had borne out its first impression.
_VISITS_AS_LEAF = 2  # Most leaves are soon abandoned, so children would be wasted on them.


def grow(
    tree: Tree,
    start: State,
    state: State,
    scratch: State,
    path: MutableSequence[Node],
    dice: Dice,
    simulations: int,
) -> None:
    """Run simulations from `start`, stopping early at a proof. A new tree is all zeros.

    `state`, `scratch` and `path` are room to work in, so that nothing is allocated here.
    """
    if not tree[USED]:
        tree[USED] = ROOT + NODE_SIZE
        tree[ROOT + VISITS] = _IMAGINED_VISITS
        _expand(tree, ROOT, start, scratch)
    for _ in range(simulations):
        if is_proven(tree, ROOT):
            break
        copy(start, state)
        depth = _descend(tree, state, scratch, path)
        _back_up(tree, path, depth, _evaluate(tree, path[depth], state, dice))
    if is_proven(tree, ROOT):
        _look_for_a_quicker_win(tree, start, state, scratch)


def simulations_run(tree: Tree) -> int:
    """Return how many simulations have gone into a tree."""
    return tree[ROOT + VISITS] - _IMAGINED_VISITS


def children(tree: Tree, node: Node) -> range:
    """Return a node's children: none if it is a leaf."""
    return range(tree[node + FIRST_CHILD], tree[node + CHILDREN_END], NODE_SIZE)


def is_proven(tree: Tree, node: Node) -> bool:
    """Return whether a node's result under perfect play is known."""
    return tree[node + PROOF] != UNPROVEN


def move_to(tree: Tree, node: Node) -> tuple[int, int]:
    """Return the small board and the cell of the move that leads to a node."""
    return divmod(tree[node + MOVE], NINE)


def score(tree: Tree, node: Node) -> float:
    """Return a node's worth from 0 to 1: exact if it is proven, else its record."""
    if is_proven(tree, node):
        return _proven_points(tree[node + PROOF]) / WIN
    return record(tree, node)


def record(tree: Tree, node: Node) -> float:
    """Return a node's share of the points so far. Its imagined visits keep that off 0 and 1."""
    return tree[node + POINTS] / (WIN * tree[node + VISITS])


def _descend(tree: Tree, state: State, scratch: State, path: MutableSequence[Node]) -> int:
    """Play down to a leaf or a proven node, note the way in `path`, and return its depth."""
    node, depth = ROOT, 0
    path[depth] = node
    while tree[node + FIRST_CHILD] and not is_proven(tree, node):
        node, depth = _most_promising_child(tree, node), depth + 1
        path[depth] = node
        _play_move_to(tree, node, state)
        if tree[node + VISITS] >= _IMAGINED_VISITS + _VISITS_AS_LEAF and _can_expand(tree, node):
            _expand(tree, node, state, scratch)
    return depth


def _most_promising_child(tree: Tree, node: Node) -> Node:
    """Choose by upper confidence bound. An unproven node has a child that is not proven lost."""
    curiosity = _EXPLORATION * sqrt(log(tree[node + VISITS]))
    best, highest = node, -1.0
    for child in children(tree, node):
        if is_proven(tree, child) and tree[child + PROOF] < DRAWN:
            continue
        bound = score(tree, child) + curiosity / sqrt(tree[child + VISITS])
        if bound > highest:
            best, highest = child, bound
    return best


def _can_expand(tree: Tree, node: Node) -> bool:
    has_room = tree[USED] + SQUARES * NODE_SIZE <= len(tree)
    return has_room and not tree[node + FIRST_CHILD] and not is_proven(tree, node)


def _expand(tree: Tree, node: Node, state: State, after: State) -> None:
    child = tree[node + FIRST_CHILD] = tree[USED]
    for nth_board in range(COUNT[state[IN_PLAY]]):
        small = member(state[IN_PLAY], nth_board)
        cells = free_cells(state, small)
        for nth_cell in range(COUNT[cells]):
            cell = member(cells, nth_cell)
            copy(state, after)
            play(after, small, cell)
            tree[child + MOVE] = small * NINE + cell
            tree[child + VISITS] = _IMAGINED_VISITS
            tree[child + POINTS] = round(_IMAGINED_VISITS * WIN * first_impression(state, after))
            tree[child + PROOF] = _proof_at_a_glance(after)
            child += NODE_SIZE
    tree[USED] = tree[node + CHILDREN_END] = child
    _prove(tree, node)


def _proof_at_a_glance(state: State) -> int:
    """Judge the last move, if it ended the game or lets the reply end it."""
    if has_won(state, 1 - mover(state)):
        return _AFTER_THE_END - state[TURN]
    if can_win_now(state):
        return -(_AFTER_THE_END - (state[TURN] + 1))
    return UNPROVEN if state[IN_PLAY] else DRAWN


def _prove(tree: Tree, node: Node) -> None:
    """Settle a node if one of its children wins, or all of them are settled."""
    best, all_proven = UNPROVEN, True
    for child in children(tree, node):
        best = max(best, tree[child + PROOF])
        all_proven &= is_proven(tree, child)
    tree[node + PROOF] = -best if best > DRAWN or all_proven else UNPROVEN


def _evaluate(tree: Tree, node: Node, state: State, dice: Dice) -> int:
    if is_proven(tree, node):
        return _proven_points(tree[node + PROOF])
    return play_out(state, 1 - mover(state), dice)


def _back_up(tree: Tree, path: MutableSequence[Node], depth: int, points: int) -> None:
    for level in range(depth, -1, -1):
        node = path[level]
        if level < depth and is_proven(tree, path[level + 1]):
            _prove(tree, node)
        tree[node + VISITS] += 1
        tree[node + POINTS] += points
        points = WIN - points


def _look_for_a_quicker_win(tree: Tree, start: State, state: State, scratch: State) -> None:
    """Expand the root's children, which shows any win that takes only one more move."""
    for child in children(tree, ROOT):
        if _can_expand(tree, child):
            copy(start, state)
            _play_move_to(tree, child, state)
            _expand(tree, child, state, scratch)


def _play_move_to(tree: Tree, node: Node, state: State) -> None:
    small, cell = move_to(tree, node)
    play(state, small, cell)


def _proven_points(proof: int) -> int:
    return WIN if proof > DRAWN else LOSS if proof < DRAWN else DRAW
