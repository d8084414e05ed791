"""Running totals of wins, draws and losses, so that stats never read the games."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from bot.game import VARIANTS
from bot.storage.schema import records

PEOPLE = "people"


class Record(NamedTuple):
    """One row of `records`."""

    user_id: int
    scope_id: int  # A server, or a DM or group chat.
    variant: str
    against: str  # A level, PEOPLE, or one opponent's id.
    wins: int = 0
    draws: int = 0
    losses: int = 0
    streak: int = 0  # Wins in a row, up to the latest game.
    best_streak: int = 0
    form: str = ""  # The latest results as W, D and L, oldest first.

    @property
    def games(self) -> int:
        """How many games it holds."""
        return self.wins + self.draws + self.losses


_KEY = [column == bindparam(f"the_{column.name}") for column in records.primary_key]
_FIND = select(records).where(*_KEY)
_UPDATE = records.update().where(*_KEY)
_INSERT = records.insert()


def load(db: Connection, blank: Record) -> Record:
    """Return the stored record with the same key, or else the blank."""
    row = db.execute(_FIND, _key(blank)).first()
    return Record._make(row) if row else blank


def save(db: Connection, record: Record) -> None:
    """Store a record that has just taken in one more game."""
    if record.games == 1:
        db.execute(_INSERT, record._asdict())
    else:
        totals = dict(list(record._asdict().items())[len(_KEY) :])
        db.execute(_UPDATE, totals | _key(record))


def of_player(db: Connection, user_id: int, scope_id: int, against: list[str]) -> list[Record]:
    """Return some of a player's records, in all variants."""
    query = select(records).where(
        records.c.user_id == user_id,
        records.c.scope_id == scope_id,
        records.c.variant.in_(list(VARIANTS)),  # With the whole key, other opponents go unread.
        records.c.against.in_(against),
    )
    return list(map(Record._make, db.execute(query)))


def _key(record: Record) -> dict[str, object]:
    return {
        f"the_{name}": value
        for name, value in zip(Record._fields[: len(_KEY)], record, strict=False)
    }
