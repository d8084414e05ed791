"""Runs actions against the database, off the event loop."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import IntegrityError, OperationalError

T = TypeVar("T")

PATIENCE = 2.0
"""Seconds to wait for the database, which leaves one of Discord's three to say that it failed."""

_LARGEST_BATCH = 64
_ATTEMPTS = 5


class Conflict(Exception):
    """Another transaction got there first. The action is run again, on what that one left."""


class Unavailable(Exception):
    """The database is down, locked, full or slow."""


class _Job(NamedTuple):
    action: Callable[[Connection], Any]
    answer: asyncio.Future[Any]


class Database:
    """Runs each action atomically in a worker thread, and returns once it is committed.

    Actions that are waiting share one trip to the thread and one commit, which is most of what
    an action costs. An action may be run more than once, so it must touch nothing but the
    connection that it is given.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._thread = ThreadPoolExecutor(1, "database")
        self._waiting: deque[_Job] = deque()
        self._runner: asyncio.Task[None] | None = None

    async def run(self, action: Callable[[Connection], T]) -> T:
        """Return what the action returns, or raise what it raises, or raise Unavailable."""
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(action, answer))
        if self._runner is None or self._runner.done():
            self._runner = asyncio.create_task(self._run_waiting())
        try:
            async with asyncio.timeout(PATIENCE):
                return await answer
        except TimeoutError:
            raise Unavailable(f"no answer within {PATIENCE:g} s") from None
        except OperationalError as error:
            raise Unavailable(" ".join(str(error.orig).split())) from None

    def close(self) -> None:
        """Finish the transaction under way and disconnect."""
        self._thread.shutdown()
        self._engine.dispose()

    async def _run_waiting(self) -> None:
        while self._waiting:
            jobs = [self._waiting.popleft() for _ in range(min(len(self._waiting), _LARGEST_BATCH))]
            loop = asyncio.get_running_loop()
            outcomes = await loop.run_in_executor(self._thread, self._run_batch, jobs)
            for job, outcome in zip(jobs, outcomes, strict=True):
                if job.answer.cancelled():
                    continue
                if isinstance(outcome, _Failure):
                    job.answer.set_exception(outcome.error)
                else:
                    job.answer.set_result(outcome)

    def _run_batch(self, jobs: list[_Job], attempts: int = _ATTEMPTS) -> list[Any]:
        try:
            return self._commit(jobs)
        except OperationalError as error:
            return [_Failure(error)] * len(jobs)
        except Exception as error:
            if len(jobs) > 1:  # One failure must not undo its neighbours.
                return [self._run_batch([job])[0] for job in jobs]
            if isinstance(error, Conflict | IntegrityError) and attempts > 1:
                return self._run_batch(jobs, attempts - 1)
            return [_Failure(error)]

    def _commit(self, jobs: list[_Job]) -> list[Any]:
        with self._engine.begin() as db:
            # Whoever gave up waiting was told to try again, so their action must not count.
            wanted = [not job.answer.cancelled() for job in jobs]
            results = [
                job.action(db) if run else None for job, run in zip(jobs, wanted, strict=True)
            ]
            if wanted != [not job.answer.cancelled() for job in jobs]:
                raise Conflict
            return results


class _Failure(NamedTuple):
    error: Exception
