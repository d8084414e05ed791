"""A message as a plain value, which can be compared with another and sent."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import discord
from discord import ButtonStyle, ChannelType, ComponentType


class Button(NamedTuple):
    """A button. `presses.py` reads its id."""

    id: str
    label: str | None = None
    emoji: str | None = None
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False


class Picker(NamedTuple):
    """Discord's own list of a server's channels or roles. It fills a row."""

    id: str
    kind: Literal["channel", "role"]
    placeholder: str
    chosen: tuple[int, ...]


Rows = tuple[tuple[Button | Picker, ...], ...]

_MOST_CHOICES = 25
_PLACES_TO_PLAY = [
    kind.value
    for kind in (ChannelType.text, ChannelType.voice, ChannelType.news, ChannelType.forum)
]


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


def moment(seconds: int | None) -> str:
    """Show a time as "in 5 minutes", which Discord translates and keeps current."""
    return f"<t:{seconds}:R>"


def mentions(sign: str, ids: Sequence[int]) -> str:
    """List channels (#) or roles (@&). Nothing in it pings."""
    return " ".join(f"<{sign}{each}>" for each in ids)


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


def _component(button: Button | Picker) -> dict[str, Any]:
    if isinstance(button, Picker):
        return _picker(button)
    face = {"emoji": _emoji(button.emoji)} if button.emoji else {"label": button.label}
    return {
        "type": 2,
        "custom_id": button.id,
        "style": button.style.value,
        "disabled": button.disabled,
        **face,
    }


@lru_cache(maxsize=256)
def _emoji(text: str) -> object:
    return discord.PartialEmoji.from_str(text).to_dict()


def _picker(picker: Picker) -> dict[str, Any]:
    kind = (
        {"type": ComponentType.channel_select.value, "channel_types": _PLACES_TO_PLAY}
        if picker.kind == "channel"
        else {"type": ComponentType.role_select.value}
    )
    return {
        **kind,
        "custom_id": picker.id,
        "placeholder": picker.placeholder,
        "min_values": 0,
        "max_values": _MOST_CHOICES,
        "default_values": [{"id": str(each), "type": picker.kind} for each in picker.chosen],
    }
