"""The look of a board of three squares by three, whose pad is the board itself."""

from functools import lru_cache

from bot.game.rules import Moves, Rules, Side, Square
from bot.language import say
from bot.model import Game
from bot.screens.pad import EMPTY, MOVE, faces, takes_presses
from bot.screens.screen import Button, Colour
from bot.screens.words import example_square


def pad(game: Game, chosen: int | None) -> list[Button]:
    """Return a button for each square."""
    stem, emojis = MOVE.stem(game_id=game.id, stamp=game.stamp), faces(game, EMPTY)
    return [
        Button(f"{stem}{square}", None, emojis[side], colour, is_off)
        for square, side, colour, is_off in _squares(game.rules, game.moves, takes_presses(game))
    ]


@lru_cache(maxsize=4096)  # Most positions are one of a few openings.
def _squares(
    rules: Rules, moves: Moves, is_on: bool
) -> list[tuple[Square, Side | None, Colour, bool]]:
    """Return each square, who holds it, its colour and whether it is off."""
    colours = dict.fromkeys(rules.fading(moves), Colour.RED)
    colours |= dict.fromkeys(rules.line(moves), Colour.BLUE)
    playable = rules.legal_moves(moves) if is_on else ()
    return [
        (square, side, colours.get(square, Colour.GREY), square not in playable)
        for square, side in enumerate(rules.board(moves))
    ]


def where(game: Game, chosen: int | None) -> str:
    """Say nothing, as any free square will do."""
    return ""


def tip(game: Game, chosen: int | None) -> str:
    """Explain a fading mark, or how to make a first move."""
    if game.rules.fading(game.moves):
        return say("A mark in (parentheses) vanishes at its owner's next move.")
    if not game.has_begun and not game.series_id:
        return say("Tap a square, or type `/ttt move {square}`.", square=example_square(game))
    return ""


def wins_a_board(moves: Moves) -> bool:
    """Say no, as there is only the one board."""
    return False


def example(rules: Rules) -> str:
    """Show nothing, as words are enough."""
    return ""
