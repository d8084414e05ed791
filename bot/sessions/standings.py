"""Stats and leaderboards, each from the scope where it is asked for and no other."""

from collections import Counter
from typing import NamedTuple

from bot.computer.levels import LEVELS
from bot.game import DEFAULT_VARIANT, VARIANTS
from bot.sessions.rating import GAMES_TO_RANK
from bot.sessions.request import Request
from bot.storage import Connection, months, ratings, records, servers
from bot.storage.ratings import Rating
from bot.storage.records import PEOPLE, Record

PAGE_SIZE = 10


class Stats(NamedTuple):
    """How one player has done in one variant."""

    user_id: int
    variant: str
    variants_played: list[str]
    records: dict[str, Record]  # Against PEOPLE and each level, where there is one.
    against_asker: Record | None
    rating: Rating | None
    place: int | None


class Leaderboard(NamedTuple):
    """One page, and where whoever asked for it stands."""

    variant: str
    page: int
    leaders: list[tuple[int, int]]  # Each one's id and points.
    has_more: bool
    rating: Rating | None
    place: int | None
    winless: frozenset[int] = frozenset()  # Leaders who get no medal.
    is_variant_named: bool = True  # Otherwise it was chosen for whoever asked.

    @property
    def user_ids(self) -> list[int]:
        """Whom it names."""
        return [user_id for user_id, _ in self.leaders]


def stats(db: Connection, request: Request, user_id: int, variant: str | None = None) -> Stats:
    """Return a player's stats in a variant, or else in the one they play most."""
    kinds, asker = [PEOPLE, *LEVELS], str(request.user_id)
    found = records.of_player(db, user_id, request.scope_id, [*kinds, asker])
    played = Counter[str]()
    for record in found:
        played[record.variant] += 0 if record.against == asker else record.games
    variant = variant or max(played, key=played.__getitem__, default=DEFAULT_VARIANT)
    shown = {record.against: record for record in found if record.variant == variant}
    return Stats(
        user_id,
        variant,
        [name for name in VARIANTS if played[name]],
        {kind: shown[kind] for kind in kinds if kind in shown},
        shown.get(asker),
        *_standing(db, user_id, request.scope_id, variant),
    )


def leaderboard(
    db: Connection, request: Request, variant: str | None, page: int = 0
) -> Leaderboard:
    """Return a page, counted from 0. One that no longer exists gives way to the first."""
    named, variant = variant, variant or _usual_variant(db, request)
    page = max(0, page)
    found = ratings.leaders(db, request.scope_id, variant, page * PAGE_SIZE, PAGE_SIZE + 1)
    if page and not found:
        return leaderboard(db, request, named)
    standing = _standing(db, request.user_id, request.scope_id, variant)
    ids = [user_id for user_id, _ in found]
    winless = frozenset(ids) - records.who_has_won(db, ids, request.scope_id, variant)
    leaders, has_more = found[:PAGE_SIZE], len(found) > PAGE_SIZE
    return Leaderboard(variant, page, leaders, has_more, *standing, winless, named is not None)


def note_departures(db: Connection, request: Request, user_ids: set[int]) -> None:
    """Take members who have left off this server's leaderboards, until they play here again."""
    for user_id in sorted(user_ids):
        ratings.take_off(db, user_id, request.scope_id)
        months.take_off(db, user_id, request.scope_id)


def note_return(db: Connection, user_id: int, scope_id: int) -> None:
    """Put somebody who has just played back on the leaderboards, if they had been taken off."""
    ratings.put_back(db, user_id, scope_id, GAMES_TO_RANK)
    months.put_back(db, user_id, scope_id)


def _usual_variant(db: Connection, request: Request) -> str:
    """Return the server's default or, if nobody is ranked in that, one in which somebody is."""
    default = servers.load(db, request.guild_id).variant
    candidates = dict.fromkeys((default, *VARIANTS))
    ranked = (name for name in candidates if ratings.leaders(db, request.scope_id, name, 0, 1))
    return next(ranked, default)


def _standing(
    db: Connection, user_id: int, scope_id: int, variant: str
) -> tuple[Rating | None, int | None]:
    rating = ratings.find(db, user_id, scope_id, variant)
    return rating, ratings.place(db, rating) if rating else None
