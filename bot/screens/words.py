"""Names for squares, levels and lengths of time, which many screens use."""

from collections.abc import Iterable

from bot.computer.levels import Level
from bot.game.rules import Square
from bot.game.squares import square_name
from bot.language import phrase, say, say_counted
from bot.model import Game

LEVEL_NAMES: dict[Level, str] = {
    "easy": phrase("easy"),
    "medium": phrase("medium"),
    "hard": phrase("hard"),
    "master": phrase("master"),
}
PACE_NAMES = {
    "30s": phrase("30 seconds"),
    "2m": phrase("2 minutes"),
    "5m": phrase("5 minutes"),
    "1h": phrase("1 hour"),
    "1d": phrase("1 day"),
    "3d": phrase("3 days"),
}
_PLACES = (
    phrase("top left"),
    phrase("top"),
    phrase("top right"),
    phrase("left"),
    phrase("centre"),
    phrase("right"),
    phrase("bottom left"),
    phrase("bottom"),
    phrase("bottom right"),
)


def place_name(cell: int) -> str:
    """Say where one of nine lies in its grid."""
    return say(_PLACES[cell])


def computer_at(level: Level) -> str:
    """Name the computer as a player."""
    return say("Computer ({level})", level=say(LEVEL_NAMES[level]))


def duration(seconds: int) -> str:
    """Give a length of time in the largest unit that divides it."""
    if seconds % 60:
        return say_counted("{count} second", "{count} seconds", seconds)
    if seconds % 3600:
        return say_counted("{count} minute", "{count} minutes", seconds // 60)
    if seconds % 86_400:
        return say_counted("{count} hour", "{count} hours", seconds // 3600)
    return say_counted("{count} day", "{count} days", seconds // 86_400)


def name(game: Game, square: Square) -> str:
    """Name one of a game's squares."""
    return square_name(square, game.rules.SIZE)


def names(game: Game, squares: Iterable[Square]) -> str:
    """List some of a game's squares."""
    return ", ".join(name(game, square) for square in squares)


def example_square(game: Game) -> str:
    """Name a square that could be played."""
    return name(game, min(game.rules.legal_moves(game.moves), default=0))
