"""Boards in ASCII, narrow enough for a phone. `LAYOUTS` says which module draws which variant."""

from typing import Protocol

from bot.game import VARIANTS, classic, misere, ultimate, vanishing
from bot.game.rules import Moves, Rules
from bot.text import flat, nested


class Layout(Protocol):
    """A module with these members. Its texts are for the terminal."""

    SIZE: int
    """Squares along one edge of the boards that it can draw."""

    ENTRIES: str
    """What two players at one keyboard type to name a square."""

    POSITIONS: str
    """The same, explained."""

    LEGEND: str
    """What its signs mean, if that needs saying."""

    def draw(
        self, rules: Rules, moves: Moves, marks: str, chosen: int | None, *, is_live: bool
    ) -> str:
        """Do what `draw_board` says."""

    def draw_numbered(self, rules: Rules, moves: Moves) -> str:
        """Do what `draw_numbered_board` says."""


LAYOUTS: dict[Rules, Layout] = {classic: flat, misere: flat, vanishing: flat, ultimate: nested}


def check_layouts() -> None:
    """Raise LookupError unless every variant has a layout of its size."""
    for name, rules in VARIANTS.items():
        if rules not in LAYOUTS or LAYOUTS[rules].SIZE != rules.SIZE:
            raise LookupError(f"{name} needs a layout of its size, in text.board.LAYOUTS")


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
    return LAYOUTS[rules].draw(rules, moves, marks, chosen, is_live=is_live)


def draw_numbered_board(rules: Rules, moves: Moves) -> str:
    """Draw the two-player terminal board, with the squares' numbers beside it where they fit."""
    return LAYOUTS[rules].draw_numbered(rules, moves)
