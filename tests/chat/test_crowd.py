"""A whole channel against the computer."""

import asyncio
import re
from collections import Counter
from itertools import chain

import pytest

from bot.computer.player import judge_moves
from bot.game import classic
from bot.sessions import crowds
from bot.sessions.request import Refused
from bot.storage.gatherings import Crowd, find
from tests.support.gatherings import people, press, public_answer, tally
from tests.support.league import request, stored_numbers
from tests.support.loopback import until
from tests.support.payloads import User
from tests.support.seen import NAMES
from tests.support.workers import Client, Process

ANN, BOB, CY, DI = people(4)
BOSS = User(100, permissions=1 << 5)
MINUTE = 60


async def open_crowd(client, kind="server", place=None, **options):
    options = {"seconds": MINUTE, "level": "master"} | options
    sent = await client.fake.command(ANN, place or client.fake.place(kind), "crowd", **options)
    await client.idle()
    return sent.message


async def decide(client, board, votes):
    """Have some people vote, and let the vote close."""
    for user, square in votes.items():
        await press(client, user, board, square)
    await client.wait(MINUTE + 2)


def crosses(board):
    return {name for name, mark in board.marks.items() if mark == "X"}


async def test_its_board_says_what_is_going_on_and_shows_the_tally(fake, client):
    board = (await fake.command(ANN, fake.place(), "crowd")).message
    assert "Tap a square to vote" in board.text
    assert "15 seconds" in board.text
    lines = board.text.count("\n")
    for user, square in ((ANN, "A1"), (BOB, "B2"), (CY, "B2"), (ANN, "C3"), (ANN, "C3")):
        assert not (await fake.tap(user, board, square)).notice
    assert list(tally(board).items()) == [("B2", 2), ("C3", 1)]
    assert f"{ANN.mention} C3" in board.text
    assert "The vote closes <t:" in board.text
    assert (board.marks, board.text.count("\n")) == ({}, lines)


async def test_a_vote_closes_by_itself_and_the_first_to_reach_the_count_wins_a_tie(fake, client):
    board = await open_crowd(client)
    await client.wait(5 * MINUTE)  # The countdown begins with the first vote.
    for user, square in ((ANN, "A1"), (BOB, "C3"), (CY, "C3"), (DI, "A1"), (BOB, "C3")):
        await press(client, user, board, square)
    await client.wait(MINUTE + 1, sweep=False)
    await until(lambda: board.marks)
    assert (board.marks, tally(board)) == ({"C3": "X", "B2": "O"}, {})


async def test_the_end_names_the_best_voters_and_counts_in_no_stats(fake, client):
    board = await open_crowd(client)
    await decide(client, board, {ANN: "A1", BOB: "A1", CY: "A1"})
    await decide(client, board, {ANN: "B1", BOB: "B1", CY: "B1"})
    await decide(client, board, {ANN: "C3", BOB: "C3", CY: "A3"})  # Only A3 blocks.
    assert "**O wins.**" in board.text
    assert re.findall(r"<@(\d+)> \((\d)", board.text) == [
        (str(user.id), count) for user, count in ((CY, "3"), (ANN, "2"), (BOB, "2"))
    ]
    assert "no results" in (await fake.command(ANN, board.place, "stats")).notice
    again = public_answer(await press(client, DI, board, "Play again"))
    assert "master" in again.text
    assert "1 minute" in again.text


async def test_a_forced_move_needs_no_vote(fake, client):
    board = await open_crowd(client)
    for _ in range(4):
        by_mark = [[NAMES.index(n) for n in NAMES if board.marks.get(n) == mark] for mark in "XO"]
        moves = tuple(chain(*zip(*by_mark, strict=True)))
        await decide(client, board, {ANN: NAMES[next(iter(judge_moves(classic, moves)))]})
    assert len(board.marks) == 9
    assert "It's a draw" in board.text


async def test_300_votes_are_each_counted_once_for_few_extra_requests(fake, client):
    board, voters = await open_crowd(client, seconds=600), people(300)
    choices = {user: NAMES[user.id % 7] for user in voters}
    changes = dict.fromkeys(voters[::5], "C3")
    pad, before = board.pad, len(fake.requests)
    for votes in (choices, changes):
        pressing = (fake.press(user, board, pad[name]["custom_id"]) for user, name in votes.items())
        assert not any(sent.notice for sent in await asyncio.gather(*pressing))
    await client.wait(2)
    assert tally(board) == Counter((choices | changes).values())
    extra = [line for line in fake.requests[before:] if not line.endswith("callback")]
    assert len(extra) <= 30


async def test_an_answer_that_lands_late_does_not_leave_an_old_tally(fake, client):
    board = await open_crowd(client)
    slow = fake.fail("callback", hold=asyncio.Event())
    first = asyncio.create_task(fake.tap(ANN, board, "A1"))
    await slow.struck.wait()
    await fake.tap(BOB, board, "A1")
    slow.hold.set()
    await first
    await client.wait(2)
    assert tally(board) == {"A1": 2}


@pytest.mark.parametrize("sweep", [False, True])
async def test_a_vote_that_comes_as_the_ballot_closes_never_counts_for_the_next(
    fake, client, sweep
):
    board = await open_crowd(client)
    late = board.pad["C3"]["custom_id"]
    await press(client, ANN, board, "A1")
    await client.wait(MINUTE + 1, sweep=sweep)
    sent = await fake.press(BOB, board, late)
    await client.wait(2)
    assert "had closed" in sent.notice
    assert (crosses(board), tally(board)) == ({"A1"}, {})


def test_a_typed_vote_that_was_on_its_way_never_counts_for_the_next(db):
    crowd = crowds.start(db, request(ANN.id), "master", None, 5).crowd
    crowds.vote_by_name(db, request(ANN.id), crowd.id, "A1")
    on_its_way = request(BOB.id, now=1005)
    crowds.store_answer(db, crowds.look(db, crowd.id, 1006, 0).crowd, (), 4, 1006)
    with pytest.raises(Refused, match="vote closed"):
        crowds.vote_by_name(db, on_its_way, crowd.id, "C3")
    assert crowds.vote_by_name(db, request(BOB.id, now=1007), crowd.id, "C3").votes


async def test_typing_a_move_is_a_vote_for_those_with_no_game(fake, client):
    board = await open_crowd(client)
    own = (await fake.command(BOB, board.place, "start", first="me")).message
    assert (await fake.autocomplete(ANN, board.place, "b")).choices == ["B1", "B2", "B3"]
    assert (
        "vote is for **B2**" in (await fake.command(ANN, board.place, "move", square="b2")).notice
    )
    assert "can't be played" in (await fake.command(CY, board.place, "move", square="Z9")).notice
    await fake.command(BOB, board.place, "move", square="A1")
    await client.wait(2)
    assert tally(board) == {"B2": 1}
    assert fake.board_of(own).marks["A1"] == "X"


async def test_a_channel_has_one_crowd_whose_board_anybody_brings_down(fake, client):
    board = await open_crowd(client)
    await press(client, ANN, board, "A1")
    refusal = (await fake.command(BOB, board.place, "crowd")).private_reply
    second = public_answer(await press(client, BOB, refusal, "Show the board"))
    third = public_answer(await press(client, CY, second, "Repost"))
    assert "A crowd is playing" in (await fake.command(CY, board.place, "board")).notice
    assert fake.history(board.place) == [third]
    assert tally(second) == tally(third) == {"A1": 1}


async def test_a_small_board_is_chosen_for_oneself_alone(fake, client):
    board = await open_crowd(client, variant="ultimate", level="easy")
    faces = board.faces
    sent = await press(client, ANN, board, "B2")
    assert board.faces == faces != sent.private_reply.faces
    assert "vote is for **D4**" in (await press(client, ANN, sent.private_reply, "A1")).notice
    await client.wait(MINUTE + 2)
    assert sorted(board.marks.values()) == ["O", "X"]
    assert board.marks["D4"] == "X"


async def test_a_vote_can_be_cast_in_words(fake, client):
    board = await open_crowd(client)
    words = (await press(client, ANN, board, "Describe")).private_reply
    await press(client, ANN, words, "B2")
    assert words.text.startswith("Your vote is for **B2**.")
    await client.wait(MINUTE + 2)
    await press(client, ANN, words, "Refresh")
    assert "B2 X" in words.text


async def test_a_crowd_without_votes_ends_quietly_and_blocks_nothing(fake, client):
    board = await open_crowd(client)
    await client.wait(10 * MINUTE - 30)
    assert board.free_squares
    await client.wait(31)
    assert "Nobody voted" in board.text
    assert (fake.history(board.place), fake.pings(board.place)) == ([board], [])
    assert (await open_crowd(client, place=board.place)).free_squares


async def test_the_starter_or_an_admin_ends_it(fake, client):
    board = await open_crowd(client)
    assert "Only whoever started" in (await press(client, BOB, board, "End")).notice
    asked = (await press(client, ANN, board, "End")).private_reply
    await press(client, ANN, asked, "End")
    second = await open_crowd(client, place=board.place)
    await fake.command(BOSS, board.place, "ttt-admin end")
    await client.wait(2)
    assert "**Stopped.**" in board.text
    assert "**Stopped.**" in second.text


async def test_the_admins_rules_and_looks_apply(fake, client):
    place, emoji = fake.place(), 10**18
    await fake.command(BOSS, place, "ttt-admin cooldown", seconds=600)
    await fake.command(BOSS, place, "ttt-admin emojis", x=f"<:cat:{emoji}>", o="🐶")
    await client.idle()
    board = await open_crowd(client, place=place)
    assert "pause between games" in (await fake.command(ANN, fake.place(), "crowd")).notice
    await decide(client, board, {ANN: "A1"})
    assert "cat" in board.faces
    fake.deleted.add(emoji)
    await decide(client, board, {ANN: "B1"})
    assert board.faces.count("❎") == 2

    fake.roles.add(71)
    await fake.pick(BOSS, (await fake.command(BOSS, place, "ttt-admin roles")).message, 71)
    assert "roles" in (await press(client, BOB, board, "A3")).notice
    assert not tally(board)


async def test_erasing_takes_a_vote_back(fake, client, database):
    board = await open_crowd(client)
    await press(client, ANN, board, "A1")
    await press(
        client, ANN, (await fake.command(ANN, board.place, "forget")).message, "Erase my data"
    )
    assert ANN.id not in await database.run(stored_numbers)
    await client.wait(MINUTE + 2)
    assert (board.marks, tally(board)) == ({}, {})


@pytest.mark.parametrize("button", ["C3", "Help", "Describe", "End"])
async def test_with_every_token_expired_the_next_press_closes_the_vote(fake, client, button):
    board = await open_crowd(client, "group DM")
    await press(client, ANN, board, "A1")
    await client.restart(after=16 * MINUTE)
    await press(client, BOB, board, button)
    assert (board.marks, tally(board)) == ({"A1": "X", "B2": "O"}, {})


async def test_a_vote_that_cannot_reach_the_board_posts_it_anew(fake, client):
    board = await open_crowd(client, "group DM")
    await client.restart()
    await fake.command(ANN, board.place, "move", square="A1")
    await client.wait(2)
    await client.wait(MINUTE)
    assert [crosses(each) for each in fake.history(board.place)] == [set(), {"A1"}]


async def test_time_that_the_bot_was_away_is_not_idle_time(fake, client):
    board = await open_crowd(client)
    await client.restart(after=11 * MINUTE)
    await client.sweep()
    await decide(client, board, {ANN: "A1"})
    assert crosses(board) == {"A1"}


@pytest.mark.parametrize("variant", ["classic", "ultimate"])
async def test_the_game_goes_on_while_its_board_cannot_be_edited(fake, client, database, variant):
    board = await open_crowd(client, variant=variant, level="easy")
    crowd_id = int(board.button("End")["custom_id"].rpartition(":")[2])
    fake.fail("PATCH", 429, times=10**6, retry_after=30)
    await fake.command(ANN, board.place, "move", square="A1")
    await client.wait(MINUTE + 2)
    assert len((await database.run(lambda db: find(db, Crowd, crowd_id))).moves) == 2


async def test_two_workers_count_each_vote_once_and_play_one_move(fake, client, database):
    async with Client(fake, database) as second:
        board = await open_crowd(client)
        await asyncio.gather(*(fake.tap(user, board, "A1") for user in people(10)))
        await second.idle()
        await client.wait(2, sweep=False)
        await asyncio.gather(client.sweep(), second.sweep())
        assert tally(board) == {"A1": 10}
        await client.wait(MINUTE, sweep=False)
        await asyncio.gather(client.sweep(), second.sweep())
    assert (fake.history(board.place), board.marks) == ([board], {"A1": "X", "B2": "O"})


async def test_a_killed_worker_loses_no_vote(fake, tmp_path, database_url, database):
    async with Process(fake, tmp_path, DATABASE_URL=database_url) as worker:
        board = (await fake.command(ANN, fake.place(), "crowd", seconds=600)).message
        for user, square in ((ANN, "A1"), (BOB, "C3"), (CY, "C3")):
            await fake.tap(user, board, square)
        await worker.kill()
    await until(lambda: not fake.sockets)
    fake.skipped += 60 * MINUTE
    async with Client(fake, database) as client:
        await client.sweep()
    assert crosses(board) == {"C3"}
    assert board.free_squares


async def test_the_lobby_starts_one(fake, client):
    lobby = (await fake.command(ANN, fake.place("group DM"), "lobby")).message
    more = (await fake.tap(BOB, lobby, "More")).message
    board = public_answer(await fake.choose(BOB, more, "Play the computer as a crowd"))
    assert len(board.free_squares) == 9
