"""Does the computer's slow thinking away from the bot. As a program, it is the search process."""

import asyncio
import logging
import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Timer
from typing import Any, TypeVar

from bot.computer import player
from bot.game import VARIANTS

log = logging.getLogger(__name__)

T = TypeVar("T")

# The longest that a move may take here, queueing included. With the requests to Discord before
# and after it, the player then sees the move within a second and a half.
_MOVE_SECONDS = 0.9
_HUNG_SECONDS = 10
_LOST = (OSError, EOFError, pickle.UnpicklingError)


class Engine:
    """Solves in a thread, and searches in one process that starts at first need.

    Searches run one at a time and share the time there is, so under load each thinks less.
    """

    def __init__(self) -> None:
        self._solver = ThreadPoolExecutor(1, "solver")
        self._messenger = ThreadPoolExecutor(1, "engine")
        self._process: subprocess.Popen[bytes] | None = None
        self._waiting = 0

    async def ask(
        self, function: Callable[..., T], variant: str, *arguments: object, least: float = 0.005
    ) -> T:
        """Call a function of `player` on a variant. A search may take at `least` so long."""
        loop, rules = asyncio.get_running_loop(), VARIANTS[variant]
        if player.is_exact(rules):
            return await loop.run_in_executor(self._solver, function, rules, *arguments)
        job = partial(self._search, (function, variant, arguments), time.monotonic(), least)
        self._waiting += 1
        try:
            result: T = await loop.run_in_executor(self._messenger, job)
        finally:
            self._waiting -= 1
        return result

    def close(self) -> None:
        """Drop what is waiting, and end the process."""
        self._solver.shutdown(wait=False, cancel_futures=True)
        self._messenger.shutdown(cancel_futures=True)
        self._end_process()

    def _search(self, question: tuple[object, ...], asked_at: float, least: float) -> Any:
        try:
            return self._exchange(question, asked_at, least)
        except _LOST as error:
            log.warning("the engine was lost and is started again: %r", error)
            self._end_process()
            return self._exchange(question, asked_at, least)

    def _exchange(self, question: tuple[object, ...], asked_at: float, least: float) -> Any:
        process = self._process = self._process or _start_process()
        assert process.stdin
        assert process.stdout
        share = (asked_at + _MOVE_SECONDS - time.monotonic()) / max(1, self._waiting)
        seconds = min(player.THINKING_SECONDS, max(least, share))
        watchdog = Timer(_HUNG_SECONDS, process.kill)
        watchdog.start()
        try:
            process.stdin.write(pickle.dumps((*question, seconds)))
            process.stdin.flush()
            return pickle.load(process.stdout)
        finally:
            watchdog.cancel()

    def _end_process(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()


def _start_process() -> subprocess.Popen[bytes]:
    process = subprocess.Popen(
        [sys.executable, "-m", "bot.engine"],
        cwd=Path(__file__).parents[1],  # So that no other package called bot is found first.
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )
    log.info("started the engine as process %d", process.pid)
    return process


def _serve() -> None:
    """Answer questions until the bot goes away, however it goes."""
    for number in (signal.SIGINT, signal.SIGTERM):  # Hosts signal all, but the bot may need more.
        signal.signal(number, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)  # On a small host, answering Discord comes first.
    with suppress(*_LOST):
        while True:
            function, variant, arguments, seconds = pickle.load(sys.stdin.buffer)
            player.prepare(VARIANTS[variant])
            result = function(VARIANTS[variant], *arguments, seconds=seconds)
            sys.stdout.buffer.write(pickle.dumps(result))
            sys.stdout.buffer.flush()
    os._exit(0)  # Without waiting for the compiler.


if __name__ == "__main__":
    _serve()
