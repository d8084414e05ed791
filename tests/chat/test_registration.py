"""Registering the slash commands at a start."""

import pytest

from bot.config import SetupError
from tests.support.payloads import User
from tests.support.workers import Client


async def test_the_commands_are_registered_for_every_context(fake, client):
    ttt = fake.commands[None][0]
    assert (ttt["integration_types"], ttt["contexts"]) == ([0, 1], [0, 1, 2])


async def test_an_install_type_that_is_off_is_left_out_and_explained(fake, database, capsys):
    del fake.application["integration_types_config"]["1"]
    async with Client(fake, database):
        assert fake.commands[None][0]["integration_types"] == [0]
    assert "tick User Install" in capsys.readouterr().out


async def test_a_development_server_gets_the_commands_to_itself(fake, database):
    async with Client(fake, database, dev_guild_id=7):
        assert list(fake.commands) == [7]


async def test_an_app_whose_interactions_go_elsewhere_is_explained(fake, database):
    fake.application["interactions_endpoint_url"] = "http://127.0.0.1/"
    with pytest.raises(SetupError, match="Interactions Endpoint URL"):
        await Client(fake, database).start()


async def test_a_failed_registration_does_not_stop_the_bot(fake, database):
    fake.fail("PUT", 403, code=50001)
    async with Client(fake, database):
        started = await fake.command(User(101), fake.place(), "start", first="me", level="master")
        assert started.message.free_squares
