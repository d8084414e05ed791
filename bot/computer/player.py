"""The computer in any variant. `PLAYERS` says which module plays which."""

from typing import Protocol

from bot.computer import estimating, exact
from bot.computer.levels import Level
from bot.game import VARIANTS, classic, misere, ultimate, vanishing
from bot.game.rules import Moves, Rules, Square

Prospects = dict[Square, float]
"""The mover's prospects after each move, best first: 1 is a sure win, 0.5 even, 0 a sure loss."""

THINKING_SECONDS = 0.2


class Player(Protocol):
    """A module with these members. The functions of the same names below describe them."""

    IS_EXACT: bool

    def can_play(self, rules: Rules) -> bool: ...
    def answers_at_once(self, rules: Rules) -> bool: ...
    def prepare(self, rules: Rules) -> bool: ...
    def choose_move(
        self, rules: Rules, moves: Moves, level: Level, seed: int, seconds: float
    ) -> Square: ...
    def judge_moves(
        self, rules: Rules, moves: Moves, most_simulations: int | None, seconds: float
    ) -> Prospects: ...


PLAYERS: dict[Rules, Player] = {
    classic: exact,
    misere: exact,
    vanishing: exact,
    ultimate: estimating,
}


def check_players() -> None:
    """Raise LookupError unless every variant has a player that can play it."""
    for name, rules in VARIANTS.items():
        if rules not in PLAYERS or not PLAYERS[rules].can_play(rules):
            raise LookupError(f"{name} needs a player that suits it, in computer.player.PLAYERS")


def is_exact(rules: Rules) -> bool:
    """Say whether the computer's verdicts are certain, rather than estimates."""
    return PLAYERS[rules].IS_EXACT


def answers_at_once(rules: Rules) -> bool:
    """Say whether choosing and judging moves take no time to speak of, as things stand."""
    return PLAYERS[rules].answers_at_once(rules)


def prepare(rules: Rules, seconds: float = 0) -> bool:
    """Solve the variant, or begin compiling. Say whether the computer is at its full strength."""
    return PLAYERS[rules].prepare(rules)


def choose_move(
    rules: Rules, moves: Moves, level: Level, seed: int, seconds: float = THINKING_SECONDS
) -> Square:
    """Return the computer's move in a game that is not over."""
    return PLAYERS[rules].choose_move(rules, moves, level, seed, seconds)


def judge_moves(
    rules: Rules,
    moves: Moves,
    most_simulations: int | None = None,
    seconds: float = THINKING_SECONDS,
) -> Prospects:
    """Judge every legal move. The limits apply only to a search."""
    return PLAYERS[rules].judge_moves(rules, moves, most_simulations, seconds)
