"""Whole games through the real actions, without Discord, for tests that need many."""

import re
from itertools import count

from bot.sessions import challenges, playing, starting
from bot.sessions.request import Request, Setup
from bot.storage import games
from bot.storage.deadlines import Shard
from bot.storage.schema import metadata
from tests.support.seen import squares

SERVER = 7 << 22
HOST_WINS = "A1 A2 B1 B2 C1"
DRAW = "A1 B1 C1 B2 A2 C2 B3 A3 C3"

_ids = count(10**6)


def request(user_id, channel_id=1, now=1000, guild_id=SERVER):
    return Request(next(_ids), user_id, channel_id, guild_id, True, now, Shard())


def duel(db, host, guest, played=HOST_WINS, variant="classic", channel_id=None, **where):
    """The host moves first. The game is left as it stands after these moves."""
    where["channel_id"] = channel_id or next(_ids)
    setup = Setup(variant, first="me", opponent_id=guest)
    game = starting.start(db, request(host, **where), setup, goes_ahead=True).game
    game = challenges.accept(db, request(guest, **where), game.id).game
    for turn, square in enumerate(squares(played)):
        tap = request((host, guest)[turn % 2], **where)
        game = playing.tap(db, tap, game.id, turn, square, 0).game
    assert games.get(db, game.id) == game  # All that the actions changed was saved.
    return game


def everything(db):
    """Every stored value, as text."""
    return "\n".join(str(row) for t in metadata.sorted_tables for row in db.execute(t.select()))


def stored_numbers(db):
    return set(map(int, re.findall(r"\d+", everything(db))))
