"""Who may begin a game, where and when, and whether the channel has room for it."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from bot.compat import retired_from
from bot.model import Game
from bot.sessions.clocks import settle
from bot.sessions.request import Refused, Request, Setup
from bot.sessions.results import store
from bot.sessions.turns import end, touch
from bot.storage import Connection, games, servers
from bot.storage.database import lock
from bot.storage.servers import Server

__getattr__ = retired_from(__name__)

IDLE_SECONDS = 5 * 60
"""How long a game without a clock holds its slot after the last move."""


class Room(NamedTuple):
    """A slot in a channel, and the idle games that must end before it can be taken."""

    slot: int
    in_the_way: list[Game]


def enter(db: Connection, request: Request) -> list[Game]:
    """Return the channel's games. Nobody else can begin one there until this action is over."""
    lock(db, request.channel_id)
    return games.in_channel(db, request.channel_id, request.id)


def require_welcome(
    request: Request, server: Server, opponent_roles: Sequence[int] | None = None
) -> None:
    """Refuse a channel, a member or an opponent that the admins have left out."""
    if not request.can_post:  # The app has left the server, so nobody could change the lists.
        return
    channels = {request.channel_id, request.parent_id}
    if server.channel_ids and channels.isdisjoint(server.channel_ids):
        raise Refused("wrong channel", server=server)
    if not has_role(server, request.role_ids):
        raise Refused("wrong role", server=server)
    if opponent_roles is not None and not has_role(server, opponent_roles):
        raise Refused("opponent's role", server=server)


def has_role(server: Server, role_ids: Sequence[int]) -> bool:
    """Say whether a member may play. Each has the role @everyone, whose id is the server's."""
    return not server.role_ids or not {server.id, *role_ids}.isdisjoint(server.role_ids)


def require_rested(db: Connection, request: Request, server: Server) -> None:
    """Refuse a member whose cooldown is running."""
    if server.cooldown_seconds and request.can_post:
        lock(db, request.user_id)  # They may be starting one in another channel at this moment.
        started_at = servers.last_start(db, server, request.user_id)
        if started_at is not None and request.now < started_at + server.cooldown_seconds:
            raise Refused("cooling down", until=started_at + server.cooldown_seconds)


def live_games(db: Connection, request: Request, here: list[Game]) -> list[Game]:
    """Return those of a channel's games that are still being played once clocks are settled."""
    settled = (settle(db, request, game) for game in here if game.phase == "live")
    return [game for game in settled if game.phase == "live"]


def find_room(
    request: Request, server: Server, live: list[Game], players: set[int], setup: Setup | None
) -> Room:
    """Find a slot for these players, or refuse. With a `setup`, a refusal can offer to go on."""
    # A player is in one game at most, so theirs must go. Then go those that are idle longest.
    theirs = [game for game in live if players.intersection(game.players)]
    others = sorted((game for game in live if game not in theirs), key=free_at)
    in_the_way = theirs + others[: max(0, len(others) + 1 - server.games_per_channel)]
    for game in in_the_way:
        if request.now < free_at(game):
            is_player = request.user_id in game.players
            if setup is None or (game in theirs and not is_player):
                raise Refused("no room yet", game)
            raise Refused("busy with yours" if is_player else "busy", game, setup=setup)
    taken = {game.slot for game in live if game not in in_the_way}
    return Room(next(number for number in count() if number not in taken), in_the_way)


def vacate(db: Connection, request: Request, room: Room) -> list[Game]:
    """End the idle games that stand in a room's way, and return them."""
    return [store(db, touch(end(game, "abandoned"), request)) for game in room.in_the_way]


def free_at(game: Game) -> int:
    """Return when a live game stops holding its slot if nobody moves."""
    return game.deadline or game.updated_at + IDLE_SECONDS
