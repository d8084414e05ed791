"""What a message needs for each layout of board, beyond the drawing in `text/`."""

from collections.abc import Sequence
from typing import Protocol

from bot.game.rules import Moves, Rules, Square
from bot.model import Game
from bot.screens.looks import flat, nested
from bot.screens.screen import Button, Rows, rows_of
from bot.text import flat as flat_layout
from bot.text import nested as nested_layout
from bot.text.board import LAYOUTS, Layout, check_layouts


class Look(Protocol):
    """A module with these members. `chosen` is the small board that a player has picked."""

    def pad(self, game: Game, chosen: int | None) -> list[Button]:
        """Return the nine buttons, in reading order."""

    def squares_on_pad(self, game: Game, chosen: int | None) -> Sequence[Square]:
        """Return the square of each of those buttons, or nothing if they pick a small board."""

    def legend(self, game: Game, chosen: int | None) -> str:
        """Explain the pad to somebody who has never seen it, if that needs doing."""

    def where(self, game: Game, chosen: int | None) -> str:
        """Say where the next move may go, if that needs saying."""

    def tip(self, game: Game, chosen: int | None) -> str:
        """Say what a newcomer needs to know just now, if anything."""

    def has_room(self, game: Game) -> bool:
        """Say whether the variant's name and rule are worth a line of the board's message."""

    def on_pad(self, game: Game, square: Square) -> str:
        """Say which buttons play a square."""

    def leads_to(self, moves: Moves) -> str:
        """Say what the last move means for the next, if the layout has a rule for that."""

    def in_words(self, game: Game) -> list[str]:
        """Give the position as sentences that need no drawing."""

    def wins_a_board(self, moves: Moves) -> bool:
        """Say whether the last move won a part of the board."""

    def example(self, rules: Rules) -> str:
        """Show what the page of rules needs beyond words, if anything."""


_LOOKS: dict[Layout, Look] = {flat_layout: flat, nested_layout: nested}


def check_looks() -> None:
    """Raise LookupError unless every variant has a layout, and every layout a look."""
    check_layouts()
    if missing := set(LAYOUTS.values()) - _LOOKS.keys():
        raise LookupError(f"{missing} needs a module in screens.looks")


def look_of(rules: Rules) -> Look:
    """Return the look of a variant's layout."""
    return _LOOKS[LAYOUTS[rules]]


def draw_pad(game: Game, chosen: int | None) -> Rows:
    """Draw the three rows of buttons under a board."""
    return rows_of(look_of(game.rules).pad(game, chosen), 3)
