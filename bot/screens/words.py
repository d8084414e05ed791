"""Names for squares and levels, which many screens use."""

from bot.computer.levels import Level
from bot.game.rules import Square
from bot.game.squares import square_name
from bot.language import phrase
from bot.model import Game

LEVEL_NAMES: dict[Level, str] = {
    "easy": phrase("easy"),
    "medium": phrase("medium"),
    "hard": phrase("hard"),
    "master": phrase("master"),
}


def name(game: Game, square: Square) -> str:
    """Name one of a game's squares."""
    return square_name(square, game.rules.SIZE)


def example_square(game: Game) -> str:
    """Name a square that could be played."""
    return name(game, min(game.rules.legal_moves(game.moves), default=0))
