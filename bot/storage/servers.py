"""What each server's admins have chosen, and when its members last started a game."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from bot.computer.levels import DEFAULT_LEVEL, Level
from bot.game import DEFAULT_VARIANT
from bot.storage.prepared import read
from bot.storage.schema import servers, starts


class Server(NamedTuple):
    """One row of `servers`. The defaults need no row."""

    id: int
    channel_ids: tuple[int, ...] = ()  # Where games may start. None listed means anywhere.
    role_ids: tuple[int, ...] = ()  # Who may play. None listed means anyone.
    cooldown_seconds: int = 0
    turn_seconds: int = 5 * 60
    level: Level = DEFAULT_LEVEL
    variant: str = DEFAULT_VARIANT
    emojis: str = ""  # For X and O, with a space between.
    language: str = ""  # Empty follows Discord.
    games_per_channel: int = 0  # A hard limit. With 0, players decide whether to add a game.
    is_clock_set: bool = False  # If so, `turn_seconds` is also the longest turn allowed.


PRIVATE_CHAT = Server(0, turn_seconds=24 * 60 * 60)

_BY_ID = select(servers).where(servers.c.id == bindparam("id"))


def load(db: Connection, guild_id: int | None) -> Server:
    """Return the settings of a server, or those of all DMs and group chats."""
    if guild_id is None:
        return PRIVATE_CHAT
    rows = read(db, _BY_ID, id=guild_id)
    return Server._make(rows[0]) if rows else Server(guild_id)


def save(db: Connection, server: Server) -> None:
    """Store a server's settings."""
    db.execute(servers.delete().where(servers.c.id == server.id))
    if server != Server(server.id):
        db.execute(servers.insert(), server._asdict())
    if not server.cooldown_seconds:
        db.execute(starts.delete().where(starts.c.scope_id == server.id))


def last_start(db: Connection, server: Server, user_id: int) -> int | None:
    """Return when a member last started a game under a cooldown."""
    row = (starts.c.user_id == user_id, starts.c.scope_id == server.id)
    started_at: int | None = db.scalar(select(starts.c.started_at).where(*row))
    return started_at


def note_start(db: Connection, server: Server, user_id: int, now: int) -> None:
    """Begin a member's cooldown, if the server has one."""
    if server.cooldown_seconds:
        db.execute(
            starts.delete().where(starts.c.user_id == user_id, starts.c.scope_id == server.id)
        )
        db.execute(starts.insert().values(user_id=user_id, scope_id=server.id, started_at=now))
