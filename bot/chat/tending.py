"""Looks after each arena and crowd when it is due, more punctually than the sweeper could."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from math import inf

from bot.chat.library import every
from bot.chat.publisher import Spawn
from bot.storage.database import Unavailable

log = logging.getLogger(__name__)

PAUSE_SECONDS = 1
"""Changes that come this close together are drawn in one edit."""

RETRY_SECONDS = 5
_LONGEST_REST = 60  # Another worker may have changed it, and died before it could show that.

Tend = Callable[[int], Awaitable[float | None]]
"""Does what is due in the gathering with an id, and shows it. Returns when more is, if ever."""


@dataclass
class _Appointment:
    tend: Tend
    due_at: float = inf  # It is inf while a visit is under way, and no other has been asked for.
    visiting: asyncio.Lock = field(default_factory=asyncio.Lock)


class Tender:
    """Tends each gathering when it is due.

    Its appointments are only in memory. After a restart the sweeper has them made again.
    """

    def __init__(self, clock: Callable[[], float], spawn: Spawn) -> None:
        self._clock = clock
        self._spawn = spawn
        self._appointments: dict[int, _Appointment] = {}
        self._is_closed = False

    def tend_soon(self, tend: Tend, gathering_id: int, after: float = PAUSE_SECONDS) -> None:
        """Have a gathering tended after some seconds, unless it is due sooner."""
        if self._is_closed:
            return
        appointment = self._appointments.setdefault(gathering_id, _Appointment(tend))
        appointment.due_at = min(appointment.due_at, self._clock() + after)
        if after <= 0:
            self._begin(gathering_id, appointment)
        if not self._keep_time.is_running():
            self._keep_time.start()

    def catch_up(self, tend: Tend, gathering_ids: Iterable[int]) -> None:
        """Tend those of these gatherings that are new to this worker, and any that is due."""
        for gathering_id in set(gathering_ids) - self._appointments.keys():
            self.tend_soon(tend, gathering_id, 0)
        self._begin_all_due()

    def close(self) -> None:
        """Tend nothing more. The next worker catches up."""
        self._is_closed = True
        self._appointments.clear()
        self._keep_time.cancel()

    @every(0.25)
    async def _keep_time(self) -> None:
        self._begin_all_due()
        if not self._appointments:
            self._keep_time.stop()

    def _begin_all_due(self) -> None:
        now = self._clock()
        for gathering_id, appointment in self._appointments.items():
            if appointment.due_at <= now:
                self._begin(gathering_id, appointment)

    def _begin(self, gathering_id: int, appointment: _Appointment) -> None:
        appointment.due_at = inf
        self._spawn(self._visit(gathering_id, appointment))

    async def _visit(self, gathering_id: int, appointment: _Appointment) -> None:
        again_at: float | None = self._clock() + RETRY_SECONDS
        try:
            async with appointment.visiting:
                again_at = await appointment.tend(gathering_id)
        except Unavailable as error:
            log.warning("could not tend gathering %d: %r", gathering_id, error)
        finally:
            if again_at is not None:
                rest = min(again_at - self._clock(), _LONGEST_REST)
                self.tend_soon(appointment.tend, gathering_id, rest)
            elif appointment.due_at == inf:
                self._appointments.pop(gathering_id, None)
