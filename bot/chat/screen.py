"""A message as a plain value, which can be compared with another and sent."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle


class Button(NamedTuple):
    """A button. `presses.py` reads its id."""

    id: str
    label: str | None = None
    emoji: str | None = None
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False


Rows = tuple[tuple[Button, ...], ...]


class Screen(NamedTuple):
    """A message's text, its rows of buttons, and the one user whom it may ping."""

    text: str
    rows: Rows = ()
    ping: int | None = None

    def arguments(self) -> dict[str, Any]:
        """Return the keyword arguments with which discord.py sends or edits this."""
        arguments = {"content": self.text, "view": _Buttons(self.rows)}
        if self.ping:
            arguments["allowed_mentions"] = discord.AllowedMentions(
                users=[discord.Object(self.ping)]
            )
        return arguments


def button_id(action: str, *arguments: object) -> str:
    """Return a `custom_id`. These are a stored format, since posted messages live for ever."""
    return ":".join(map(str, ("ttt", action, *arguments)))


def rows_of(buttons: Sequence[Button], width: int = 5) -> Rows:
    """Fill rows from the left. Discord allows five in each."""
    return tuple(tuple(buttons[left : left + width]) for left in range(0, len(buttons), width))


class _Buttons(discord.ui.View):
    """A view with no items, only their JSON: cheap to build, and not kept by discord.py."""

    def __init__(self, rows: Rows) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": 1, "components": [_component(b) for b in row]} for row in self._rows]


def _component(button: Button) -> dict[str, Any]:
    face = {"emoji": {"name": button.emoji}} if button.emoji else {"label": button.label}
    return {
        "type": 2,
        "custom_id": button.id,
        "style": button.style.value,
        "disabled": button.disabled,
        **face,
    }
