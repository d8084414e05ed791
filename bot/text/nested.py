"""Ultimate's board of boards in ASCII."""

from collections.abc import Iterable

from bot.compat import retired_from
from bot.game import ultimate
from bot.game.rules import Moves, Rules, Square

__getattr__ = retired_from(__name__)

Canvas = list[list[str]]

SIZE = ultimate.SIZE
ENTRIES = "A1..I9"
POSITIONS = "Name a position by its column and its row: A1 is the top left."
LEGEND = """\
Play a square marked *. The board in play is framed in #, and a won one is crossed
or ringed."""

_LETTERS = "    A B C   D E F   G H I"
_RULE = "  +-------+-------+-------+"
_ROW = "{} | . . . | . . . | . . . |"
_FRAME = ("#########", "#       #", "#       #", "#       #", "#########")
_WON = {"X": ("\\   /", "  X  ", "/   \\"), "O": ("/---\\", "| O |", "\\---/")}


def shown_board(moves: Moves, chosen: int | None = None) -> int | None:
    """Return the small board that the next move goes in, or None until one is chosen."""
    in_play = ultimate.boards_in_play(moves)
    if len(in_play) == 1:
        return in_play[0]
    return chosen if chosen in in_play else None


def draw_numbered(rules: Rules, moves: Moves) -> str:
    """Draw the lettered board, as 81 numbers would not fit beside it."""
    return draw(rules, moves, "XO", None, is_live=True)


def draw(rules: Rules, moves: Moves, marks: str, chosen: int | None, *, is_live: bool) -> str:
    """Draw all 81 squares. The board in play is framed, and a won one is a single large mark."""
    canvas = [list(_RULE if y % 4 == 0 else _ROW.format(y - y // 4)) for y in range(13)]
    if (shown := shown_board(moves, chosen)) is not None and is_live:
        _paint(canvas, ultimate.join(shown, 4), _FRAME)
    for square, side in enumerate(ultimate.board(moves)):
        _paint(canvas, square, "." if side is None else marks[side])
    for square in ultimate.legal_moves(moves):
        if is_live and shown in {None, ultimate.split(square)[0]}:
            _paint(canvas, square, "*")
    for small, side in enumerate(ultimate.big_board(moves)):
        if side is not None:
            _paint(canvas, ultimate.join(small, 4), _WON[marks[side]])
    for square in ultimate.line(moves) or moves[-1:]:
        _paint(canvas, square, [f"[{marks[(len(moves) - 1) % 2]}]"])
    return "\n".join((_LETTERS, *map("".join, canvas)))


def _paint(canvas: Canvas, centre: Square, picture: Iterable[str]) -> None:
    lines = list(picture)
    row, column = divmod(centre, ultimate.SIZE)
    top = 1 + row + row // 3 - len(lines) // 2
    left = 4 + 2 * (column + column // 3) - len(lines[0]) // 2
    for y, line in enumerate(lines, top):
        canvas[y][left : left + len(line)] = line
