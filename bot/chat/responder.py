"""The one path from an interaction to the database and back."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from bot.chat.boards import Boards
from bot.chat.deletions import Deletions
from bot.chat.journal import log_change
from bot.chat.replies import take_back, tell
from bot.chat.shards import Shards
from bot.chat.thinker import Thinker
from bot.language import language_for
from bot.screens import notices
from bot.sessions.admin import drop_deleted
from bot.sessions.challenges import call_off
from bot.sessions.request import Outcome, Refused, Request
from bot.storage import Connection
from bot.storage.database import Database
from bot.storage.servers import Server

P = ParamSpec("P")
T = TypeVar("T")


Handler = Callable[Concatenate["Responder", discord.Interaction, P], Coroutine[Any, Any, None]]

# A move may only seem to race because this worker lags another, whose answer must then come first.
_HEAD_START_SECONDS = 0.5


def may_refuse(handler: Handler[P]) -> Handler[P]:
    """Have a handler's refusals explained to the user."""

    @wraps(handler)
    async def explaining(
        responder: "Responder",
        interaction: discord.Interaction,
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        try:
            await handler(responder, interaction, *args, **kwargs)
        except Refused as refused:
            if refused.refusal.reason == "raced":
                await asyncio.sleep(_HEAD_START_SECONDS)
            await tell(interaction, notices.explain(refused.refusal))

    return explaining


class Responder:
    """Runs actions for the commands and the buttons."""

    def __init__(
        self,
        database: Database,
        boards: Boards,
        shards: Shards,
        thinker: Thinker,
        clock: Callable[[], float],
    ) -> None:
        self.thinker = thinker
        self._shards = shards
        self._database = database
        self.boards = boards
        self._clock = clock
        self._deletions = Deletions(clock)
        self._under_way: dict[tuple[int | None, int], list[discord.Interaction]] = {}

    @may_refuse
    async def act(
        self,
        interaction: discord.Interaction,
        /,
        action: Callable[Concatenate[Connection, Request, P], Outcome],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Run an action on a game, commit it, and only then show the board."""
        with self._awaiting_answer(interaction):
            outcome = await self.run(interaction, action, *args, **kwargs)
            game = outcome.game
            if game.interaction_id == interaction.id:
                log_change(game)
            try:
                public = await self.boards.answer(interaction, outcome)
            finally:
                self.thinker.consider(game)
                for other in outcome.others:
                    await self.boards.redraw(other)
        if outcome.aside:
            await tell(interaction, notices.explain(outcome.aside))
        if not public and game.is_duel and game.id == interaction.id:
            await self.run(interaction, call_off)
            take_back(interaction)
            await tell(interaction, notices.notice(notices.UNSEEN))

    async def run(
        self,
        interaction: discord.Interaction,
        action: Callable[Concatenate[Connection, Request, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Run any action, and return its result once it is committed, or raise Refused."""
        request = self._request(interaction)

        def attempt(db: Connection) -> T | Refused:
            try:
                return action(db, request, *args, **kwargs)
            except Refused as refused:  # It is an answer and no failure, so nothing is undone.
                return refused

        result = await self._database.run(attempt)
        server = result.refusal.server if isinstance(result, Refused) else None
        if server and await self.prune(interaction, server) != server:
            result = await self._database.run(attempt)
        if isinstance(result, Refused):
            raise result
        return result

    async def prune(self, interaction: discord.Interaction, server: Server) -> Server:
        """Return a server's settings, with deleted channels and roles taken off its lists."""
        deleted = await self._deletions.find(interaction.client, server)
        return await self.run(interaction, drop_deleted, deleted) if deleted else server

    @contextmanager
    def _awaiting_answer(self, interaction: discord.Interaction) -> Iterator[None]:
        actor = (interaction.channel_id, interaction.user.id)
        theirs = self._under_way.setdefault(actor, [])
        theirs.append(interaction)
        try:
            yield
        finally:
            theirs.remove(interaction)
            if not theirs:
                del self._under_way[actor]

    def _request(self, interaction: discord.Interaction) -> Request:
        theirs = self._under_way.get((interaction.channel_id, interaction.user.id), ())
        return Request(
            id=interaction.id,
            user_id=interaction.user.id,
            channel_id=interaction.channel_id or 0,
            guild_id=interaction.guild_id,
            can_post=_can_post(interaction),
            now=int(self._clock()),
            shard=self._shards.serving(interaction.guild_id),
            is_alone=interaction.context.dm_channel,
            unseen=tuple([each.id for each in theirs if not each.response.is_done()]),
            parent_id=getattr(interaction.channel, "parent_id", None),
            role_ids=role_ids(interaction.user) or (),
            language=language_for(str(interaction.guild_locale), str(interaction.locale)),
        )


def role_ids(user: discord.abc.User) -> Sequence[int] | None:
    """Return a member's roles, or None for a mere user. `Member.roles` needs a cached server."""
    return getattr(user, "_roles", None)


def _can_post(interaction: discord.Interaction) -> bool:
    """Say whether the app is at home here, and not just brought along by a user's own install."""
    is_brought_along = (
        bool(interaction._integration_owners) and not interaction.is_guild_integration()
    )
    return interaction.context.dm_channel or not is_brought_along
