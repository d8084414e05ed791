"""A stored game, and the queries on games."""

from typing import Literal, NamedTuple, get_args

from sqlalchemy import Connection, Executable, and_, bindparam, func, or_, select, text, union_all

from bot.computer.coach import Mistake
from bot.computer.levels import Level
from bot.game import VARIANTS
from bot.game.rules import Moves, Rules, Side, other
from bot.language import ENGLISH
from bot.storage.database import Conflict
from bot.storage.prepared import read, write
from bot.storage.schema import games

# These stand in for a user's id.
COMPUTER = -1
FORGOTTEN = 0  # Somebody whose id was erased.
ANYONE = -2  # The guest of an open challenge.

First = Literal["random", "me", "opponent"]
Result = Literal["played", "resigned", "timed out"]
NoResult = Literal["abandoned", "cancelled", "stopped"]
NeverBegan = Literal["declined", "withdrawn", "lapsed"]
Ending = Result | NoResult | NeverBegan

_WITH_RESULT = {*get_args(Result), "abandoned"}
_NEVER_BEGAN = get_args(NeverBegan)


class Erased(Exception):
    """A game was deleted on request while the bot was still busy with it."""


class Game(NamedTuple):
    """One row of `games`: a challenge, a live game or a finished one. Times are Unix seconds."""

    # Set at the start. `save` leaves these alone.
    id: int  # That of the interaction that created it, so no two workers or databases differ.
    channel_id: int
    guild_id: int | None
    can_post: bool  # Whether the bot can write in the channel without being asked.
    variant: str
    level: Level
    first: First  # As the host asked for it; Play again asks for the same.
    host_id: int  # Who started it.
    host_side: Side
    turn_seconds: int = 0  # 0 for a game without a clock.
    language: str = ENGLISH
    emojis: str = ""  # The server's own for X and O, with a space between.
    series_id: int | None = None  # For a rematch, the id of the first game in its series.
    host_wins: int = 0  # These three are the score of the series before this game.
    guest_wins: int = 0
    draws: int = 0

    # Changed by play.
    guest_id: int = COMPUTER
    version: int = 0  # Counts saves.
    interaction_id: int = 0  # The latest one to change the game.
    updated_at: int = 0  # When that was.
    slot: int | None = None  # Only live games have one, and no two in a channel share it.
    moves: Moves = ()
    message_id: int = 0  # The newest board, which is the live one; 0 until one is posted.
    deadline: int | None = None  # For the next move, or for accepting the challenge.
    alarm_at: int | None = None  # When the sweeper is next needed: to remind, settle or think.
    hinted: bool = False

    # Changed at the end, or after it.
    ending: Ending | None = None
    winner: Side | None = None
    pinged_at: int | None = None  # When the challenge pinged its guest. Calling it off clears this.
    rematch_by: int | None = None  # Who has pressed Play again, or Play the computer.
    mistakes: tuple[Mistake, ...] | None = None  # None until the game has been studied.
    counted: bool = False  # Whether the records and ratings have taken it in.
    rated_at: int | None = None  # A player's rated games never share one, so it gives their order.
    points: tuple[int, ...] = ()  # The host's new rating and its change, then the guest's.

    @property
    def rules(self) -> Rules:
        """The variant's functions."""
        return VARIANTS[self.variant]

    @property
    def scope_id(self) -> int:
        """Where its result counts: in its server, or else in its DM or group chat."""
        return self.guild_id or self.channel_id

    @property
    def players(self) -> tuple[int, int]:
        """The players' ids, by side."""
        return (self.guest_id, self.host_id) if self.host_side else (self.host_id, self.guest_id)

    @property
    def player_to_move(self) -> int:
        """The id of the player whose turn it is."""
        return self.host_id if len(self.moves) % 2 == self.host_side else self.guest_id

    @property
    def marks(self) -> str:
        """The marks, by side. Against the computer the human is X, whoever starts."""
        return "OX" if self.host_side and self.guest_id == COMPUTER else "XO"

    @property
    def is_duel(self) -> bool:
        """Whether it is between two people."""
        return self.guest_id not in (COMPUTER, self.host_id)

    @property
    def is_challenge(self) -> bool:
        """Whether it is waiting to be accepted."""
        return self.slot is None and self.ending is None

    @property
    def came_to_nothing(self) -> bool:
        """Whether it ended as a challenge."""
        return self.ending in _NEVER_BEGAN

    @property
    def has_begun(self) -> bool:
        """Whether both sides have moved."""
        return len(self.moves) >= 2

    @property
    def has_result(self) -> bool:
        """Whether it was a real game, and was won, drawn or lost."""
        return self.has_begun and self.ending in _WITH_RESULT

    @property
    def awaits_computer(self) -> bool:
        """Whether the computer is to move."""
        return not self.ending and self.player_to_move == COMPUTER

    @property
    def lost_to_computer(self) -> bool:
        """Whether the computer has won."""
        return self.winner is not None and self.players[self.winner] == COMPUTER

    @property
    def score(self) -> tuple[int, int, int]:
        """The series' wins for the host, wins for the guest and draws, this game included."""
        winner = self.winner
        return (
            self.host_wins + (winner == self.host_side),
            self.guest_wins + (winner == other(self.host_side)),
            self.draws + (winner is None and self.ending == "played"),
        )

    def opponent_of(self, user_id: int) -> int:
        """Return the id of the other player."""
        return self.guest_id if user_id == self.host_id else self.host_id


_INDEX = {name: index for index, name in enumerate(Game._fields)}


def _replace(game: Game, /, **changes: object) -> Game:
    """Do what NamedTuple's own does without looking up every field. A tap makes six copies."""
    values: list[object] = list(game)
    for name, value in changes.items():
        values[_INDEX[name]] = value
    return tuple.__new__(Game, values)


Game._replace = _replace  # type: ignore[assignment, method-assign]

# Statements are built once: building one costs more than running it.
GAMES = select(*(games.c[name] for name in Game._fields))
_BY_ID = GAMES.where(games.c.id == bindparam("id"))
_IN_CHANNEL = union_all(
    GAMES.where(games.c.channel_id == bindparam("channel"), games.c.ending.is_(None)),
    GAMES.where(games.c.interaction_id == bindparam("interaction"), games.c.ending.is_not(None)),
    GAMES.where(games.c.id == bindparam("interaction"), games.c.ending.is_not(None)),
)
_LAST_ENDED = (
    GAMES.where(games.c.channel_id == bindparam("channel"), games.c.ending.is_not(None))
    .where(*(games.c.ending != ending for ending in _NEVER_BEGAN))
    .order_by(games.c.id.desc())
    .limit(10)
)
_LAST_IN_SERIES = _LAST_ENDED.where(
    games.c.series_id == bindparam("series"), games.c.id > bindparam("after")
)
_PING_SINCE = select(games.c.id).where(
    # Or being forgotten would allow another ping.
    or_(games.c.host_id == bindparam("host"), games.c.host_id == FORGOTTEN),
    games.c.guest_id == bindparam("guest"),
    games.c.pinged_at > bindparam("since"),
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
_FIRST_PLAYED, _FIRST_ENDED = _INDEX["guest_id"], _INDEX["ending"]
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


def last_ended(db: Connection, channel_id: int) -> Game | None:
    """Return the latest game that was played in a channel and is over."""
    # They are found by age, but a challenge can wait while younger games come and go.
    recent = _read(db, _LAST_ENDED, channel=channel_id)
    return max(recent, key=lambda game: game.updated_at, default=None)


def last_in_series(db: Connection, game: Game) -> Game:
    """Return the latest finished rematch that followed from this game, or else the game."""
    series = game.series_id or game.id
    later = _read(db, _LAST_IN_SERIES, channel=game.channel_id, series=series, after=game.id)
    return later[0] if later else game


def has_pinged(db: Connection, host_id: int, guest_id: int, since: int) -> bool:
    """Say whether a challenge from this host has pinged this guest, in any channel."""
    return bool(read(db, _PING_SINCE, host=host_id, guest=guest_id, since=since))


def count_rated(db: Connection, scope_id: int, pair: tuple[int, int], since: int) -> int:
    """Count a pair's rated games in one scope, in any variant."""
    return len(read(db, _RATED_SINCE, scope=scope_id, one=pair[0], other=pair[1], since=since))


def uncounted(db: Connection, limit: int) -> list[Game]:
    """Return the oldest finished games that are not yet in the records."""
    return _read(db, _UNCOUNTED, limit=limit)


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
    write(db, _INSERT, **game._asdict())
    return game


def save(db: Connection, game: Game) -> Game:
    """Store a changed game, or raise Conflict if it was saved by another since it was read.

    It writes only the fields that `Game` says can have changed by now.
    """
    saved = game._replace(version=game.version + 1)
    changeable = slice(_FIRST_PLAYED, None if game.ending else _FIRST_ENDED)
    values = dict(zip(Game._fields[changeable], tuple(saved)[changeable], strict=True))
    if not write(db, _UPDATE, key=game.id, read=game.version, **values):
        raise Conflict
    return saved


def _read(db: Connection, query: Executable, **values: object) -> list[Game]:
    """Run a query that was built once, from GAMES."""
    return list(map(Game._make, read(db, query, **values)))
