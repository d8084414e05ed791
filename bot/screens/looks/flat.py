"""The look of a board of three squares by three, whose pad is the board itself."""

from functools import lru_cache

from bot.game.rules import Moves, Rules, Side, Square
from bot.language import say
from bot.model import Game
from bot.screens.pad import EMPTY, faces, square_form, takes_presses
from bot.screens.screen import Button, Colour
from bot.screens.words import example_square, name, names, place_name


def pad(game: Game, chosen: int | None) -> list[Button]:
    """Return a button for each square."""
    stem, emojis = square_form(game).stem(game_id=game.id, stamp=game.stamp), faces(game, EMPTY)
    return [
        Button(f"{stem}{square}", None, emojis[side], colour, is_off)
        for square, side, colour, is_off in _squares(game.rules, game.moves, takes_presses(game))
    ]


@lru_cache(maxsize=4096)  # Most positions are one of a few openings.
def _squares(
    rules: Rules, moves: Moves, is_on: bool
) -> list[tuple[Square, Side | None, Colour, bool]]:
    """Return each square, who holds it, its colour and whether it is off."""
    board, line = rules.board(moves), rules.line(moves)
    # Discord dims a button that is off, so of the marks only those about to vanish are.
    marked = {square for square, side in enumerate(board) if side is not None}
    on = {*line, *(marked - set(rules.fading(moves))), *(rules.legal_moves(moves) if is_on else ())}
    return [
        (square, side, Colour.BLUE if square in line else Colour.GREY, square not in on)
        for square, side in enumerate(board)
    ]


def squares_on_pad(game: Game, chosen: int | None) -> range:
    """Return them all."""
    return range(game.rules.SIZE**2)


def legend(game: Game, chosen: int | None) -> str:
    """Say nothing, as the pad is the board."""
    return ""


def where(game: Game, chosen: int | None) -> str:
    """Say nothing, as any free square will do."""
    return ""


def tip(game: Game, chosen: int | None) -> str:
    """Explain a fading mark, or how to make a first move."""
    if game.rules.fading(game.moves):
        return say("A mark in (parentheses) vanishes at its owner's next move.")
    if game.has_begun or game.series_id or game.kind == "crowd":
        return ""
    if not game.can_post:  # Here only those who have installed the app have its commands.
        return say("Tap a square on the pad below.")
    return say("Tap a square, or type `/ttt move {square}`.", square=example_square(game))


def has_room(game: Game) -> bool:
    """Say yes, as the board is small."""
    return True


def on_pad(game: Game, square: Square) -> str:
    """Name the square's place."""
    return say("On the pad: **{place}**.", place=place_name(square))


def leads_to(moves: Moves) -> str:
    """Say nothing, as any free square may follow."""
    return ""


def in_words(game: Game) -> list[str]:
    """Read the board row by row, and name the marks that are about to vanish."""
    board = game.rules.board(game.moves)
    squares = [
        f"{name(game, square)} " + (say("free") if side is None else game.marks[side])
        for square, side in enumerate(board)
    ]
    lines = [", ".join(squares[left : left + 3]) + "." for left in (0, 3, 6)]
    if line := game.rules.line(game.moves):
        lines.append(say("Three in a row: {squares}.", squares=names(game, line)))
    elif fading := game.rules.fading(game.moves):
        lines.append(say("Next to vanish: {squares}.", squares=names(game, fading)))
    return lines


def wins_a_board(moves: Moves) -> bool:
    """Say no, as there is only the one board."""
    return False


def example(rules: Rules) -> str:
    """Show nothing, as words are enough."""
    return ""
