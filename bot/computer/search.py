"""The computer at Ultimate, which is too big to solve: a search against the clock."""

from array import array
from math import sqrt
from mmap import ACCESS_COPY, mmap
from random import Random
from time import perf_counter
from typing import cast

from bot.computer import bitboards, mcts
from bot.computer.compiling import fastest_kernel, wait_until_compiled, warm_up
from bot.computer.levels import Level
from bot.computer.playouts import DICE_BITS
from bot.game import ultimate
from bot.game.rules import Moves, Square

__all__ = ["choose_move", "grow_tree", "judge_moves", "prospects", "wait_until_compiled", "warm_up"]

TREE_BYTES = 32 * 2**20  # A full tree stops growing, and goes on refining its estimates.

_MOST_SIMULATIONS: dict[Level, int | None] = {"medium": 30, "hard": 1_000, "master": None}
_COUNTABLE_SIMULATIONS = 10**8  # A node's points must fit in 32 bits.
_COMPILED_BATCH = 200  # Simulations between looks at the clock: well under a millisecond.


def choose_move(moves: Moves, level: Level, seconds: float, seed: int) -> Square:
    """Return the computer's move in a game that is not over."""
    if level == "easy":
        return _short_sighted_move(moves, Random(seed))
    return next(iter(judge_moves(moves, seconds, seed, _MOST_SIMULATIONS[level])))


def judge_moves(
    moves: Moves, seconds: float, seed: int, most_simulations: int | None = None
) -> dict[Square, float]:
    """Return each legal move with the mover's expected score, from the best move down.

    A draw scores 0.5. Only a proven win scores 1, and only a proven loss 0.
    """
    return prospects(grow_tree(moves, seconds, seed, most_simulations), seed)


def grow_tree(
    moves: Moves, seconds: float, seed: int, most_simulations: int | None = None
) -> mcts.Tree:
    """Return the tree that grows until time or simulations run out, or the result is proven."""
    deadline = perf_counter() + seconds
    # The system supplies zeroed pages as they are touched, so a short search pays for few.
    tree = cast(mcts.Tree, memoryview(mmap(-1, TREE_BYTES, access=ACCESS_COPY)).cast("i"))
    start = bitboards.replay(moves)
    room = start[:], start[:], array("q", [0] * mcts.LONGEST_PATH)
    dice = array("q", [Random(seed).getrandbits(DICE_BITS)])
    left = _COUNTABLE_SIMULATIONS if most_simulations is None else most_simulations
    while True:
        grow = fastest_kernel()
        batch = min(left, 1 if grow is mcts.grow else _COMPILED_BATCH)
        grow(tree, start, *room, dice, batch)
        left -= batch
        if not left or mcts.is_proven(tree, mcts.ROOT) or perf_counter() >= deadline:
            return tree


def prospects(tree: mcts.Tree, seed: int) -> dict[Square, float]:
    """Return the scores of a tree's first moves, from the best move down."""
    nodes = list(mcts.children(tree, mcts.ROOT))
    Random(seed).shuffle(nodes)  # Equal moves would otherwise favour the top left.
    nodes.sort(key=lambda node: _rank(tree, node), reverse=True)
    # A move that looks better than the best one has only been lucky in a few visits.
    scores = {node: min(mcts.score(tree, node), mcts.score(tree, nodes[0])) for node in nodes}
    nodes.sort(key=scores.__getitem__, reverse=True)
    return {ultimate.join(*mcts.move_to(tree, node)): scores[node] for node in nodes}


def _rank(tree: mcts.Tree, node: mcts.Node) -> tuple[float, int, float]:
    """Rank by the score that can be relied on, then quick wins first and quick losses last.

    Between proven draws, the better record marks the one in which an opponent may go wrong.
    """
    doubt = 0 if mcts.is_proven(tree, node) else 1 / sqrt(tree[node + mcts.VISITS])
    return mcts.score(tree, node) / (1 + doubt), tree[node + mcts.PROOF], mcts.record(tree, node)


def _short_sighted_move(moves: Moves, rng: Random) -> Square:
    """Win the game if possible, else a small board, with no thought for the reply."""
    state = bitboards.replay(moves)
    side = bitboards.mover(state)

    def appeal(square: Square) -> tuple[int, int, float]:
        small, cell = ultimate.split(square)
        takes = bitboards.COMPLETING[bitboards.marks(state, side, small)] >> cell & 1
        wins = takes & bitboards.deciding_boards(state, side) >> small
        return wins, takes, rng.random()

    return max(ultimate.legal_moves(moves), key=appeal)
