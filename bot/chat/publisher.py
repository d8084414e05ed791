"""Runs actions, and tells the features what happened."""

import logging
from collections import defaultdict
from collections.abc import Callable, Coroutine, Iterable
from typing import Any, TypeVar

from bot.sessions.news import Event, Report, perform
from bot.storage import Connection
from bot.storage.database import Database

log = logging.getLogger(__name__)

T = TypeVar("T")
E = TypeVar("E", bound=Event)

Spawn = Callable[[Coroutine[Any, Any, Any]], None]
"""Runs something in the background."""


class Publisher:
    """The same for a player's action, the sweeper's and the computer's."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._listeners = defaultdict[type[Event], list[Callable[[Any], None]]](list)

    def subscribe(self, kind: type[E], listener: Callable[[E], None]) -> None:
        """Have a function hear of every event of a kind. It must spawn whatever takes time."""
        self._listeners[kind].append(listener)

    async def run(self, action: Callable[[Connection], T]) -> T:
        """Commit an action and publish its news. Return its answer, or raise its refusal."""
        report = await self.perform(action)
        self.publish(report.news)
        return report.unwrap()

    async def perform(
        self, action: Callable[[Connection], T], *, may_shed: bool = False
    ) -> Report[T]:
        """Commit an action, for a caller that has something to do before it calls `publish`."""
        return await self._database.run(lambda db: perform(db, action), may_shed=may_shed)

    def publish(self, news: Iterable[Event]) -> None:
        """Tell each event to its listeners. One that fails does not silence the rest."""
        for event in news:
            for listener in self._listeners[type(event)]:
                try:
                    listener(event)
                except Exception:
                    log.exception("could not publish %s", type(event).__name__)
