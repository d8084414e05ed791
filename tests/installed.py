"""`python -m tests.installed PATH` plays through an installed `ttt`, far from the checkout."""

import asyncio
import sys
import tempfile
from pathlib import Path

from tests.support.loopback import loopback, until
from tests.support.payloads import User
from tests.support.workers import SITE, Process


async def play(ttt, folder):
    async with loopback() as fake, Process(fake, folder, [ttt], PYTHONPATH=str(SITE)):
        started = await fake.command(User(1), fake.place(), "start", first="me", level="master")
        await fake.tap(User(1), started.message, "A1")
        assert started.message.marks == {"A1": "X", "B2": "O"}
        options = {"variant": "ultimate", "first": "opponent"}  # This needs the weights.
        board = (await fake.command(User(1), fake.place(), "start", **options)).message
        await until(lambda: board.marks)
        assert "Win in" in (await fake.command(User(1), fake.place(), "daily")).notice
        in_german = await fake.command(User(1, locale="de"), fake.place(), "help")
        assert in_german.notice != (await fake.command(User(1), fake.place(), "help")).notice


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(play(sys.argv[1], Path(folder)))
    print(f"{sys.argv[1]} plays.")
