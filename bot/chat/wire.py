"""Screens as Discord's JSON, and presses from it, without building objects that nothing reads."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, cast

import discord
from discord import ChannelType, ComponentType, InteractionResponseType, InteractionType

from bot.chat.callback import Json, call_back
from bot.screens.screen import Picker, Screen

_ROW, _BUTTON = ComponentType.action_row.value, ComponentType.button.value
_MOST_PICKS = 25
_PLAYABLE_CHANNELS = [ChannelType[kind].value for kind in ("text", "voice", "news", "forum")]


async def respond(
    interaction: discord.Interaction, kind: InteractionResponseType, screen: Screen, **extra: int
) -> Any:
    """Send an interaction's one response."""
    data = {
        "content": screen.text,
        "components": _components(screen),
        "allowed_mentions": {"parse": [], "users": _pinged(screen)},
        **extra,
    }
    return await call_back(interaction, kind, data)


def read_only_ids_of_pressed_messages(client: discord.Client) -> None:
    """Have discord.py read only the id and the flags of the message in each press."""
    state = client._connection
    parse = state.parsers["INTERACTION_CREATE"]

    def parse_less(event: Any) -> None:
        if event["type"] != InteractionType.component.value:
            parse(event)
            return
        event, data = event.copy(), event["data"]
        message = event.pop("message")
        interaction = discord.Interaction(data=event, state=state)
        interaction.message = _bare_message(interaction, message)
        state._view_store.dispatch_view(data["component_type"], data["custom_id"], interaction)
        client.dispatch("interaction", interaction)

    state.parsers["INTERACTION_CREATE"] = parse_less


def _bare_message(interaction: discord.Interaction, sent: Json) -> discord.Message:
    bare: Any = discord.Message.__new__(discord.Message)
    bare._state = interaction._state
    bare.guild, bare.channel = interaction.guild, interaction.channel
    bare.id, bare.flags = int(sent["id"]), discord.MessageFlags._from_value(sent.get("flags", 0))
    return cast(discord.Message, bare)


def arguments(screen: Screen) -> Json:
    """Return the keyword arguments with which discord.py's own methods send or edit a screen."""
    mentions = discord.AllowedMentions.none()
    mentions.users = list(map(discord.Object, _pinged(screen)))
    return {"content": screen.text, "view": _View(screen), "allowed_mentions": mentions}


class _View(discord.ui.View):
    """A view with no items, only their JSON. discord.py would keep one that had items for ever."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(timeout=None)
        self._screen = screen
        self.stop()

    def to_components(self) -> list[Json]:
        return _components(self._screen)


def _pinged(screen: Screen) -> list[str]:
    return [str(screen.ping)] if screen.ping else []


def _components(screen: Screen) -> list[Json]:
    return [{"type": _ROW, "components": _row(row)} for row in screen.rows]


def _row(row: Sequence[Any]) -> list[Json]:
    if type(row[0]) is Picker:
        return [_picker(row[0])]
    return [
        {"type": _BUTTON, "custom_id": id_, "style": style, "disabled": off, "emoji": _emoji(emoji)}
        if emoji
        else {"type": _BUTTON, "custom_id": id_, "style": style, "disabled": off, "label": label}
        for id_, label, emoji, style, off in row
    ]


@lru_cache(maxsize=512)
def _emoji(text: str) -> object:
    return discord.PartialEmoji.from_str(text).to_dict()


def _picker(picker: Picker) -> Json:
    return {
        "type": ComponentType[f"{picker.kind}_select"].value,
        "custom_id": picker.id,
        "placeholder": picker.placeholder,
        "min_values": 0,
        "max_values": _MOST_PICKS,
        "default_values": [{"id": str(each), "type": picker.kind} for each in picker.chosen],
    } | ({"channel_types": _PLAYABLE_CHANNELS} if picker.kind == "channel" else {})
