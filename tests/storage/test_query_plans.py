"""No query may read more as games pile up. SQLite counts its steps, so nothing here is timed."""

import pytest

from bot.sessions import clocks, playing, results, showing, standings, starting
from bot.sessions.forgetting import forget
from bot.sessions.request import Refused, Request, Setup
from bot.storage import deadlines, redraws
from bot.storage.connect import connect
from bot.storage.deadlines import Shard
from bot.storage.schema import games
from tests.support import league


def request(number, now=1000):
    return Request(number, 101, number, 7, True, now, Shard())


def steps_beside(folder, others):
    engine = connect(f"sqlite:///{folder}/{others}.db")
    with engine.begin() as db:
        clocks.due(db, Shard(), 1000)
        duel = starting.start(db, request(1), Setup(opponent_id=102)).game._replace(pinged_at=1)
        live = [duel._replace(id=n, channel_id=n, slot=0) for n in range(10, 10 + others)]
        ended = [
            game._replace(id=-game.id, ending="played", alarm_at=None, counted=True)
            for game in live
        ]
        db.execute(games.insert(), [game._asdict() for game in live + ended])

        steps = []
        db.connection.set_progress_handler(lambda: steps.append(1), 1)
        assert clocks.due(db, Shard(), 1005) == []
        assert deadlines.any_running(db, Shard())
        showing.check_boards(db, Shard(), 1005, lambda *_: True, 1)
        redraws.note(db, {10: 0, 11: 0}, redraw_at=None)
        starting.start(db, request(2), Setup(opponent_id=102))
        starting.start(db, request(3), Setup(first="me"))
        playing.type_move(db, request(3)._replace(id=4), "A1")
        with pytest.raises(Refused):
            playing.resign(db, request(5))
        league.duel(db, 201, 202)
        assert results.count_backlog(db) == 0
        standings.stats(db, request(6), 101)
        forget(db, 201, 1000)
    engine.dispose()
    return len(steps)


def test_sweeps_and_moves_cost_the_same_however_many_games_there_are(tmp_path):
    assert steps_beside(tmp_path, 2000) <= steps_beside(tmp_path, 10) * 1.05
