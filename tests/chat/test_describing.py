"""A whole game by screen reader."""

import pytest

from bot.game import VARIANTS
from tests.support.payloads import User

ANN, BOB = User(101), User(102)


@pytest.fixture
def postgres():
    """No text depends on the database."""


async def test_the_position_is_given_in_words_with_the_moves_by_name(fake, client):
    board = (await fake.command(ANN, fake.place(), "start", first="me", level="master")).message
    words = (await fake.tap(ANN, board, "Describe")).private_reply
    await fake.tap(ANN, words, "A1")
    await client.idle()
    assert "A1 X, B1 free, C1 free.\nA2 free, B2 O, C2 free." in words.text
    assert "```" not in words.text
    assert words.labels == [*board.free_squares, "Refresh"]
    assert (await fake.tap(BOB, board, "Describe")).private_reply.labels == ["Refresh"]


@pytest.mark.parametrize("variant", VARIANTS)
async def test_a_whole_game_can_be_played_in_words(fake, client, variant):
    options = {"opponent": ANN, "variant": variant}
    board = (await fake.command(ANN, fake.place("group DM"), "start", **options)).message
    words = (await fake.tap(ANN, board, "Describe")).private_reply
    assert len(words.options) == (81 if variant == "ultimate" else 0)
    while "Play again" not in words.labels:
        if words.options:
            await fake.choose(ANN, words, next(iter(words.options)))
        else:
            await fake.tap(ANN, words, words.labels[0])
        await client.wait(1, sweep=False)
    assert (fake.history(board.place), board.labels[0]) == ([board], "Play again")


async def test_a_move_in_words_posts_a_board_that_it_cannot_edit(fake, client):
    board = (await fake.command(ANN, fake.place("group DM"), "start", first="me")).message
    words = (await fake.tap(ANN, board, "Describe")).private_reply
    await client.restart()
    await fake.tap(ANN, words, "A1")
    await client.idle()
    assert fake.board_of(board).marks["A1"] == "X"
