"""The nine buttons under a board."""

from functools import lru_cache

from bot.game import ultimate
from bot.game.rules import Moves, Rules, Side, Square, other
from bot.screens.screen import Button, Colour, Rows, button_id, rows_of
from bot.storage.games import Game
from bot.text.nested import is_nested, shown_board

# Every button is one emoji, because labels of different letters make buttons of different widths.
# The marks are white on colour, so they stay readable on a faded or highlighted button.
USUAL_MARKS = "❎ 🅾️"
_EMPTY = "▫️"
_SENDS_TO = ("↖️", "⬆️", "↗️", "⬅️", "⏺️", "➡️", "↙️", "⬇️", "↘️")
_SENDS_ANYWHERE = "🆓"
_OPEN_BOARD = "🔍"
SIGNS = (_EMPTY, *_SENDS_TO, _SENDS_ANYWHERE, _OPEN_BOARD)

_Look = tuple[Square, Side | None, Colour, bool]
"""A square, who holds it, its colour and whether it is off."""


def draw_pad(game: Game, chosen: int | None) -> Rows:
    """Draw the squares. On a nested board, draw one small board, or else the choice of them."""
    if not is_nested(game.rules):
        buttons = _squares(game)
    elif (small := shown_board(game.moves, chosen)) is None or game.ending:
        buttons = _small_boards(game)
    else:
        buttons = _cells(game, small)
    return rows_of(buttons, 3)


def _squares(game: Game) -> list[Button]:
    move, faces = _id_stem("move", game), _faces(game, _EMPTY)
    return [
        Button(f"{move}{square}", None, faces[side], colour, is_off)
        for square, side, colour, is_off in _looks(game.rules, game.moves, _is_on(game))
    ]


@lru_cache(maxsize=1024)  # Most boards are one of a few openings.
def _looks(rules: Rules, moves: Moves, is_on: bool) -> tuple[_Look, ...]:
    colours = dict.fromkeys(rules.fading(moves), Colour.RED)
    colours |= dict.fromkeys(rules.line(moves), Colour.BLUE)
    playable = rules.legal_moves(moves) if is_on else ()
    return tuple(
        (square, side, colours.get(square, Colour.GREY), square not in playable)
        for square, side in enumerate(rules.board(moves))
    )


def _cells(game: Game, small: int) -> list[Button]:
    board, buttons = ultimate.board(game.moves), []
    for cell in ultimate.NINE:
        square = ultimate.join(small, cell)
        is_open = board[square] is None and cell in ultimate.open_boards((*game.moves, square))
        arrow = _SENDS_TO[cell] if is_open else _SENDS_ANYWHERE
        face = _faces(game, arrow)[board[square]]
        is_off = board[square] is not None or not _is_on(game)
        buttons.append(Button(f"{_id_stem('move', game)}{square}", emoji=face, disabled=is_off))
    return buttons


def _small_boards(game: Game) -> list[Button]:
    in_play = () if game.ending else ultimate.boards_in_play(game.moves)
    line = ultimate.line(game.moves)
    buttons = []
    for small, side in enumerate(ultimate.big_board(game.moves)):
        stands_out = small in in_play or ultimate.join(small, 4) in line
        buttons.append(
            Button(
                f"{_id_stem('choose', game)}{small}",
                emoji=_faces(game, _OPEN_BOARD if small in in_play else _EMPTY)[side],
                colour=Colour.BLUE if stands_out else Colour.GREY,
                disabled=small not in in_play or not _is_on(game),
            )
        )
    return buttons


def _is_on(game: Game) -> bool:
    return not (game.ending or game.awaits_computer)


def _id_stem(action: str, game: Game) -> str:
    """Return all of a button's id but the square."""
    return f"{button_id(action, game.id)}:{len(game.moves)}:"


def _faces(game: Game, free: str) -> dict[Side | None, str]:
    """Return the emoji for a square by who holds it."""
    x, o = (game.emojis or USUAL_MARKS).split()
    x_side = game.marks.index("X")
    return {None: free, x_side: x, other(x_side): o}
