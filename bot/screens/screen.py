"""A message, and the pieces of Discord's markup that several use."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Literal, NamedTuple

from bot.compat import retired_from
from bot.language import say
from bot.model import FORGOTTEN

__getattr__ = retired_from(__name__)


class Colour(IntEnum):
    """Discord's button styles."""

    BLUE = 1
    GREY = 2
    GREEN = 3
    RED = 4


class Button(NamedTuple):
    """A button. A `Form` writes its id."""

    id: str
    label: str | None = None
    emoji: str | None = None
    colour: Colour = Colour.GREY
    disabled: bool = False


class Picker(NamedTuple):
    """Discord's own list of a server's channels or roles. It fills a row."""

    id: str
    kind: Literal["channel", "role"]
    placeholder: str
    chosen: tuple[int, ...]


Rows = tuple[Sequence[Button | Picker], ...]


class Screen(NamedTuple):
    """A message's text, its rows of buttons, and the one user whom it may ping."""

    text: str
    rows: Rows = ()
    ping: int | None = None


def rows_of(buttons: Sequence[Button], width: int = 5) -> Rows:
    """Fill rows from the left. Discord allows five in each."""
    return tuple([buttons[left : left + width] for left in range(0, len(buttons), width)])


def moment(seconds: int | None) -> str:
    """Show a time as "in 5 minutes", which Discord translates and keeps current."""
    return f"<t:{seconds}:R>"


def mention(user_id: int) -> str:
    """Show a person. Discord fills in the name, so no name is ever ours to escape."""
    return say("A former player") if user_id == FORGOTTEN else f"<@{user_id}>"


def mentions(sign: str, ids: Sequence[int]) -> str:
    """List channels (#) or roles (@&). Nothing in it pings."""
    return " ".join(f"<{sign}{each}>" for each in ids)
