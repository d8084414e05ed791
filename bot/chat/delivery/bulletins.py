"""Keeps true a message that many people change at once: an arena's standings, a crowd's board.

Each press is answered with the message as it then stands, which costs no further request. Those
answers can land in any order, so a moment later the message is drawn once more if it is in doubt.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial

import discord
from cachetools import LRUCache

from bot.chat.delivery.courier import UNKNOWN_MESSAGE, Courier, Delivery
from bot.chat.delivery.replies import UNDELIVERED, can_edit_pressed, edit, post, tell
from bot.chat.delivery.sender import ACKNOWLEDGED
from bot.chat.publisher import Publisher
from bot.screens.screen import Screen
from bot.sessions.gathering import store_message
from bot.storage.database import Unavailable
from bot.storage.gatherings import Gathering

_MOST_REMEMBERED = 5000


@dataclass
class _Showing:
    """What one worker knows of one gathering's message."""

    screen: Screen | None = None  # None while that is in doubt.
    sending: int = 0  # How many changes to it are on their way.
    have_crossed: bool = False  # Whether two of them were on their way at once.
    replacement_id: int = 0  # The last message that this worker posted for it unasked.


class Bulletins:
    """Posts and edits gatherings' messages."""

    def __init__(self, courier: Courier, publisher: Publisher) -> None:
        self._courier = courier
        self._run = publisher.run
        self._showing = LRUCache[int, _Showing](_MOST_REMEMBERED)

    async def post(
        self, interaction: discord.Interaction, gathering: Gathering, screen: Screen
    ) -> bool:
        """Answer with the message anew, and delete the old one. Say whether others can see it."""
        async with self._changing(gathering, screen):
            message_id, is_private = await post(interaction, screen)
        if is_private:
            self._of(gathering).screen = None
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
            self._of(gathering).screen = None
        if pressed.id > gathering.message_id:  # Its worker died between posting it and saying so.
            await self._make_live(gathering, pressed.id)

    async def show(self, gathering: Gathering, screen: Screen) -> bool:
        """Bring a gathering's message up to date unasked. Return False if trying again may help."""
        showing = self._of(gathering)
        if not gathering.message_id or screen == showing.screen:
            return True
        async with self._changing(gathering, screen):
            delivery = await self._courier.try_edit(gathering, gathering.message_id, screen)
            if delivery == "unreachable" and not gathering.can_post:
                delivery = await self._replace(gathering, screen)
        is_passing = delivery in {"failed", "held back"}
        # What Discord has refused for good is not tried again until there is something new to show.
        if is_passing or (delivery == "unreachable" and not gathering.can_post):
            showing.screen = None
        return not is_passing

    async def _replace(self, gathering: Gathering, screen: Screen) -> Delivery:
        """Post anew a message that no token can edit, with the token of any recent press."""
        showing = self._of(gathering)
        # A worker posts no second replacement while it can edit its first. Two workers cannot
        # edit each other's messages, so they would otherwise replace them in turn for ever.
        if gathering.is_over or self._courier.has_token(showing.replacement_id):
            return "unreachable"
        delivery, showing.replacement_id = await self._courier.try_post(gathering, screen)
        if showing.replacement_id:
            await self._make_live(gathering, showing.replacement_id)
        return delivery

    def _of(self, gathering: Gathering) -> _Showing:
        return self._showing.setdefault(gathering.id, _Showing())

    @asynccontextmanager
    async def _changing(self, gathering: Gathering, screen: Screen) -> AsyncIterator[None]:
        """Note what a message shows after a request. Of two that cross, either may land last."""
        showing = self._of(gathering)
        showing.screen, showing.have_crossed = None, showing.sending > 0
        showing.sending += 1
        try:
            yield
        finally:
            showing.sending -= 1
        if not showing.have_crossed:
            showing.screen = screen

    async def _make_live(self, gathering: Gathering, message_id: int) -> None:
        action = partial(store_message, gathering=gathering, message_id=message_id)
        with suppress(Unavailable):  # The next press on it stores it.
            if replaced := await self._run(action):
                await self._courier.try_delete(gathering, replaced)
