"""The daily puzzle: one attempt for each person and day, their streak, and sharing it."""

from itertools import count
from typing import NamedTuple

from bot.game.rules import Square
from bot.puzzles.attempt import Attempt, replay, try_move
from bot.puzzles.collection import daily_puzzle, day_at
from bot.sessions.admission import require_welcome
from bot.sessions.request import Refused, Request
from bot.storage import Connection, attempts, servers
from bot.storage.database import lock


class Daily(NamedTuple):
    """Somebody's attempt at a day's puzzle. Only one that is over has its streaks."""

    day: int
    attempt: Attempt
    streak: int = 0  # The days solved in a row, up to the latest attempt that is over.
    best_streak: int = 0
    other_day: int | None = None  # Today, or else yesterday if its attempt is still open.


class Shared(NamedTuple):
    """What a shared line says."""

    daily: Daily
    solvers: int  # In this server or chat.
    language: str


def open_today(db: Connection, request: Request) -> Daily:
    """Begin or resume today's attempt."""
    lock(db, request.user_id)
    day = day_at(request.now)
    if not (attempt := _find(db, request, day)):
        attempt = Attempt(daily_puzzle(day))
        attempts.save(db, request.user_id, day, (), is_solved=False)
    return _describe(db, request, day, attempt)


def play(db: Connection, request: Request, day: int, step: int, square: Square | None) -> Daily:
    """Try a square that was pressed at some step, unless the attempt has moved on since."""
    lock(db, request.user_id)
    attempt = _recent(db, request, day)
    if square is not None and step == attempt.step:
        attempt = press(attempt, square)
        attempts.save(db, request.user_id, day, attempt.tried, is_solved=attempt.is_solved)
    return _describe(db, request, day, attempt)


def press(attempt: Attempt, square: Square) -> Attempt:
    """Try a square in any puzzle, or refuse one that cannot be played."""
    if not attempt.is_over and square not in attempt.puzzle.rules.legal_moves(attempt.moves):
        raise Refused("taken in the puzzle")
    return try_move(attempt, square)


def share(db: Connection, request: Request, day: int) -> Shared:
    """Claim the user's one line about a finished attempt in this channel."""
    lock(db, request.user_id)
    if not (attempt := _recent(db, request, day)).is_over:
        raise Refused("unknown button")
    server = servers.load(db, request.guild_id)
    require_welcome(request, server)
    daily = _describe(db, request, day, attempt)
    if not attempts.claim_share(db, request.user_id, day, request.channel_id, request.id):
        raise Refused("already shared")
    solvers = attempts.count_solvers(db, day, request.scope_id)
    return Shared(daily, solvers, server.language or request.language)


def unshare(db: Connection, request: Request) -> None:
    """Give back the claim to a line that nobody else was shown."""
    attempts.release_share(db, request.user_id, request.id)


def _find(db: Connection, request: Request, day: int) -> Attempt | None:
    tried = attempts.find(db, request.user_id, day)
    return None if tried is None else replay(daily_puzzle(day), tried)


def _recent(db: Connection, request: Request, day: int) -> Attempt:
    """Return the user's attempt of today or yesterday, or refuse."""
    if day < day_at(request.now) - 1 or not (attempt := _find(db, request, day)):
        raise Refused("puzzle closed")
    return attempt


def _describe(db: Connection, request: Request, day: int, attempt: Attempt) -> Daily:
    """Add what the screen says about an attempt. One that is over counts where it is shown."""
    today, other_day = day_at(request.now), None
    if day < today:
        other_day = today
    elif (yesterdays := _find(db, request, day - 1)) and not yesterdays.is_over:
        other_day = day - 1
    if not attempt.is_over:
        return Daily(day, attempt, other_day=other_day)
    attempts.add_finisher(db, request.user_id, day, request.channel_id, request.scope_id)
    solved = attempts.solved_days(db, request.user_id)
    best = max((_streak(solved, last) for last in solved if last + 1 not in solved), default=0)
    todays = attempt if day == today else _find(db, request, today)
    latest = today if todays and todays.is_over else day
    return Daily(day, attempt, _streak(solved, latest), best, other_day)


def _streak(solved: set[int], day: int) -> int:
    return next(length for length in count() if day - length not in solved)
