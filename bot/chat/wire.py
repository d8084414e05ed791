"""Screens as Discord's JSON, and the two short cuts through discord.py that every tap takes.

The short cuts use its internals. They spare it building objects that nothing reads.
"""

from functools import lru_cache
from typing import Any

import discord
from discord import ChannelType, ComponentType, InteractionResponseType
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.screens.screen import Picker, Screen

Json = dict[str, Any]

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_ROW, _BUTTON = ComponentType.action_row.value, ComponentType.button.value
_NOBODY = discord.AllowedMentions.none()
_NOBODY_AS_JSON = _NOBODY.to_dict()
_MOST_PICKS = 25
_PLACES_TO_PLAY = [ChannelType[kind].value for kind in ("text", "voice", "news", "forum")]


async def respond(
    interaction: discord.Interaction, kind: InteractionResponseType, screen: Screen, **extra: int
) -> Any:
    """Send an interaction's one response, with discord.py's own retries and errors."""
    data = {"content": screen.text, "components": _components(screen), **extra}
    data["allowed_mentions"] = _mentions(screen).to_dict() if screen.ping else _NOBODY_AS_JSON
    is_new = kind is InteractionResponseType.channel_message
    answer = await async_context.get().request(
        Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token),
        interaction._session,
        payload={"type": kind.value, "data": data},
        params={"with_response": "1"} if is_new else None,  # Only a new message's id is needed.
    )
    interaction.response._response_type = kind
    return answer


def read_only_ids_of_pressed_messages(client: discord.Client) -> None:
    """Have discord.py skip the buttons, author and mentions of the message in each press."""
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_less(event: Json) -> None:
        if message := event.get("message"):
            kept = {"id": message["id"], "type": message["type"], "flags": message.get("flags", 0)}
            event = event | {"message": kept | {"content": ""}}
        parse(event)

    parsers["INTERACTION_CREATE"] = parse_less


def arguments(screen: Screen) -> Json:
    """Return the keyword arguments with which discord.py's own methods send or edit a screen."""
    return {"content": screen.text, "view": _View(screen), "allowed_mentions": _mentions(screen)}


class _View(discord.ui.View):
    """A view with no items, only their JSON. discord.py would keep one that had items for ever."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(timeout=None)
        self._screen = screen
        self.stop()

    def to_components(self) -> list[Json]:
        return _components(self._screen)


def _mentions(screen: Screen) -> discord.AllowedMentions:
    if not screen.ping:
        return _NOBODY
    return _NOBODY.merge(discord.AllowedMentions(users=[discord.Object(screen.ping)]))


def _components(screen: Screen) -> list[Json]:
    return [
        {
            "type": _ROW,
            "components": [
                _picker(item)
                if type(item) is Picker
                else {"custom_id": item.id, **_looks(*item[1:])}
                for item in row
            ],
        }
        for row in screen.rows
    ]


@lru_cache(maxsize=512)
def _looks(label: str | None, emoji: str | None, colour: int, disabled: bool) -> Json:
    """Return all of a button but its id."""
    face = {"emoji": discord.PartialEmoji.from_str(emoji).to_dict()} if emoji else {"label": label}
    return {"type": _BUTTON, "style": int(colour), "disabled": disabled, **face}


def _picker(picker: Picker) -> Json:
    return {
        "type": ComponentType[f"{picker.kind}_select"].value,
        "custom_id": picker.id,
        "placeholder": picker.placeholder,
        "min_values": 0,
        "max_values": _MOST_PICKS,
        "default_values": [{"id": str(each), "type": picker.kind} for each in picker.chosen],
    } | ({"channel_types": _PLACES_TO_PLAY} if picker.kind == "channel" else {})
