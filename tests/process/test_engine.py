"""The search process, beside the real worker."""

import os
import re
import signal

import pytest

from tests.support.loopback import until
from tests.support.payloads import User
from tests.support.workers import Process, is_running

ANN = User(101)


def engines(worker):
    return list(map(int, re.findall(r"engine as process (\d+)", worker.output)))


async def move_while_the_engine_is_stuck(fake, worker, kind="server"):
    options = {"variant": "ultimate", "first": "me", "level": "medium"}
    board = (await fake.command(ANN, fake.place(kind), "start", **options)).message
    await until(lambda: engines(worker))
    os.kill(engines(worker)[0], signal.SIGSTOP)
    await fake.tap(ANN, board, "B2")
    await fake.tap(ANN, board, "A1")
    assert (board.marks, board.free_squares) == ({"D4": "X"}, [])
    assert "thinking" in board.text
    return board


async def test_the_computer_moves_although_the_engine_died(fake, tmp_path):
    async with Process(fake, tmp_path) as worker:
        for variant in ("classic", "misere"):
            board = (await fake.command(ANN, fake.place(), "start", variant=variant)).message
            await until(lambda board=board: board.free_squares)
        assert not engines(worker)
        board = await move_while_the_engine_is_stuck(fake, worker, "group DM")
        assert "thinking" in (await fake.command(ANN, board.place, "move", square="A1")).notice
        os.kill(engines(worker)[0], signal.SIGKILL)
        await until(lambda: board.free_squares)
        assert len(board.marks) == 2
    await until(lambda: not any(map(is_running, engines(worker))))


@pytest.mark.parametrize("kind", ["server", "group DM"])
async def test_the_computer_moves_although_the_bot_died_while_it_thought(fake, tmp_path, kind):
    async with Process(fake, tmp_path) as worker:
        board = await move_while_the_engine_is_stuck(fake, worker, kind)
        await worker.kill()
        os.kill(engines(worker)[0], signal.SIGCONT)
        await worker.start()
        if kind == "group DM":  # The bot cannot edit there unasked.
            board = (await fake.tap(ANN, board, "Repost")).message
        await until(lambda: board.free_squares)
        assert len(board.marks) == 2


async def test_an_undo_while_the_computer_thinks_leaves_its_move_unplayed(fake, tmp_path):
    async with Process(fake, tmp_path) as worker:
        board = await move_while_the_engine_is_stuck(fake, worker)
        await fake.tap(ANN, board, "Undo")
        os.kill(engines(worker)[0], signal.SIGCONT)
        hint = await fake.tap(ANN, board, "Hint")  # The engine answers in order.
        await until(lambda: "estimate" in hint.notice)
        board = (await fake.tap(ANN, board, "Repost")).message
        assert (board.marks, len(board.free_squares)) == ({}, 9)
