"""Repeats a method at intervals. discord.py's loops stall when the system clock is set back."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any


class Rounds:
    """Call it to run one round, or `start` it to run one after another."""

    def __init__(self, seconds: float, coro: Callable[..., Awaitable[None]]) -> None:
        self.seconds, self.coro = seconds, coro
        self._task: asyncio.Task[None] | None = None

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type) -> "Rounds":
        """Give each instance rounds of its own."""
        if instance is None:
            return self
        own = vars(instance)[self._name] = Rounds(self.seconds, partial(self.coro, instance))
        return own

    async def __call__(self) -> None:
        """Run one round."""
        await self.coro()

    def start(self) -> None:
        """Run a round now, and another some seconds after each has ended."""
        self._task = asyncio.create_task(self._repeat())

    def cancel(self) -> None:
        """Stop."""
        if self._task:
            self._task.cancel()

    async def _repeat(self) -> None:
        while True:
            await self()
            await asyncio.sleep(self.seconds)


def every(seconds: float) -> Callable[[Callable[[Any], Awaitable[None]]], Rounds]:
    """Turn a method, which must not raise, into `Rounds`."""
    return partial(Rounds, seconds)
