"""The nine buttons under a board."""

from discord import ButtonStyle

from bot.chat.screen import Button, Rows, button_id, rows_of
from bot.game import ultimate
from bot.game.rules import Side, Square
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


def draw_pad(game: Game, chosen: int | None) -> Rows:
    """Draw the squares. On a nested board, draw one small board, or else the choice of them."""
    if not is_nested(game.rules):
        buttons = _squares(game)
    elif (small := shown_board(game.moves, chosen)) is None or game.ending:
        buttons = _small_boards(game)
    else:
        buttons = _cells(game, small)
    if game.ending or game.awaits_computer:
        buttons = [button._replace(disabled=True) for button in buttons]
    return rows_of(buttons, 3)


def _squares(game: Game) -> list[Button]:
    styles = dict.fromkeys(game.rules.fading(game.moves), ButtonStyle.danger)
    styles |= dict.fromkeys(game.rules.line(game.moves), ButtonStyle.primary)
    return [
        _square(game, square, side, _EMPTY, styles.get(square, ButtonStyle.secondary))
        for square, side in enumerate(game.rules.board(game.moves))
    ]


def _cells(game: Game, small: int) -> list[Button]:
    board, buttons = ultimate.board(game.moves), []
    for cell in ultimate.NINE:
        square = ultimate.join(small, cell)
        is_open = board[square] is None and cell in ultimate.open_boards((*game.moves, square))
        arrow = _SENDS_TO[cell] if is_open else _SENDS_ANYWHERE
        buttons.append(_square(game, square, board[square], arrow, ButtonStyle.secondary))
    return buttons


def _small_boards(game: Game) -> list[Button]:
    in_play = () if game.ending else ultimate.boards_in_play(game.moves)
    line = ultimate.line(game.moves)
    buttons = []
    for small, side in enumerate(ultimate.big_board(game.moves)):
        stands_out = small in in_play or ultimate.join(small, 4) in line
        buttons.append(
            Button(
                button_id("choose", game.id, len(game.moves), small),
                emoji=_face(game, side, _OPEN_BOARD if small in in_play else _EMPTY),
                style=ButtonStyle.primary if stands_out else ButtonStyle.secondary,
                disabled=small not in in_play,
            )
        )
    return buttons


def _square(game: Game, square: Square, side: Side | None, free: str, style: ButtonStyle) -> Button:
    move = button_id("move", game.id, len(game.moves), square)
    return Button(move, emoji=_face(game, side, free), style=style, disabled=side is not None)


def _face(game: Game, side: Side | None, free: str) -> str:
    if side is None:
        return free
    return (game.emojis or USUAL_MARKS).split()["XO".index(game.marks[side])]
