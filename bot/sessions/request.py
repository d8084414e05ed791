"""What goes into an action, and what comes out."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeVar

from bot.computer.levels import DEFAULT_LEVEL, Level
from bot.game import DEFAULT_VARIANT
from bot.storage import Connection
from bot.storage.deadlines import Shard
from bot.storage.games import COMPUTER, First, Game

T = TypeVar("T")


class Request(NamedTuple):
    """Who is acting, where and when."""

    id: int  # The interaction's.
    user_id: int
    channel_id: int
    guild_id: int | None
    can_post: bool
    now: int
    shard: Shard
    is_alone: bool = False  # In the DM with the bot.
    unseen: tuple[int, ...] = ()  # The user's interactions here whose answers are still to come.

    @property
    def scope_id(self) -> int:
        """Whose standings apply: the server's, or else the DM's or group chat's."""
        return self.guild_id or self.channel_id


class Setup(NamedTuple):
    """The game that somebody asks for."""

    variant: str = DEFAULT_VARIANT
    level: Level = DEFAULT_LEVEL
    first: First = "random"
    opponent_id: int = COMPUTER


Reason = Literal[
    "a bot",
    "already begun",
    "already offered",
    "busy",
    "busy with yours",
    "challenge over",
    "declined",
    "game gone",
    "game over",
    "no game",
    "no hints",
    "no room to accept",
    "nobody here",
    "not a square",
    "not your challenge",
    "not your game",
    "not your turn",
    "not yours to withdraw",
    "opponent gone",
    "opted out",
    "out of play",
    "own challenge",
    "raced",
    "square taken",
    "thinking",
]


class Refusal(NamedTuple):
    """Why nothing was done, with what it takes to explain that."""

    reason: Reason
    game: Game | None = None
    setup: Setup | None = None


class Outcome(NamedTuple):
    """What to show after an action."""

    game: Game
    anew: bool = False  # In a new message, even if a button was pressed.
    others: tuple[Game, ...] = ()  # Games that changed as well, whose boards need redrawing.
    aside: Refusal | None = None  # To tell the user privately, besides showing the game.
    chosen: int | None = None  # The small board to put on the pad.


class Refused(Exception):
    """Ends an action early. It is an answer and no failure, so the transaction stands."""

    def __init__(
        self, reason: Reason, game: Game | None = None, setup: Setup | None = None
    ) -> None:
        self.refusal = Refusal(reason, game, setup)


def attempt(action: Callable[[Connection], T], db: Connection) -> T | Refused:
    """Run an action, and return its refusal as a value, which undoes nothing."""
    try:
        return action(db)
    except Refused as refused:
        return refused
