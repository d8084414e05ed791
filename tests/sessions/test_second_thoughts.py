"""What comes after something else has happened must not undo it."""

from bot.sessions import playing, starting
from bot.sessions.forgetting import forget
from bot.sessions.request import Setup
from bot.sessions.thinking import store_answer
from tests.support.league import request

ANN, BOB = 101, 102


def test_the_computers_answer_is_dropped_once_the_game_has_moved_on(db):
    game = starting.start(db, request(ANN), Setup("ultimate", first="opponent")).game
    answered = store_answer(db, game.id, (), 40, 1000)
    assert store_answer(db, game.id, (), 0, 1000) == answered  # From a second worker.

    game = playing.type_move(db, request(ANN), "D4").game
    resigned = playing.resign(db, request(ANN)).game
    assert store_answer(db, game.id, game.moves, 0, 1000) == resigned


def test_being_forgotten_does_not_allow_another_ping(db):
    assert starting.start(db, request(ANN), Setup(opponent_id=BOB)).game.pinged_at
    forget(db, ANN, 1000)
    assert not starting.start(db, request(ANN), Setup(opponent_id=BOB)).game.pinged_at
