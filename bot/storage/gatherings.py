"""Arenas and crowds: events for a whole channel, each with one message that everybody shares."""

from dataclasses import asdict, dataclass, replace
from functools import cache
from typing import Any, ClassVar, Literal, TypeVar

from sqlalchemy import Connection, Executable, Table, bindparam, select, text

from bot.computer.levels import Level
from bot.game.rules import Moves
from bot.storage.deadlines import Shard, on_shard
from bot.storage.prepared import put, read, send
from bot.storage.schema import arenas, crowds

G = TypeVar("G", bound="Gathering")

_OVERTIME_SECONDS = 5 * 60


@dataclass(frozen=True, kw_only=True)
class Gathering:
    """The columns that both tables have. Times are Unix seconds."""

    table: ClassVar[Table]

    id: int  # That of the interaction that started it.
    scope_id: int
    channel_id: int
    guild_id: int | None
    can_post: bool
    language: str
    starter_id: int
    variant: str
    message_id: int = 0  # 0 until it is posted.
    is_over: bool = False
    is_settled: bool = False  # Whether it is over, and its end has been shown as far as it can be.


@dataclass(frozen=True, kw_only=True)
class Arena(Gathering):
    """One row of `arenas`."""

    table = arenas

    turn_seconds: int
    minutes: int  # As it was asked for, even if it is ended early.
    ends_at: int  # From then on nobody is paired.
    is_announced: bool = False  # Whether a worker has taken on posting the podium.

    @property
    def scores_until(self) -> int:
        """The last moment at which a game that was under way at the end can finish and score."""
        return self.ends_at + _OVERTIME_SECONDS


@dataclass(frozen=True, kw_only=True)
class Crowd(Gathering):
    """One row of `crowds`. The crowd moves first."""

    table = crowds

    level: Level
    seconds: int  # For which a vote stays open after its first ballot.
    emojis: str
    moves: Moves = ()
    moved_at: int
    closes_at: int | None = None  # None until the vote has a ballot.
    unjudged: int | None = None  # The turn whose votes have yet to be compared with the best moves.
    cut_short: Literal["idle", "stopped"] | None = None


def find(db: Connection, kind: type[G], gathering_id: int) -> G | None:
    """Return a gathering by its id."""
    return _first(db, kind, _query(kind.table, "id = :key"), gathering_id)


def open_in(db: Connection, kind: type[G], channel_id: int) -> G | None:
    """Return the one that is going on in a channel."""
    return _first(db, kind, _query(kind.table, "channel_id = :key AND NOT is_over"), channel_id)


def unsettled(db: Connection, kind: type[Gathering], shard: Shard) -> list[int]:
    """Return the ids of those on a shard that are going on, or whose end has yet to be shown."""
    found = select(kind.table.c.id).where(text("NOT is_settled"), on_shard(shard, kind.table))
    return list(db.scalars(found))


def add(db: Connection, gathering: G) -> G:
    """Store a new one. The database rejects it if its channel already has one going on."""
    put(db, _insert(gathering.table), **asdict(gathering))
    return gathering


def change(db: Connection, gathering: G, **changes: Any) -> G:
    """Write these fields alone, so that what others change in the meantime stands."""
    send(db, _update(gathering.table), key=gathering.id, **changes)
    return replace(gathering, **changes)


def restyle(db: Connection, guild_id: int, **looks: str) -> None:
    """Change the language or the emojis of what is going on in a server."""
    for table in (arenas, crowds):
        if applying := {name: look for name, look in looks.items() if name in table.c}:
            here = table.update().where(table.c.scope_id == guild_id, text("NOT is_over"))
            db.execute(here.values(**applying))


def _first(db: Connection, kind: type[G], query: Executable, key: int) -> G | None:
    rows = read(db, query, key=key)
    return kind(**dict(zip(kind.table.c.keys(), rows[0], strict=True))) if rows else None


@cache
def _query(table: Table, condition: str) -> Executable:
    return select(table).where(text(condition))


@cache
def _insert(table: Table) -> Executable:
    return table.insert()


@cache
def _update(table: Table) -> Executable:
    return table.update().where(table.c.id == bindparam("key"))
