"""Running out of time. The next touch or the sweeper settles a deadline, whichever is first."""

from dataclasses import dataclass

from bot.model import Game
from bot.sessions.news import Event, announce
from bot.sessions.request import Request
from bot.sessions.results import store
from bot.sessions.thinking import RETHINK_SECONDS
from bot.sessions.turns import end, forfeit, touch
from bot.storage import Connection, deadlines, games
from bot.storage.deadlines import Shard

SWEEP_SECONDS = 5
SWEEP_LIMIT = 100

_OUTAGE_SECONDS = 4 * SWEEP_SECONDS  # A longer silence means that the bot was away.
_GRACE_SECONDS = 5 * 60  # Time to notice that it is back.


@dataclass(frozen=True)
class RunningLow(Event):
    """The player on turn has little time left."""

    game: Game


@dataclass(frozen=True)
class MoveOwed(Event):
    """The computer's move has not come, as after a restart."""

    game: Game


def settle(db: Connection, request: Request, game: Game) -> Game:
    """Return the game, ended and saved if its time has run out."""
    if not _is_overdue(game, request.now):
        return game
    _refund_downtime(db, request.shard, request.now)
    game = games.find(db, game.id) or game
    if not _is_overdue(game, request.now):
        return game
    return store(db, touch(_run_out(game), request))


def sweep(db: Connection, shard: Shard, now: int) -> list[Game]:
    """Deal with some of the games whose alarm has gone off, and return them."""
    _refund_downtime(db, shard, now)
    return [_ring(db, game, now) for game in deadlines.due(db, shard, now, SWEEP_LIMIT)]


def _ring(db: Connection, game: Game, now: int) -> Game:
    if _is_overdue(game, now):
        return store(db, _run_out(game)._replace(updated_at=now))
    if game.awaits_computer:
        game = store(db, game._replace(alarm_at=now + RETHINK_SECONDS), is_visible=False)
        announce(db, MoveOwed(game))
        return game
    was_extended = game.deadline != game.updated_at + game.turn_seconds
    game = store(db, game._replace(alarm_at=game.deadline), is_visible=was_extended)
    if game.phase == "live":
        announce(db, RunningLow(game))
    return game


def _is_overdue(game: Game, now: int) -> bool:
    return game.deadline is not None and game.deadline <= now


def _run_out(game: Game) -> Game:
    if game.is_challenge:
        return end(game, "lapsed")
    return forfeit(game, game.player_to_move, "timed out")


def _refund_downtime(db: Connection, shard: Shard, now: int) -> None:
    """Nobody could move while the bot was away, so that time must not count."""
    seen_at = deadlines.beat(db, shard, now)
    if seen_at < shard.connected_at or now - seen_at > _OUTAGE_SECONDS:
        deadlines.extend(db, shard, seen_at, now, _GRACE_SECONDS)
