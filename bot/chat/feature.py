"""How a feature declares all that it adds to the bot. Each module in `features` has one."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import discord
from discord import app_commands

from bot.chat.responding import Guard, Responder
from bot.game import VARIANTS
from bot.language import say
from bot.screens.buttons import ID, Form
from bot.screens.refusals import Explanations
from bot.screens.words import LEVEL_NAMES
from bot.sessions.news import Event
from bot.sessions.request import Refused
from bot.storage.deadlines import Shard

H = TypeVar("H", bound=Callable[..., Awaitable[None]])
E = TypeVar("E", bound=Event)

Listener = Callable[[Responder, E], None]
Sweep = Callable[[Responder, Shard], Awaitable[bool]]
"""Deals with what is due on a shard, and says whether more is waiting for its time."""

ADMIN_PERMISSIONS = discord.Permissions(manage_guild=True)


def anyone(interaction: discord.Interaction) -> None:
    """Let everybody through. An action still checks whose game it is, and the server's rules."""


def admins(interaction: discord.Interaction) -> str | None:
    """Let through those who manage the server. A server can unhide a command for anyone."""
    return None if is_admin(interaction) else say("That takes the Manage Server permission.")


def is_admin(interaction: discord.Interaction) -> bool:
    """Say whether the user manages the server."""
    return interaction.permissions.is_superset(ADMIN_PERMISSIONS)


class Entry(NamedTuple):
    """A handler, which takes a responder and an interaction first, and who may set it off."""

    handler: Callable[..., Awaitable[None]]
    who: Guard


class Command(NamedTuple):
    """A slash command. Its options are its handler's further parameters."""

    group: str
    name: str
    description: str
    entry: Entry
    suggesting: Mapping[str, Callable[..., Awaitable[None]]]


@dataclass
class Feature:
    """Its decorators collect the handlers. None has a default for `who`."""

    refusals: Explanations = field(default_factory=dict)
    sweeps: list[Sweep] = field(default_factory=list)
    commands: list[Command] = field(default_factory=list)
    menu_entries: dict[str, Entry] = field(default_factory=dict)
    buttons: dict[Form, Entry] = field(default_factory=dict)
    listeners: list[tuple[type[Event], Listener[Any]]] = field(default_factory=list)

    def command(
        self,
        name: str,
        description: str,
        *,
        who: Guard,
        suggesting: Mapping[str, Callable[..., Awaitable[None]]] | None = None,
    ) -> Callable[[H], H]:
        """Declare a command such as "ttt move", and what autocompletes any of its options."""

        def declare(handler: H) -> H:
            group, subcommand = name.split()
            entry = Entry(handler, who)
            self.commands.append(Command(group, subcommand, description, entry, suggesting or {}))
            return handler

        return declare

    def menu_entry(self, name: str, *, who: Guard) -> Callable[[H], H]:
        """Declare an entry in a user's menu. Its handler is also given that user."""

        def declare(handler: H) -> H:
            self.menu_entries[name] = Entry(handler, who)
            return handler

        return declare

    def button(self, form: Form, *, who: Guard) -> Callable[[H], H]:
        """Declare a button or a picker. Its handler is also given the id's fields, by name."""

        def declare(handler: H) -> H:
            self.buttons[form] = Entry(handler, who)
            return handler

        return declare

    def sweep(self, sweep: Sweep) -> Sweep:
        """Declare something to do every few seconds."""
        self.sweeps.append(sweep)
        return sweep

    def on(self, kind: type[E]) -> Callable[[Listener[E]], Listener[E]]:
        """Declare what to do about an event, once the action that it comes from is committed."""

        def declare(listener: Listener[E]) -> Listener[E]:
            self.listeners.append((kind, listener))
            return listener

        return declare


def chosen_values(interaction: discord.Interaction) -> list[str]:
    """Return what was chosen in a menu or a picker."""
    data: Any = interaction.data or {}
    return list(data.get("values", ()))


def picked_ids(interaction: discord.Interaction) -> tuple[int, ...]:
    """Return the ids of what was chosen in a picker."""
    try:
        return tuple(map(ID, chosen_values(interaction)))
    except ValueError:
        raise Refused("unknown button") from None


def choices(labels: Mapping[Any, str]) -> list[app_commands.Choice[str]]:
    """Return an option's values, each with a label that is translated."""
    return [app_commands.Choice(name=label, value=value) for value, label in labels.items()]


VARIANT_CHOICES = choices({name: rules.TITLE for name, rules in VARIANTS.items()})
LEVEL_CHOICES = choices(LEVEL_NAMES)
