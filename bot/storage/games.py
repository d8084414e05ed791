"""The queries on games."""

from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    and_,
    bindparam,
    func,
    or_,
    select,
    text,
    union_all,
)

from bot.compat import retired_from
from bot.model import FORGOTTEN, NEVER_BEGAN, Game
from bot.storage.prepared import put, read
from bot.storage.schema import games

__getattr__ = retired_from(__name__)


class Erased(Exception):
    """A game was deleted on request while the bot was still busy with it."""


# Statements are built once: building one costs more than running it.
GAMES = select(*(games.c[name] for name in Game._fields))
_BY_ID = GAMES.where(games.c.id == bindparam("id"))
_HERE = (
    GAMES.where(games.c.channel_id == bindparam("channel"), games.c.ending.is_(None)),
    GAMES.where(games.c.interaction_id == bindparam("interaction"), games.c.ending.is_not(None)),
    GAMES.where(games.c.id == bindparam("interaction"), games.c.ending.is_not(None)),
)
_IN_CHANNEL = union_all(*_HERE)
_WITH_OFFERS = union_all(
    *_HERE,
    GAMES.where(
        games.c.channel_id == bindparam("channel"), games.c.rematch_until > bindparam("now")
    ),
)
_LAST_ENDED = (
    GAMES.where(games.c.channel_id == bindparam("channel"), games.c.ending.is_not(None))
    .where(*(games.c.ending != ending for ending in NEVER_BEGAN))
    .order_by(games.c.id.desc())
    .limit(10)
)
_LAST_IN_SERIES = _LAST_ENDED.where(
    games.c.series_id == bindparam("series"), games.c.id > bindparam("after")
)
_PING_SINCE = select(games.c.id).where(
    # Pings by erased players count too, so that erasing yourself does not reset the limit.
    or_(games.c.host_id == bindparam("host"), games.c.host_id == FORGOTTEN),
    games.c.guest_id == bindparam("guest"),
    games.c.pinged_at > bindparam("since"),
)
_PINGED_BY = select(games.c.guest_id).where(
    games.c.host_id == bindparam("host"), games.c.pinged_at > bindparam("since")
)
_DECLINED_AT = select(func.max(games.c.ended_at)).where(
    games.c.host_id == bindparam("host"),
    games.c.guest_id == bindparam("guest"),
    text("ending = 'declined'"),  # SQLite uses the partial index only if it sees the word.
)
_RATED_SINCE = select(games.c.id).where(
    or_(
        and_(games.c.host_id == bindparam("one"), games.c.guest_id == bindparam("other")),
        and_(games.c.host_id == bindparam("other"), games.c.guest_id == bindparam("one")),
    ),
    games.c.rated_at > bindparam("since"),
    func.coalesce(games.c.guild_id, games.c.channel_id) == bindparam("scope"),
)
_UNCOUNTED = (
    GAMES.where(text("ending IS NOT NULL AND NOT counted"))
    .order_by(games.c.updated_at)
    .limit(bindparam("limit"))
)
_UNDATED = GAMES.where(text("rated_at IS NOT NULL AND ended_at IS NULL")).limit(bindparam("limit"))
_INSERT = games.insert()
_UPDATE = games.update().where(games.c.id == bindparam("key"), games.c.version == bindparam("read"))


def find(db: Connection, game_id: int) -> Game | None:
    """Return a game by its id."""
    rows = read(db, _BY_ID, id=game_id)
    return Game._make(rows[0]) if rows else None


def get(db: Connection, game_id: int) -> Game:
    """Return a game that was there a moment ago, or raise Erased."""
    if game := find(db, game_id):
        return game
    raise Erased(game_id)


def in_channel(db: Connection, channel_id: int, interaction_id: int) -> list[Game]:
    """Return a channel's unfinished games, and any that this interaction began or ended.

    It is one read because another worker, handling the same interaction, may commit between two.
    """
    return _read(db, _IN_CHANNEL, channel=channel_id, interaction=interaction_id)


def in_channel_with_offers(
    db: Connection, channel_id: int, interaction_id: int, now: int
) -> list[Game]:
    """Return the same, and the finished games there on which a rematch is on offer."""
    found = _read(db, _WITH_OFFERS, channel=channel_id, interaction=interaction_id, now=now)
    return list({game.id: game for game in found}.values())


def unfinished_of(db: Connection, user_id: int) -> list[Game]:
    """Return a user's live games and challenges, everywhere."""
    # A plain "ending IS NULL" would make SQLite read the index of everybody's live games.
    is_unfinished = func.coalesce(games.c.ending, "") == ""
    return list(map(Game._make, db.execute(GAMES.where(plays(user_id), is_unfinished))))


def on_offer_of(db: Connection, user_id: int) -> list[Game]:
    """Return a user's finished games on which either player has offered a rematch."""
    on_offer = GAMES.where(plays(user_id), games.c.rematch_by.is_not(None))
    return list(map(Game._make, db.execute(on_offer)))


def finished_of(db: Connection, user_id: int, skip: int, limit: int) -> list[Game]:
    """Return some of the games that a user has played, everywhere, the latest first."""
    was_played = func.coalesce(games.c.ending, "").not_in(["", *NEVER_BEGAN])
    latest = GAMES.where(plays(user_id), was_played).order_by(games.c.ended_at.desc(), games.c.id)
    return list(map(Game._make, db.execute(latest.offset(skip).limit(limit))))


def plays(user_id: int) -> ColumnElement[bool]:
    """Return the condition that a game is one of a user's."""
    # The index of guests holds only positive ids, and is used only if the query says so too.
    is_guest = and_(games.c.guest_id == user_id, text("guest_id > 0"))
    return or_(games.c.host_id == user_id, is_guest)


def last_ended(db: Connection, channel_id: int) -> Game | None:
    """Return the latest game that was played in a channel and is over."""
    # The index orders them by when they began, which is not always the order in which they ended.
    recent = _read(db, _LAST_ENDED, channel=channel_id)
    return max(recent, key=lambda game: game.ended_at or game.updated_at, default=None)


def last_end_in_arena(db: Connection, channel_id: int, arena_id: int) -> int:
    """Return when the latest of an arena's games ended, or 0."""
    since_it_began = (games.c.channel_id == channel_id, games.c.id > arena_id)
    latest = select(func.max(games.c.ended_at)).where(*since_it_began, games.c.arena_id == arena_id)
    return db.scalar(latest) or 0


def last_in_series(db: Connection, game: Game) -> Game:
    """Return the latest finished rematch that followed from this game, or else the game."""
    later = _read(db, _LAST_IN_SERIES, channel=game.channel_id, series=game.series, after=game.id)
    return later[0] if later else game


def has_pinged(db: Connection, host_id: int, guest_id: int, since: int) -> bool:
    """Say whether a challenge from this host has pinged this guest, in any channel."""
    return bool(read(db, _PING_SINCE, host=host_id, guest=guest_id, since=since))


def count_pinged(db: Connection, host_id: int, since: int) -> int:
    """Count the pings that a host's challenges have made, in any channel."""
    return len(read(db, _PINGED_BY, host=host_id, since=since))


def declined_at(db: Connection, host_id: int, guest_id: int) -> int:
    """Return when a guest last declined a challenge from this host, or 0."""
    return int(read(db, _DECLINED_AT, host=host_id, guest=guest_id)[0][0] or 0)


def count_rated(db: Connection, scope_id: int, pair: tuple[int, int], since: int) -> int:
    """Count a pair's rated games in one scope, in any variant."""
    return len(read(db, _RATED_SINCE, scope=scope_id, one=pair[0], other=pair[1], since=since))


def uncounted(db: Connection, limit: int) -> list[Game]:
    """Return the oldest finished games that are not yet in the records."""
    return _read(db, _UNCOUNTED, limit=limit)


def undated(db: Connection, limit: int) -> list[Game]:
    """Return games that release 1.0.0, which knew no months, has rated since the migration."""
    return _read(db, _UNDATED, limit=limit)


def restyle(db: Connection, guild_id: int, **looks: str) -> None:
    """Change the language or the emojis of a server's unfinished games."""
    unfinished = games.update().where(games.c.guild_id == guild_id, games.c.ending.is_(None))
    db.execute(unfinished.values(version=games.c.version + 1, **looks))


def count_live(db: Connection) -> int:
    """Count the games being played."""
    live = select(func.count(games.c.slot)).where(games.c.ending.is_(None))
    return db.execute(live).scalar_one()


def add(db: Connection, game: Game) -> Game:
    """Store a new game. The database rejects it if its id or its slot is taken."""
    put(db, _INSERT, **game._asdict())
    return game


def save(db: Connection, game: Game, *, was: Game | None = None, **changes: Any) -> Game:
    """Store a changed game, or raise Conflict if it was saved by another since it was read.

    Given the game as it `was` read, this writes only the fields that differ, which is cheaper.
    """
    saved = game._replace(version=game.version + 1, **changes)
    if was is None:
        values = saved._asdict()
    else:
        fields = zip(Game._fields, saved, was, strict=True)
        values = {name: new for name, new, old in fields if new != old}
    put(db, _UPDATE, key=game.id, read=game.version, **values)
    return saved


def _read(db: Connection, query: Executable, **values: object) -> list[Game]:
    """Run a query that was built once, from GAMES."""
    return list(map(Game._make, read(db, query, **values)))
