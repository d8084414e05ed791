"""Deadlines hold when the system clock is wrong, or when a player and the sweeper cross."""

import asyncio
from datetime import timedelta

import discord
import pytest

from tests.support.loopback import until
from tests.support.payloads import User

ANN, BOB = User(101), User(102)
HOUR = 60 * 60


async def duel(client):
    await client.fake.mute(ANN, BOB)
    sent = await client.fake.duel(ANN, BOB, client.fake.place(), "A1 B2")
    await client.wait(20)
    return sent.message


async def test_deadlines_pass_after_the_clock_is_set_back(fake, client):
    board = await duel(client)
    fake.skipped -= HOUR
    for _ in range(22):
        await client.sweep()
        fake.skipped += 15
    assert "ran out of time" in board.text


async def test_the_sweeper_goes_on_when_the_clock_is_set_back(client, monkeypatch):
    rounds, sweep, now = [], client.bot.sweeper.sweep, discord.utils.utcnow()
    monkeypatch.setattr("discord.utils.utcnow", lambda: now - timedelta(hours=len(rounds)))
    await until(lambda: not sweep.is_running())
    sweep.change_interval(seconds=0.001)
    sweep.coro = lambda: asyncio.sleep(rounds.append(1) or 0)
    sweep.start()
    await until(lambda: len(rounds) > 3)
    sweep.cancel()


@pytest.mark.parametrize("noticed", [True, False])
async def test_downtime_is_refunded_after_a_fast_clock_was_corrected(fake, client, noticed):
    await client.wait(HOUR)
    board = await duel(client)
    fake.skipped -= HOUR
    if noticed:
        await client.sweep()
    await client.restart(after=600)
    await client.sweep()
    await client.wait(280)
    assert board.free_squares
    await client.wait(21)
    assert "ran out of time" in board.text


async def test_a_move_that_waits_for_the_database_beats_the_sweeper(fake, client, monkeypatch):
    board, publisher = await duel(client), client.bot.responder.publisher
    await client.wait(240)
    perform, waiting, go_on = publisher.perform, asyncio.Event(), asyncio.Event()

    async def slow_for_players(action, *, may_shed=False):
        if may_shed:
            waiting.set()
            await go_on.wait()
        return await perform(action)

    monkeypatch.setattr(publisher, "perform", slow_for_players)
    await client.wait(15)
    tap = asyncio.create_task(fake.tap(ANN, board, "C3"))
    await waiting.wait()
    monkeypatch.setattr("bot.chat.responding.age", lambda _: 30)
    for _ in range(2):
        fake.skipped += 15
        await client.bot.sweeper.sweep()
    go_on.set()
    assert len((await tap).message.marks) == 3


async def test_a_challenge_made_as_the_sweeper_settles_down_still_lapses(fake, client, monkeypatch):
    monkeypatch.setattr("bot.chat.sweeping._WAKEFUL_SECONDS", 0)
    sweeper, place = client.bot.sweeper, fake.place()
    with monkeypatch.context() as meanwhile:
        meanwhile.setattr(sweeper, "count_backlog", lambda: fake.command(ANN, place, "open"))
        await client.sweep()
    await client.wait(301)
    assert "Nobody took up" in place.messages[0].text
