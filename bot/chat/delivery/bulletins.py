"""Keeps true a message that many people change at once: an arena's standings, a crowd's board.

Each press is answered with the message as it then stands, which costs no further request. Those
answers can land in any order, so a moment later the message is drawn once more if it is in doubt.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from math import inf

import discord

from bot.chat.delivery.courier import UNKNOWN_MESSAGE, Courier
from bot.chat.delivery.replies import UNDELIVERED, can_edit_pressed, edit, post, tell
from bot.chat.delivery.sender import ACKNOWLEDGED
from bot.chat.publisher import Publisher, Spawn
from bot.screens.screen import Screen
from bot.sessions.gathering import store_message
from bot.storage.database import Unavailable
from bot.storage.gatherings import Gathering

log = logging.getLogger(__name__)

PAUSE_SECONDS = 1
"""Changes that come this close together are drawn in one edit."""

_RETRY_SECONDS = 10
_LONGEST_REST = 60  # Another worker may have changed it, and died before it could show that.

Tend = Callable[[int], Awaitable[float | None]]
"""Does what is due in the gathering with an id, and shows it. Returns when more is, if ever."""


class TryLater(Exception):
    """Discord has not taken a message, and may yet."""


@dataclass
class _Watch:
    """What one worker knows of one gathering."""

    due_at: float = inf
    timer: asyncio.TimerHandle | None = None
    tending: asyncio.Lock = field(default_factory=asyncio.Lock)
    shown: Screen | None = None  # What its message shows, if that is certain.
    sending: int = 0  # How many changes to the message are on their way.
    have_crossed: bool = False  # Whether two of them were on their way at once.


class Bulletins:
    """Answers presses on gatherings' messages, and has each gathering tended when it is due."""

    def __init__(
        self, courier: Courier, publisher: Publisher, clock: Callable[[], float], spawn: Spawn
    ) -> None:
        self._courier = courier
        self._run = publisher.run
        self._clock = clock
        self._spawn = spawn
        self._watches: dict[int, _Watch] = {}
        self._is_closed = False

    def tend_soon(self, tend: Tend, gathering_id: int, after: float = PAUSE_SECONDS) -> None:
        """Have a gathering tended after some seconds, unless it is due sooner."""
        watch = self._watch(gathering_id)
        if self._is_closed or (after > 0 and self._clock() + after >= watch.due_at):
            return
        if watch.timer:
            watch.timer.cancel()
        if after <= 0:
            watch.due_at = inf
            self._spawn(self._tend(tend, gathering_id, watch))
        else:
            watch.due_at = self._clock() + after
            loop = asyncio.get_running_loop()
            watch.timer = loop.call_later(after, self.tend_soon, tend, gathering_id, 0)

    def catch_up(self, tend: Tend, gathering_ids: Iterable[int]) -> None:
        """Tend those that are new to this worker, as after a restart, or whose time has passed."""
        for gathering_id in gathering_ids:
            watch = self._watches.get(gathering_id)
            is_forgotten = not watch or (watch.due_at == inf and not watch.tending.locked())
            if is_forgotten or (watch and watch.due_at <= self._clock()):
                self.tend_soon(tend, gathering_id, 0)

    def close(self) -> None:
        """Tend nothing more. The next worker catches up."""
        self._is_closed = True

    async def post(
        self, interaction: discord.Interaction, gathering: Gathering, screen: Screen
    ) -> bool:
        """Answer with the message anew, and delete the old one. Say whether others can see it."""
        async with self._changing(gathering, screen):
            message_id, is_private = await post(interaction, screen)
        if is_private:
            self._watch(gathering.id).shown = None
            return False
        self._courier.keep_token(interaction, message_id)
        await self._make_live(gathering, message_id)
        return True

    async def answer(
        self, interaction: discord.Interaction, gathering: Gathering, screen: Screen
    ) -> None:
        """Answer a press on a gathering's message by drawing that as it stands."""
        pressed = interaction.message
        assert pressed
        try:
            async with self._changing(gathering, screen):
                await edit(interaction, screen)
        except UNDELIVERED as error:
            code = getattr(error, "code", None)
            if code == UNKNOWN_MESSAGE:  # It was just replaced.
                await tell(interaction, screen)
                return
            if code == ACKNOWLEDGED or can_edit_pressed(interaction):
                self._courier.keep_token(interaction, pressed.id)
            raise
        self._courier.keep_token(interaction, pressed.id)
        if pressed.id != gathering.message_id:
            self._watch(gathering.id).shown = None
        if pressed.id > gathering.message_id:  # Its worker died between posting it and saying so.
            await self._make_live(gathering, pressed.id)

    def is_in_reach(self, gathering: Gathering) -> bool:
        """Say whether a gathering's message can be edited unasked."""
        return gathering.can_post or self._courier.has_token(gathering.message_id)

    async def show(self, gathering: Gathering, screen: Screen) -> None:
        """Bring a gathering's message up to date unasked, if Discord allows. Or raise TryLater."""
        if gathering.message_id and screen != self._watch(gathering.id).shown:
            async with self._changing(gathering, screen):
                delivery = await self._courier.try_edit(gathering, gathering.message_id, screen)
                if delivery in {"failed", "held back"}:
                    raise TryLater
            if delivery != "delivered":
                self._watch(gathering.id).shown = None

    def _watch(self, gathering_id: int) -> _Watch:
        return self._watches.get(gathering_id) or self._watches.setdefault(gathering_id, _Watch())

    async def _tend(self, tend: Tend, gathering_id: int, watch: _Watch) -> None:
        rest: float | None = _RETRY_SECONDS
        try:
            async with watch.tending:
                again_at = await tend(gathering_id)
            rest = None if again_at is None else min(again_at - self._clock(), _LONGEST_REST)
        except (TryLater, Unavailable) as error:
            log.warning("could not tend gathering %d: %r", gathering_id, error)
        finally:
            if rest is not None:
                self.tend_soon(tend, gathering_id, rest)
            elif watch.due_at == inf:
                self._watches.pop(gathering_id, None)

    @asynccontextmanager
    async def _changing(self, gathering: Gathering, screen: Screen) -> AsyncIterator[None]:
        """Note what a message shows after a request. Of two that cross, either may land last."""
        watch = self._watch(gathering.id)
        watch.shown, watch.have_crossed = None, watch.sending > 0
        watch.sending += 1
        try:
            yield
        finally:
            watch.sending -= 1
        if not watch.have_crossed:
            watch.shown = screen

    async def _make_live(self, gathering: Gathering, message_id: int) -> None:
        action = partial(store_message, gathering=gathering, message_id=message_id)
        with suppress(Unavailable):  # The next press on it stores it.
            if replaced := await self._run(action):
                await self._courier.try_delete(gathering, replaced)
