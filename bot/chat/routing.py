"""Leads each command and each press to the handler that a feature has declared for it."""

import inspect
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import discord
from discord import app_commands

from bot.chat.delivery.failures import apologise
from bot.chat.feature import ADMIN_PERMISSIONS, Entry, Feature, chosen_values
from bot.chat.responding import Responder
from bot.language import phrase, say
from bot.screens import notices
from bot.screens.buttons import MENU_PREFIX

GROUPS = {
    "ttt": phrase("Play tic-tac-toe"),
    "ttt-admin": phrase("Set up tic-tac-toe for this server"),
}


class Buttons:
    """Goes by the id alone, so a button works on any worker and after any restart."""

    def __init__(self, features: Sequence[Feature]) -> None:
        declared = [item for feature in features for item in feature.buttons.items()]
        self._by_action = {form.action: (form, entry) for form, entry in declared}
        if len(self._by_action) < len(declared):
            raise ValueError("two buttons have the same action")

    async def press(self, responder: Responder, interaction: discord.Interaction) -> None:
        """Answer a button, a picker, or the option that was chosen in a menu."""
        custom_id = str(interaction.custom_id)
        try:
            if custom_id.startswith(MENU_PREFIX):
                [custom_id] = chosen_values(interaction)
            entry, fields = self._read(custom_id)
        except (KeyError, ValueError):
            await apologise(interaction, say(notices.UNKNOWN))
        else:
            await responder.handle(interaction, entry.handler, entry.who, **fields)

    def _read(self, custom_id: str) -> tuple[Entry, dict[str, Any]]:
        prefix, action, *texts = custom_id.split(":")
        if prefix != "ttt":
            raise ValueError("not the bot's")
        if action not in self._by_action and texts:  # Some actions have two words.
            action = f"{action}:{texts.pop(0)}"
        form, entry = self._by_action[action]
        return entry, form.read(texts)


def build_group(
    name: str, features: Sequence[Feature], responder: Responder, *, is_global: bool
) -> app_commands.Group:
    """Gather the features' subcommands of `/ttt` or of `/ttt-admin`."""
    group = app_commands.Group(name=name, description=GROUPS[name])
    if name == "ttt-admin":
        group.default_permissions = ADMIN_PERMISSIONS
        if is_global:  # A server's own commands take neither field.
            keep_to_servers(group)
    for command in (each for feature in features for each in feature.commands):
        if command.group == name:
            add = group.command(name=command.name, description=command.description)
            added: app_commands.Command[Any, ..., None] = add(_callback(command.entry, responder))
            for option, suggest in command.suggesting.items():
                added.autocomplete(option)(_callback(Entry(suggest, command.entry.who), responder))
    return group


def keep_to_servers(group: app_commands.Group) -> None:
    """Offer a group only in servers that have installed the app."""
    group.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
    group.allowed_contexts = app_commands.AppCommandContext(
        guild=True, dm_channel=False, private_channel=False
    )


def build_menu(features: Sequence[Feature], responder: Responder) -> list[app_commands.ContextMenu]:
    """Gather the features' entries in a user's menu."""
    return [
        app_commands.ContextMenu(name=name, callback=_callback(entry, responder))
        for feature in features
        for name, entry in feature.menu_entries.items()
    ]


def _callback(entry: Entry, responder: Responder) -> Callable[..., Any]:
    """Wrap a handler for discord.py, which reads a command's options from its signature."""

    @wraps(entry.handler)
    async def callback(interaction: discord.Interaction, /, *values: Any, **options: Any) -> None:
        await responder.handle(interaction, entry.handler, guard, *values, **options)

    def guard(interaction: discord.Interaction) -> str | None:
        return entry.who(interaction) or out_of_range(interaction)

    _, *parameters = inspect.signature(entry.handler).parameters.values()
    callback.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return callback


def out_of_range(interaction: discord.Interaction) -> str | None:
    """Name a number that is outside its option's range. discord.py leaves that to Discord."""
    for name, value in interaction.namespace:
        if type(value) is int and isinstance(interaction.command, app_commands.Command):
            option: Any = interaction.command.get_parameter(name)
            least, most = option.min_value, option.max_value
            if least is not None and not least <= value <= most:
                text = phrase("Nothing was changed. `{option}` must be from {least} to {most}.")
                return say(text, option=name, least=least, most=most)
    return None
