"""Released names that only `bot.compat` still serves do their work, not merely exist."""

from array import array

import discord
import pytest
from bot.chat.admin import Admin
from bot.chat.boards import Boards
from bot.chat.commands import TicTacToe
from bot.chat.responder import Responder
from bot.chat.sweeper import Sweeper
from bot.chat.thinker import Thinker
from bot.chat.wire import arguments

from bot.screens.notices import explain
from bot.screens.screen import Button, Screen, button_id
from bot.sessions.admission import enter, make_room
from bot.sessions.request import Refusal, Refused
from bot.storage.servers import Server
from tests.support.league import duel, request
from tests.support.payloads import User

ANN = User(101, permissions=1 << 5)


async def test_a_bot_put_together_from_the_released_parts_plays(fake, client, database):
    bot, boards = client.bot, Boards(client.bot, database, fake.clock)
    thinker = Thinker(database, boards, fake.clock, bot.spawn)
    responder = Responder(database, boards, bot.gateway_shards, thinker, fake.clock)
    for cog in (TicTacToe(responder), Admin(responder, is_global=True)):
        bot.tree.remove_command(cog.app_command.name)
        await bot.add_cog(cog)
    place = fake.place()
    assert "No game" in (await fake.command(ANN, place, "board")).notice
    await fake.command(ANN, place, "start", first="me")
    assert (await fake.autocomplete(ANN, place, "a")).choices == ["A1", "A2", "A3"]
    assert (await fake.command(ANN, place, "move", square="A1")).message.marks["A1"] == "X"
    assert "2 minutes" in (await fake.command(ANN, place, "ttt-admin clock", minutes=2)).notice

    challenge = (await fake.command(ANN, fake.place(), "open")).message
    await client.wait(301, sweep=False)
    await Sweeper(bot.gateway_shards, database, boards, thinker, fake.clock, bot.spawn).sweep()
    await client.idle()
    assert "Nobody took up" in challenge.text

    screen = Screen("Hello", ((Button(button_id("help"), "Help"),),))
    await bot.get_partial_messageable(place.id).send(**arguments(screen))
    assert place.messages[-1].buttons[0]["custom_id"] == "ttt:help"
    assert isinstance(arguments(screen)["view"], discord.ui.View)


def test_make_room_refuses_or_resigns(db):
    game, asking = duel(db, 101, 102, "A1 B2", channel_id=1), request(101)
    room = (db, asking, Server(7), enter(db, asking), {101}, None)
    with pytest.raises(Refused):
        make_room(*room)
    slot, [ended] = make_room(*room, resigning=game.id)
    assert (slot, ended.ending) == (0, "resigned")
    assert "Other bots" in explain(Refusal("a bot")).text


def test_a_name_that_never_existed_is_still_missing():
    with pytest.raises(ImportError):
        from bot.chat.boards import Chairs  # noqa: F401
    with pytest.raises(ImportError):
        import bot.chat.chairs  # noqa: F401


def test_the_released_way_into_the_search_still_searches():
    from bot.computer import bitboards, compiling, mcts, playouts

    start, dice = bitboards.replay((40,)), array("q", [1])
    tree, room = array("i", [0] * 10_000), (start[:], start[:], array("q", [0] * mcts.LONGEST_PATH))
    for grow in (mcts.grow, compiling.fastest_kernel()):
        grow(tree, start, *room, dice, 10)
    assert mcts.simulations_run(tree) == 20
    assert len(mcts.children(tree, mcts.ROOT)) == 8
    assert playouts.play_out(start, 0, dice) in {playouts.LOSS, playouts.DRAW, playouts.WIN}
