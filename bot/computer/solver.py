"""Exact play on small boards: every position is visited once and labelled from the end back."""

from collections import defaultdict, deque
from collections.abc import Hashable
from fractions import Fraction
from functools import cache

from bot.game.rules import Moves, Rules, Square, side_to_move

Score = int
"""What a position is worth to the side that has just moved into it, if both play perfectly.

0 is a draw. `WIN - n` wins, and `n - WIN` loses, when `n` more moves have been made. So a higher
score is always better: a quicker win or a slower loss.
"""

WIN = 1000

_TRAP_HORIZON = 4  # Opponent's turns to look ahead: all that are left of a classic game.

Successors = dict[Hashable, list[Hashable]]


def score_moves(rules: Rules, moves: Moves) -> dict[Square, Score]:
    """Return the exact score of each legal move."""
    _, scores = solve(rules)
    return {
        square: scores.get(rules.position((*moves, square)), 0)
        for square in rules.legal_moves(moves)
    }


def moves_left(score: Score) -> int:
    """Return how many more moves a won or lost game lasts."""
    return WIN - abs(score)


def trap_chance(rules: Rules, moves: Moves) -> Fraction:
    """Return how likely the side that just moved is to beat random play, never risking a loss."""
    return _trap_chance(rules, rules.position(moves), _TRAP_HORIZON)


@cache
def _trap_chance(rules: Rules, position: Hashable, horizon: int) -> Fraction:
    successors, scores = solve(rules)
    score = scores.get(position, 0)
    if score or not horizon or not successors[position]:
        return Fraction(score > 0)

    def after(reply: Hashable) -> Fraction:
        if scores.get(reply, 0) < 0:
            return Fraction(1)
        chances = (_trap_chance(rules, answer, horizon - 1) for answer in successors[reply])
        return max(chances, default=Fraction(0))

    replies = successors[position]
    return sum(map(after, replies), Fraction(0)) / len(replies)


@cache
def solve(rules: Rules) -> tuple[Successors, dict[Hashable, Score]]:
    """Return where each position leads, and the score of each that is not a draw."""
    successors, scores = _explore(rules)
    predecessors = defaultdict(list)
    for position, following in successors.items():
        for successor in following:
            predecessors[successor].append(position)

    # Breadth first, so the first win found is the quickest and the last loss the slowest.
    hopes = {position: len(following) for position, following in successors.items()}
    decided = deque(scores)
    while decided:
        successor = decided.popleft()
        score = scores[successor]
        for position in predecessors[successor]:
            hopes[position] -= 1
            if position not in scores and (score > 0 or not hopes[position]):
                scores[position] = -score + (1 if score > 0 else -1)
                decided.append(position)
    return successors, scores


def _explore(rules: Rules) -> tuple[Successors, dict[Hashable, Score]]:
    """Play out every position, and score those in which somebody has won."""
    successors: Successors = {rules.position(()): []}
    scores = {}
    unexplored: deque[Moves] = deque([()])
    while unexplored:
        moves = unexplored.popleft()
        position = rules.position(moves)
        if (winner := rules.winner(moves)) is not None:
            scores[position] = -WIN if winner == side_to_move(moves) else WIN
        for square in rules.legal_moves(moves):
            successor = rules.position((*moves, square))
            successors[position].append(successor)
            if successor not in successors:
                successors[successor] = []
                unexplored.append((*moves, square))
    return successors, scores
