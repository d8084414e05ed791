"""Boards in ASCII, narrow enough for a phone."""

from functools import lru_cache

from bot.game.rules import Moves, Rules
from bot.text.nested import draw_nested_board, is_nested


@lru_cache(maxsize=1024)  # Most boards are one of a few openings.
def draw_board(
    rules: Rules,
    moves: Moves,
    marks: str = "XO",
    chosen: int | None = None,
    *,
    is_live: bool = True,
) -> str:
    """Draw a lettered board. [X] is the deciding line or else the last move, and (X) goes next.

    `marks` holds the mark of the side that moved first, then the other's. `chosen` is the small
    board that a player with a free choice has picked. Only a live board shows where to play.
    """
    if is_nested(rules):
        return draw_nested_board(moves, marks, chosen, is_live=is_live)
    frames = dict.fromkeys(rules.fading(moves), "({})")
    frames |= dict.fromkeys(rules.line(moves) or moves[-1:], "[{}]")
    cells = [
        frames.get(square, " {} ").format(mark)
        for square, mark in enumerate(_marks_on(rules, moves, marks))
    ]
    rows = [f"{row + 1}  {'|'.join(cells[row * 3 : row * 3 + 3])}".rstrip() for row in range(3)]
    return "    A   B   C\n" + "\n   ---+---+---\n".join(rows)


def draw_numbered_board(rules: Rules, moves: Moves) -> str:
    """Draw the two-player terminal board, with the squares' numbers beside it."""
    if is_nested(rules):
        return draw_board(rules, moves)
    cells = _marks_on(rules, moves, "XO")
    lines = ["-------"]
    for left in (0, 3, 6):
        lines += [
            f"|{'|'.join(cells[left : left + 3])}| {left + 1} {left + 2} {left + 3}",
            "-------",
        ]
    return "\n".join(lines)


def _marks_on(rules: Rules, moves: Moves, marks: str) -> list[str]:
    return [" " if side is None else marks[side] for side in rules.board(moves)]
