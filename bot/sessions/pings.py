"""Who in a duel has news that they may not have seen, and when they are pinged about it.

A player with news is owed a ping, which is due once they have been quiet for two minutes. Acting
first cancels it. One that is due at once goes out with the answer to the opponent's interaction.
Any other is left to the sweeper.
"""

from dataclasses import dataclass
from typing import Any

from bot.model import FORGOTTEN, Game
from bot.sessions.news import Event
from bot.sessions.request import Request
from bot.sessions.turns import QUIET_SECONDS, clock_alarm
from bot.storage import Connection, mutes

_ANSWER_SECONDS = 15  # The sweeper leaves this long for an answer to deliver the ping.


@dataclass(frozen=True)
class PingDue(Event):
    """A player is to be pinged with the board."""

    game: Game
    user_id: int


def allow_pings(db: Connection, request: Request, *, allow: bool) -> None:
    """Turn pings to oneself on or off, everywhere."""
    mutes.save(db, request.user_id, is_muted=not allow)


def wants_pings(db: Connection, user_id: int) -> bool:
    """Say whether a player may be pinged."""
    return user_id != FORGOTTEN and not mutes.has(db, user_id)


def news_from(db: Connection, game: Game, user_id: int, now: int) -> dict[str, Any]:
    """Return the changes by which a player has been seen, and their opponent is owed a ping."""
    if not game.is_duel:
        return {}
    other = int(user_id == game.host_id)
    last_seen = _seen_at(game)[other]
    if now >= last_seen + QUIET_SECONDS:
        is_owed = wants_pings(db, game.opponent_of(user_id))
    else:  # Somebody who was playing a moment ago has seen the result, and has nothing to do.
        is_owed = not game.ending or game.rematch_by is not None
    return {"seen_at": (now, last_seen) if other else (last_seen, now), "owed": (other,) * is_owed}


def announce_beginning(db: Connection, game: Game, user_id: int, now: int) -> Game:
    """Owe the opponent a ping for a duel that a player has just begun, and whoever moves first."""
    game = game._replace(**news_from(db, game, user_id, now))
    if game.is_duel and game.player_to_move == user_id:
        return game._replace(owed=(*game.owed, int(user_id != game.host_id)))
    return game


def due(game: Game, now: int) -> int | None:
    """Return the player whose ping is due, if there is one."""
    for seat in game.owed:
        if now >= _seen_at(game)[seat] + QUIET_SECONDS:
            return (game.host_id, game.guest_id)[seat]
    return None


def due_with_answer(game: Game, interaction_id: int) -> int | None:
    """Return the player whom the answer to this interaction must ping, if there is one."""
    is_its_doing = game.owed and game.interaction_id == interaction_id
    return due(game, last_news_at(game)) if is_its_doing else None


def deliver(game: Game, user_id: int, now: int) -> Game:
    """Note that a player has had their ping. The next one waits for another quiet time."""
    seat, (host_at, guest_at) = int(user_id != game.host_id), _seen_at(game)
    if seat not in game.owed:
        return game
    return game._replace(
        seen_at=(host_at, now) if seat else (now, guest_at),
        owed=tuple(each for each in game.owed if each != seat),
        alarm_at=game.rematch_until or clock_alarm(game, game.deadline, now),
    )


def alarm(game: Game) -> int | None:
    """Return the game's alarm, brought forward to any ping that it owes."""
    if not game.owed:
        return game.alarm_at
    quiet_at = min([_seen_at(game)[seat] for seat in game.owed]) + QUIET_SECONDS
    ping_at = max(quiet_at, last_news_at(game) + _ANSWER_SECONDS)
    return min(ping_at, game.alarm_at or ping_at)


def last_news_at(game: Game) -> int:
    """Return when anything last happened. An offer of a draw leaves `updated_at` alone."""
    return max((game.updated_at, *game.seen_at))


def _seen_at(game: Game) -> tuple[int, ...]:
    return game.seen_at or (game.updated_at, game.updated_at)
