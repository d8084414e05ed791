"""Runs actions against the database, and leaves the waiting to threads."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import BigInteger, Connection, Engine, bindparam, func, select
from sqlalchemy.exc import IntegrityError, InterfaceError, InternalError, OperationalError

T = TypeVar("T")

PATIENCE = 2.2
"""Seconds to wait for the database. The rest of Discord's three is for saying that it failed."""

POSTGRES_CONNECTIONS = 2
"""Few enough for two overlapping workers on the smallest hosted plans."""

_LARGEST_BATCH = 64
_ATTEMPTS = 20
_OUTAGES = (OperationalError, InterfaceError, InternalError)
_LOCK_TIMEOUT = "55P03"
_LOCK = select(func.pg_advisory_xact_lock(bindparam("key", type_=BigInteger)))


class Conflict(Exception):
    """Another transaction got there first. The action is run again, on what that one left."""


class Unavailable(Exception):
    """The database is down, locked, full or slow."""


class _Job(NamedTuple):
    action: Callable[[Connection], Any]
    future: asyncio.Future[Any]
    failures: int = 0


class Database:
    """Runs each action atomically, and returns once it is committed.

    Actions that are waiting share one transaction and one commit, which is most of what an
    action costs. An action may be run more than once, so it must touch nothing but the connection
    that it is given.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._is_sqlite = engine.dialect.name == "sqlite"
        self._most_runners = 1 if self._is_sqlite else POSTGRES_CONNECTIONS
        self._threads = ThreadPoolExecutor(self._most_runners, "database")
        self._waiting: deque[_Job] = deque()
        self._runners: set[asyncio.Task[None]] = set()

    async def run(self, action: Callable[[Connection], T]) -> T:
        """Return what the action returns, or raise what it raises, or raise Unavailable."""
        loop = asyncio.get_running_loop()
        future: asyncio.Future[T] = loop.create_future()
        while self._waiting and self._waiting[0].future.done():  # Or a stall piles them up.
            self._waiting.popleft()
        self._waiting.append(_Job(action, future))
        if len(self._runners) < self._most_runners:
            self._runners.add(asyncio.create_task(self._run_waiting()))
        timer = loop.call_later(PATIENCE, _give_up, future)
        try:
            return await future
        except _OUTAGES as error:
            raise Unavailable(" ".join(str(error.orig).split())) from None
        finally:
            timer.cancel()

    def close(self) -> None:
        """Finish the transactions under way and disconnect."""
        self._threads.shutdown()
        self._engine.dispose()

    async def _run_waiting(self) -> None:
        while self._waiting:
            jobs = self._next_batch()
            try:
                results = await self._commit(jobs)
            except Exception as error:
                self._retry_or_fail(jobs, error)
                continue
            for job, result in zip(jobs, results, strict=True):
                if not job.future.done():
                    job.future.set_result(result)
        self._runners.discard(asyncio.current_task())

    def _next_batch(self) -> list[_Job]:
        """Take the jobs at the front. One that has failed before goes alone."""
        jobs = [self._waiting.popleft()]
        while self._waiting and len(jobs) < _LARGEST_BATCH:
            if jobs[0].failures or self._waiting[0].failures:
                break
            jobs.append(self._waiting.popleft())
        return jobs

    def _retry_or_fail(self, jobs: list[_Job], error: Exception) -> None:
        is_passing = _is_passing(error)
        again = [job._replace(failures=job.failures + 1) for job in jobs]
        if len(jobs) > 1 and (is_passing or not isinstance(error, _OUTAGES)):
            # Alone, one cannot undo its neighbours, or deadlock with another worker's batch.
            self._waiting.extendleft(reversed(again))
        elif is_passing and all(job.failures < _ATTEMPTS for job in again):
            self._waiting.extend(again)  # At the back, as it may be blocked for long.
        else:
            for job in jobs:
                if not job.future.done():
                    job.future.set_exception(error)

    async def _commit(self, jobs: list[_Job]) -> list[Any]:
        """Run jobs in one transaction. Whatever may have to wait happens in a thread."""
        in_thread = partial(asyncio.get_running_loop().run_in_executor, self._threads)
        if not self._is_sqlite:
            return await in_thread(_transact, self._engine, jobs)
        # SQLite waits only for the lock and for the disk. Between the two it is much cheaper here
        # than in a thread, where it hands the interpreter back and forth at every step.
        with self._engine.connect() as db:
            try:
                await in_thread(db.begin)
                results = _act(db, jobs)
                await in_thread(db.commit)
            except asyncio.CancelledError:
                self._wait_for_thread()  # It may still be using the connection.
                raise
        return results

    def _wait_for_thread(self) -> None:
        with suppress(RuntimeError):  # It has ended already.
            self._threads.submit(lambda: None).result()


def _transact(engine: Engine, jobs: list[_Job]) -> list[Any]:
    with engine.begin() as db:
        return _act(db, jobs)


def _act(db: Connection, jobs: list[_Job]) -> list[Any]:
    # Whoever gave up waiting was told to try again, so their action must not count. A commit
    # that is already under way cannot be stopped; their next try then shows them the true board.
    gone = [job.future.done() for job in jobs]
    results = [None if skip else job.action(db) for job, skip in zip(jobs, gone, strict=True)]
    if gone != [job.future.done() for job in jobs]:
        raise Conflict
    return results


def _give_up(future: asyncio.Future[Any]) -> None:
    if not future.done():
        future.set_exception(Unavailable(f"no answer within {PATIENCE:g} s"))


def lock(db: Connection, key: int) -> None:
    """Keep out other transactions that lock this key, until this one ends."""
    if db.dialect.name == "postgresql":  # A SQLite transaction keeps all others out already.
        db.execute(_LOCK, {"key": key})


def _is_passing(error: Exception) -> bool:
    """Say whether trying again at once may work: a lost race, or a connection that had died."""
    if isinstance(error, _OUTAGES):
        return (
            error.connection_invalidated or getattr(error.orig, "sqlstate", None) == _LOCK_TIMEOUT
        )
    return isinstance(error, Conflict | IntegrityError)
