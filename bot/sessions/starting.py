"""Starting a game, a challenge or a rematch."""

from collections.abc import Sequence

from bot.model import ANYONE, FORGOTTEN, Game
from bot.sessions.admission import (
    enter,
    find_room,
    live_games,
    require_rested,
    require_welcome,
    vacate,
)
from bot.sessions.finding import finished_game, require_player
from bot.sessions.opening import draft, follow_on, open_game
from bot.sessions.request import Outcome, Refused, Request, Setup
from bot.sessions.results import store
from bot.sessions.turns import forfeit, touch
from bot.storage import Connection, games, opt_outs, servers
from bot.storage.database import lock

PING_SECONDS = 10 * 60
"""How long after pinging somebody a challenger cannot ping them again."""


def start(
    db: Connection,
    request: Request,
    setup: Setup,
    resigning: int | None = None,
    *,
    is_paid_for: bool = False,
    opponent_roles: Sequence[int] | None = None,
) -> Outcome:
    """Start a game, or post a challenge if it is against another person.

    The game with the id `resigning` is given up first, if it is still being played. A start that
    `is_paid_for` stands in for an earlier one, and need not wait out the cooldown from that.
    Where the `opponent_roles` are not known, they are checked when the challenge is accepted.
    """
    here = enter(db, request)
    if started := _already_started(here, request):
        return started
    server = servers.load(db, request.guild_id)
    require_welcome(request, server, opponent_roles)
    if not is_paid_for:
        require_rested(db, request, server)
    game = draft(request.id, request.place, server, setup, request.user_id)
    if game.is_duel:
        game = _address_challenge(db, request, game)

    live = live_games(db, request, here)
    given_up = [old for old in live if old.id == resigning and request.user_id in old.players]
    staying = [old for old in live if old not in given_up]
    setup = setup._replace(variant=game.variant, level=game.level)
    room = find_room(request, server, staying, {request.user_id}, setup)
    others = [store(db, touch(forfeit(g, request.user_id, "resigned"), request)) for g in given_up]
    if not game.is_duel:  # A challenge leaves idle games alone until it is accepted.
        others += vacate(db, request, room)
    servers.note_start(db, server, request.user_id, request.now)
    game = open_game(db, game, None if game.is_duel else room.slot, request.now)
    return Outcome(game, anew=True, others=tuple(others))


def rematch(db: Connection, request: Request, game_id: int) -> Outcome:
    """Offer to play a finished game's opponent again, or take up their offer."""
    here = enter(db, request)
    old = finished_game(db, request, game_id)
    require_player(old, request)
    if started := _already_started(here, request):
        return started
    if old.interaction_id == request.id:  # Another worker has made the offer with this same press.
        return Outcome(old)
    opponent_id = old.opponent_of(request.user_id)
    if opponent_id == FORGOTTEN:
        raise Refused("opponent gone")
    server = servers.load(db, request.guild_id)
    require_welcome(request, server)

    offered_by = old.rematch_by if request.now < (old.rematch_until or 0) else None
    if offered_by == request.user_id:
        raise Refused("already offered", old)
    if not offered_by:  # As with a challenge, offering counts as a start and accepting does not.
        require_rested(db, request, server)
    setup = Setup(old.variant, old.level, old.first, opponent_id)
    room = find_room(request, server, live_games(db, request, here), set(old.players), setup)
    if not offered_by:
        servers.note_start(db, server, request.user_id, request.now)
    if old.is_duel and not offered_by:
        until = request.now + old.turn_seconds
        offer = old._replace(rematch_by=request.user_id, rematch_until=until)
        return Outcome(store(db, touch(offer, request)))

    others = vacate(db, request, room)
    others.append(store(db, touch(old._replace(rematch_by=None, rematch_until=None), request)))
    game = draft(request.id, request.place, server, setup, request.user_id)
    game = open_game(db, follow_on(game, games.last_in_series(db, old)), room.slot, request.now)
    return Outcome(game, anew=True, others=tuple(others))


def _already_started(here: list[Game], request: Request) -> Outcome | None:
    """Find what another worker made of this same interaction."""
    return next((Outcome(game, anew=True) for game in here if game.id == request.id), None)


def _address_challenge(db: Connection, request: Request, game: Game) -> Game:
    """Refuse a challenge that its guest cannot take, and decide whether it pings them."""
    if request.is_alone:
        raise Refused("nobody here")
    if game.guest_id == ANYONE:
        return game
    if opt_outs.has(db, game.guest_id):
        raise Refused("opted out", game)
    lock(db, game.host_id)  # Without this, challenges sent at the same moment would each ping.
    has_pinged = games.has_pinged(db, game.host_id, game.guest_id, request.now - PING_SECONDS)
    return game if has_pinged else game._replace(pinged_at=request.now)
