"""A stored game, and the queries on games."""

from typing import Literal, NamedTuple

from sqlalchemy import Connection, bindparam, select, union_all

from bot.computer.levels import Level
from bot.game import VARIANTS
from bot.game.rules import Moves, Rules, Side, side_to_move
from bot.storage.database import Conflict
from bot.storage.schema import games

COMPUTER = -1
"""Stands in for a user's id."""

First = Literal["random", "me", "opponent"]
Ending = Literal["played", "resigned", "abandoned"]


class Game(NamedTuple):
    """One row of `games`. Times are Unix seconds."""

    id: int  # That of the interaction that created it, so no two workers or databases differ.
    channel_id: int
    guild_id: int | None
    can_post: bool  # Whether the bot can write in the channel without being asked.
    variant: str
    level: Level
    first: First  # As the host asked for it; Play again asks for the same.
    host_id: int  # Who started it.
    guest_id: int
    host_side: Side
    interaction_id: int  # The latest one to change the game.
    updated_at: int  # When that was.
    slot: int | None = None  # Its place in the channel. No two live games share one.
    moves: Moves = ()
    ending: Ending | None = None
    winner: Side | None = None
    message_id: int = 0  # The newest board, which is the live one; 0 until one is posted.
    version: int = 0  # Counts saves.

    @property
    def rules(self) -> Rules:
        """The variant's functions."""
        return VARIANTS[self.variant]

    @property
    def players(self) -> tuple[int, int]:
        """The players' ids, by side."""
        return (self.guest_id, self.host_id) if self.host_side else (self.host_id, self.guest_id)

    @property
    def player_to_move(self) -> int:
        """The id of the player whose turn it is."""
        return self.players[side_to_move(self.moves)]

    @property
    def marks(self) -> str:
        """The marks, by side. Against the computer the human is X, whoever starts."""
        return "OX" if self.players[0] == COMPUTER else "XO"


# Statements are built once: building one costs more than running it.
_GAMES = select(*(games.c[name] for name in Game._fields))
_BY_ID = _GAMES.where(games.c.id == bindparam("id"))
_IN_CHANNEL = union_all(
    _GAMES.where(games.c.channel_id == bindparam("channel"), games.c.ending.is_(None)),
    _GAMES.where(games.c.interaction_id == bindparam("interaction"), games.c.ending.is_not(None)),
    _GAMES.where(games.c.id == bindparam("interaction"), games.c.ending.is_not(None)),
)
_INSERT = games.insert()
_UPDATE = games.update().where(games.c.id == bindparam("key"), games.c.version == bindparam("read"))


def find(db: Connection, game_id: int) -> Game | None:
    """Return a game by its id."""
    row = db.execute(_BY_ID, {"id": game_id}).first()
    return Game._make(row) if row else None


def in_channel(db: Connection, channel_id: int, interaction_id: int) -> list[Game]:
    """Return a channel's unfinished games, and any that this interaction began or ended.

    It is one read because another worker, handling the same interaction, may commit between two.
    """
    rows = db.execute(_IN_CHANNEL, {"channel": channel_id, "interaction": interaction_id})
    return list(map(Game._make, rows))


def add(db: Connection, game: Game) -> Game:
    """Store a new game. The database rejects it if its id or its slot is taken."""
    db.execute(_INSERT, game._asdict())
    return game


def save(db: Connection, game: Game) -> Game:
    """Store a changed game, or raise Conflict if it was saved by another since it was read."""
    saved = game._replace(version=game.version + 1)
    values = saved._asdict()
    values.update(key=values.pop("id"), read=game.version)
    if not db.execute(_UPDATE, values).rowcount:
        raise Conflict
    return saved
