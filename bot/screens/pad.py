"""What the nine buttons under a board have in common, whatever its layout."""

from bot.compat import retired_from
from bot.game.rules import Side, other
from bot.model import Game
from bot.screens.buttons import ID, INDEX, Form, number, optional

__getattr__ = retired_from(__name__)

MOVE = Form("move", game_id=ID, stamp=INDEX, square=number(0, 80))
CHOOSE = Form("choose", game_id=ID, stamp=INDEX, small=optional(number(0, 8)))
VOTE = Form("vote", game_id=ID, stamp=INDEX, square=number(0, 80))
CHOOSE_TO_VOTE = Form("crowd:choose", game_id=ID, stamp=INDEX, small=number(0, 8))

# Every button is one emoji, because labels of different letters make buttons of different widths.
# The marks are white on colour, so they stay readable on a faded or highlighted button.
USUAL_MARKS = "❎ 🅾️"
EMPTY = "▫️"
SENDS_TO = ("↖️", "⬆️", "↗️", "⬅️", "⏺️", "➡️", "↙️", "⬇️", "↘️")
SENDS_ANYWHERE = "🆓"
OPEN_BOARD = "🔍"
DRAWN_BOARD = "🤝"
SIGNS = (EMPTY, *SENDS_TO, SENDS_ANYWHERE, OPEN_BOARD)


def square_form(game: Game) -> Form:
    """Return the form of a square's button."""
    return VOTE if game.kind == "crowd" else MOVE


def small_board_form(game: Game) -> Form:
    """Return the form of a small board's button."""
    return CHOOSE_TO_VOTE if game.kind == "crowd" else CHOOSE


def takes_presses(game: Game) -> bool:
    """Say whether a person is to move."""
    return not (game.ending or game.awaits_computer)


def faces(game: Game, free: str) -> dict[Side | None, str]:
    """Return the emoji for a square by who holds it."""
    x, o = (game.emojis or USUAL_MARKS).split()
    x_side = game.marks.index("X")
    return {None: free, x_side: x, other(x_side): o}
