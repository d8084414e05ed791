"""Who may begin a game, where and when, and whether the channel has room for it."""

from collections.abc import Sequence
from itertools import count

from bot.sessions.clocks import settle
from bot.sessions.request import Reason, Refused, Request, Setup
from bot.sessions.results import store
from bot.sessions.turns import end, forfeit, touch
from bot.storage import Connection, games, servers
from bot.storage.database import lock
from bot.storage.games import Game
from bot.storage.servers import Server

IDLE_SECONDS = 5 * 60
"""How long a game without a clock holds its slot after the last move."""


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


def make_room(
    db: Connection,
    request: Request,
    server: Server,
    here: list[Game],
    players: set[int],
    setup: Setup | None,
    *,
    resigning: int | None = None,
    yet: bool = True,
) -> tuple[int, tuple[Game, ...]]:
    """Find a slot for these players, or refuse. Return it, and the games that this ended.

    If the room is not needed `yet`, an idle game is left to carry on until it is.
    """
    settled = [settle(db, request, game) for game in here if game.slot is not None]
    live = [game for game in settled if not game.ending]
    # A player is in one game at most, so theirs must go. Then go those that are idle longest.
    theirs = [game for game in live if players.intersection(game.players)]
    others = sorted((game for game in live if game not in theirs), key=free_at)
    in_the_way = theirs + others[: max(0, len(others) + 1 - server.games_per_channel)]

    ended = []
    for game in in_the_way:
        is_player = request.user_id in game.players
        if game.id == resigning and is_player:
            ended.append(forfeit(game, request.user_id, "resigned"))
        elif request.now < free_at(game):
            busy: Reason = "busy with yours" if is_player else "busy"
            can_only_wait = setup is None or (game in theirs and not is_player)
            raise Refused("no room yet" if can_only_wait else busy, game, setup=setup)
        elif yet:
            ended.append(end(game, "abandoned"))
    taken = {game.slot for game in live if game not in in_the_way}
    slot = next(number for number in count() if number not in taken)
    timed_out = (game for game in settled if game.ending)
    return slot, (*timed_out, *(store(db, touch(game, request)) for game in ended))


def free_at(game: Game) -> int:
    """Return when a live game stops holding its slot if nobody moves."""
    return game.deadline or game.updated_at + IDLE_SECONDS
