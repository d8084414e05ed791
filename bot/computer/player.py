"""The computer in any variant: exact where the board is small enough, else by searching.

The search is imported at first need, so nothing pays for it until Ultimate is played.
"""

from random import Random

from bot.computer import levels
from bot.computer.levels import Level
from bot.computer.solver import is_solvable, score_moves, solve, trap_chance
from bot.game.rules import Moves, Rules, Square

Prospects = dict[Square, float]
"""The mover's prospects after each move, best first: 1 is a sure win, 0.5 even, 0 a sure loss."""

THINKING_SECONDS = 0.6


def prepare(rules: Rules, seconds: float = 0) -> bool:
    """Solve the variant, or begin compiling. Say whether the computer is at its full strength."""
    if is_solvable(rules):
        solve(rules)
        return True
    from bot.computer import compiling

    compiling.warm_up()
    return not compiling.is_compiling()


def choose_move(
    rules: Rules, moves: Moves, level: Level, seed: int, seconds: float = THINKING_SECONDS
) -> Square:
    """Return the computer's move in a game that is not over."""
    if is_solvable(rules):
        return levels.choose_move(rules, moves, level, Random(seed))
    from bot.computer import search

    return search.choose_move(moves, level, seconds, seed)


def judge_moves(
    rules: Rules,
    moves: Moves,
    most_simulations: int | None = None,
    seconds: float = THINKING_SECONDS,
) -> Prospects:
    """Judge every legal move. The limits apply only to a search."""
    if not is_solvable(rules):
        from bot.computer import search

        return search.judge_moves(moves, seconds, len(moves), most_simulations)
    scores = score_moves(rules, moves)
    # Any trap is worth less than any win, and only a drawn position has one.
    ranked = sorted(scores, key=lambda s: -(scores[s] or trap_chance(rules, (*moves, s))))
    return {square: float(scores[square] > 0) if scores[square] else 0.5 for square in ranked}
