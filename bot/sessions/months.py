"""The monthly leaderboard. A game counts in the month, in UTC, in which it ended."""

from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

from bot.model import FORGOTTEN, Game
from bot.sessions.request import Request
from bot.sessions.standings import PAGE_SIZE
from bot.storage import Connection, months
from bot.storage.months import ALL_VARIANTS, Score

Period = Literal["month", "last-month"]

WIN, DRAW = 2, 1
MOST_CHAMPIONS = 12


class MonthBoard(NamedTuple):
    """One page, and where whoever asked for it stands."""

    period: Period
    variant: str | None  # None for all.
    month: str
    ends_at: int
    page: int
    leaders: list[Score]
    has_more: bool
    own: Score | None
    place: int | None
    champions: list[tuple[str, int]]  # Each one's month and id, the latest first.

    @property
    def user_ids(self) -> list[int]:
        """Whom it names."""
        return [*(score.user_id for score in self.leaders), *dict(self.champions).values()]


def count(db: Connection, game: Game, ended_at: int) -> None:
    """Add a rated game to both players' totals."""
    for side, user_id in enumerate(game.players):
        has_won = game.winner == side
        points = DRAW if game.winner is None else WIN * has_won
        if user_id != FORGOTTEN:
            key = (user_id, game.scope_id, game.variant, month_of(ended_at))
            months.add(db, Score(*key, points, int(has_won), 1, ended_at))


def leaderboard(
    db: Connection, request: Request, period: Period, variant: str | None, page: int = 0
) -> MonthBoard:
    """Return a page, counted from 0. One that no longer exists gives way to the first."""
    during = request.now if period == "month" else _start_of_month(request.now) - 1
    board, month, page = (request.scope_id, variant or ALL_VARIANTS), month_of(during), max(0, page)
    found = months.leaders(db, *board, month, page * PAGE_SIZE, PAGE_SIZE + 1)
    if page and not found:
        return leaderboard(db, request, period, variant)
    own = months.find(db, request.user_id, *board, month)
    return MonthBoard(
        period,
        variant,
        month,
        _start_of_month(_start_of_month(during) + int(timedelta(days=31).total_seconds())),
        page,
        found[:PAGE_SIZE],
        len(found) > PAGE_SIZE,
        own,
        months.place(db, own) if own and own.is_listed else None,
        months.champions(db, *board, before=month_of(request.now))[:MOST_CHAMPIONS],
    )


def month_of(moment: int) -> str:
    """Name the month that a moment is in, such as 2026-12."""
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m}"


def _start_of_month(moment: int) -> int:
    day = datetime.fromtimestamp(moment, UTC)
    return int(datetime(day.year, day.month, 1, tzinfo=UTC).timestamp())
