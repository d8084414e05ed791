"""Released names that the bot has no more use for, each as a thin layer over what replaced it."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import partial, wraps
from inspect import Signature, signature
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import responding, routing, sweeping, thinking
from bot.chat.delivery import replies
from bot.chat.delivery.boards import Boards
from bot.chat.delivery.wire import message_json
from bot.chat.feature import admins
from bot.chat.features import admin, all_features, coaching, playing, starting
from bot.chat.features.help import descriptions
from bot.chat.gateway.shards import Shards
from bot.chat.publisher import Publisher, Spawn
from bot.game import DEFAULT_VARIANT, ultimate
from bot.game.rules import Moves, Rules
from bot.model import Game
from bot.screens.board import draw
from bot.screens.challenge import draw_switch
from bot.screens.screen import Screen
from bot.screens.settings import ask_to_reset
from bot.sessions import admission, clocks, finding
from bot.sessions.request import Outcome, Refusal, Refused, Request, Setup
from bot.sessions.results import store
from bot.sessions.turns import end, touch
from bot.storage import Connection
from bot.storage.database import Database
from bot.storage.deadlines import Shard
from bot.storage.servers import Server
from bot.text import nested

P = ParamSpec("P")
T = TypeVar("T")
Clock = Callable[[], float]
Handler = Callable[
    Concatenate[responding.Responder, discord.Interaction, P], Coroutine[Any, Any, None]
]
Way = Callable[..., Awaitable[object]]

DESCRIPTIONS = descriptions()
_EXPLANATIONS = {why: text for each in all_features() for why, text in each.refusals.items()}

take_back = replies.replace_next
challenges = draw_switch


def is_nested(rules: Rules) -> bool:
    """Say whether a variant's board is made of small ones."""
    return rules is ultimate


def draw_nested_board(moves: Moves, marks: str, chosen: int | None, *, is_live: bool) -> str:
    """Draw a game of Ultimate."""
    return nested.draw(ultimate, moves, marks, chosen, is_live=is_live)


def button_id(action: str, *arguments: object) -> str:
    """Write an id without a `Form`."""
    return ":".join(["ttt", action, *map(str, arguments)])


def draw_reminder(game: Game) -> Screen:
    """Draw the ping for the player on turn."""
    return draw(game, pinged=game.player_to_move)


def draw_question(question: str, *action: str) -> Screen:
    """Ask an admin before a reset."""
    return ask_to_reset(question, button_id("admin", *action))


def explain(refusal: Refusal) -> Screen:
    """Say why nothing was done."""
    return _EXPLANATIONS[refusal.reason](refusal)


def make_room(
    db: Connection,
    request: Request,
    server: Server,
    here: list[Game],
    players: set[int],
    setup: Setup | None,
    *,
    resigning: int | None = None,
    yet: bool = True,
) -> tuple[int, tuple[Game, ...]]:
    """Find a slot for these players, or refuse. Return it, and the games that this ended."""
    live = admission.live_games(db, request, here)
    gone = {game.id for game in here if game.phase == "live"} - {game.id for game in live}
    ended = [finding.find_game(db, request, game_id) for game_id in gone]
    setup = setup or Setup(DEFAULT_VARIANT, server.level)
    room = admission.find_room(request, server, live, players, resigning, setup=setup)
    ended += admission.leave(db, request, room)
    ended += [store(db, touch(end(idle, "made way"), request)) for idle in room.idle if yet]
    return room.slot, tuple(ended)


def sweep(db: Connection, shard: Shard, now: int) -> list[Game]:
    """Deal with some of the games that are due, in one transaction, and return them."""
    return [rung for game in clocks.due(db, shard, now) if (rung := clocks.ring(db, game.id, now))]


async def respond(
    interaction: discord.Interaction,
    kind: discord.InteractionResponseType,
    screen: Screen,
    **extra: int,
) -> Any:
    """Send an interaction's one response."""
    return await replies.call_back(interaction, kind, message_json(screen) | extra)


def read_only_ids_of_pressed_messages(client: discord.Client) -> None:
    """Do nothing. This only saved time, which `library.Client` now does."""


def arguments(screen: Screen) -> dict[str, Any]:
    """Return the keyword arguments with which discord.py's own methods send or edit a screen."""

    class View(discord.ui.View):
        def to_components(self) -> Any:
            return message_json(screen)["components"]

    mentions, view = discord.AllowedMentions.none(), View(timeout=None)
    mentions.users = [discord.Object(screen.ping)] if screen.ping else []
    view.stop()
    return {"content": screen.text, "view": view, "allowed_mentions": mentions}


def may_refuse(handler: Callable[..., Awaitable[Any]]) -> Callable[..., Coroutine[Any, Any, None]]:
    """Have a handler's refusals explained to the user."""

    @wraps(handler)
    async def explaining(responder: Any, interaction: Any, *args: Any, **kwargs: Any) -> None:
        try:
            await handler(responder, interaction, *args, **kwargs)
        except Refused as refused:
            await responder.explain(interaction, refused.refusal)

    return explaining


give_hint = may_refuse(coaching.give_hint)
open_review = may_refuse(coaching.open_review)
step_review = may_refuse(coaching.step_review)


async def press(
    responder: responding.Responder, interaction: discord.Interaction, message_id: int
) -> None:
    """Act on a button."""
    await routing.Buttons(all_features()).press(responder, interaction)


async def press_as_admin(
    responder: responding.Responder, interaction: discord.Interaction, what: list[str]
) -> None:
    """Act on an admin's picker or button. The caller has asked `objection`."""
    for form, entry in admin.feature.buttons.items():
        if form.action == f"admin:{what[0]}":
            return await entry.handler(responder, interaction, **form.read(what[1:]))
    return await admin.cancel(responder, interaction)


def objection(interaction: discord.Interaction) -> str | None:
    """If this is an admin's command or press that cannot go ahead, say why."""
    data = dict(interaction.data or {})
    if data.get("name") != "ttt-admin" and not str(data.get("custom_id")).startswith("ttt:admin:"):
        return None
    return admins(interaction) or routing.out_of_range(interaction)


def _responder(
    database: Database, boards: Boards, shards: Any, thinker: Any, clock: Clock, spawn: Spawn
) -> responding.Responder:
    """Wire up a publisher of its own, as `Bot` does."""
    publisher = Publisher(database)
    responder = responding.Responder(
        publisher, boards, thinker, shards, _EXPLANATIONS, clock, spawn
    )
    for kind, listener in (pair for each in all_features() for pair in each.listeners):
        publisher.subscribe(kind, partial(listener, responder))
    return responder


class Thinker(thinking.Thinker):
    """A thinker with a publisher of its own."""

    def __init__(self, database: Database, boards: Boards, clock: Clock, spawn: Spawn) -> None:
        publisher = _responder(database, boards, None, self, clock, spawn).publisher
        super().__init__(publisher, clock, spawn)


class Sweeper(sweeping.Sweeper):
    """A sweeper with a publisher of its own."""

    def __init__(
        self,
        shards: Shards,
        database: Database,
        boards: Boards,
        thinker: thinking.Thinker,
        clock: Clock,
        spawn: Spawn,
    ) -> None:
        responder = _responder(database, boards, shards, thinker, clock, spawn)
        sweeps = [sweep for each in all_features() for sweep in each.sweeps]
        super().__init__(responder, sweeps)


class Responder(responding.Responder):
    """A responder with a publisher of its own, whose `act` explains a refusal itself."""

    def __init__(
        self,
        database: Database,
        boards: Boards,
        shards: Shards,
        thinker: thinking.Thinker,
        clock: Clock,
    ) -> None:
        vars(self).update(vars(_responder(database, boards, shards, thinker, clock, thinker.spawn)))

    async def act(
        self,
        interaction: discord.Interaction,
        /,
        action: Callable[..., Outcome],
        *args: Any,
        **kwargs: Any,
    ) -> responding.Shown:
        """Run an action on a game, and show the board or the refusal."""
        try:
            return await super().act(interaction, action, *args, **kwargs)
        except Refused as refused:
            await self.explain(interaction, refused.refusal)
            # Nothing was shown that a caller would have to call off.
            return responding.Shown(refused.refusal.game, is_public=True)  # type: ignore[arg-type]


def _cog_of(group: str, renamed: dict[str, str]) -> Any:
    """Make a cog whose methods are a group's commands, each under its released name."""
    members: dict[str, Any] = {}
    for command in (each for feature in all_features() for each in feature.commands):
        if command.group == group:
            declare = app_commands.command(name=command.name, description=command.description)
            name = renamed.get(command.name, command.name.replace("-", "_"))
            members[name] = declare(_method(command.entry.handler, command.entry.who))
    description = routing.GROUPS[group]
    cog: Any = commands.GroupCog
    return type(cog)("Cog", (cog,), members, group_name=group, group_description=description)


def _method(handler: Callable[..., Awaitable[None]], who: responding.Guard) -> Any:
    @wraps(handler)
    async def method(self: Any, interaction: discord.Interaction, *args: Any, **named: Any) -> None:
        await self._responder.handle(interaction, handler, who, *args, **named)

    responder, *rest = signature(handler).parameters.values()
    method.__signature__ = Signature([responder.replace(name="self"), *rest])  # type: ignore[attr-defined]
    method.__qualname__ = f"Cog.{handler.__name__}"  # By this, discord.py knows to pass `self`.
    return method


_Ttt: Any = _cog_of("ttt", {"open": "open_challenge"})
_Admin: Any = _cog_of("ttt-admin", {})


class TicTacToe(_Ttt, group_name="ttt", group_description=routing.GROUPS["ttt"]):  # type: ignore[misc, call-arg]
    """The `/ttt` commands as a cog."""

    def __init__(self, responder: responding.Responder) -> None:
        self._responder = responder
        self.move.autocomplete("square")(self.suggest)

    async def challenge(self, interaction: discord.Interaction, opponent: discord.User) -> None:
        """Answer the entry in a user's menu."""
        await may_refuse(starting.challenge)(self._responder, interaction, opponent)

    async def suggest(self, interaction: discord.Interaction, typed: str) -> list[Any]:
        """Offer the legal squares that fit what has been typed."""
        names = await playing.legal_entries(self._responder, interaction, typed)
        return [app_commands.Choice(name=name, value=name) for name in names]


@app_commands.default_permissions(manage_guild=True)
class Admin(_Admin, group_name="ttt-admin", group_description=routing.GROUPS["ttt-admin"]):  # type: ignore[misc, call-arg]
    """The `/ttt-admin` commands as a cog."""

    def __init__(self, responder: responding.Responder, *, is_global: bool) -> None:
        self._responder = responder
        if is_global:
            routing.keep_to_servers(self.app_command)
