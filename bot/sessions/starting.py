"""Starting a game, a challenge or a rematch."""

from collections.abc import Sequence
from zlib import crc32

from bot.game.rules import other
from bot.sessions.admission import enter, make_room, require_rested, require_welcome
from bot.sessions.finding import find_game, require_player
from bot.sessions.request import Outcome, Refused, Request, Setup
from bot.sessions.results import store
from bot.sessions.thinking import answer_if_known
from bot.sessions.turns import touch
from bot.storage import Connection, games, opt_outs, servers
from bot.storage.database import lock
from bot.storage.games import ANYONE, FORGOTTEN, Game
from bot.storage.servers import Server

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

    game = _new_game(request, server, setup)
    if game.is_duel:
        game = _challenge(db, request, game)
    setup = setup._replace(variant=game.variant, level=game.level)
    slot, others = make_room(
        db,
        request,
        server,
        here,
        {request.user_id},
        setup,
        resigning=resigning,
        yet=not game.is_duel,
    )
    if not game.is_duel:
        game = answer_if_known(game._replace(slot=slot), request.now)
    servers.note_start(db, server, request.user_id, request.now)
    return Outcome(games.add(db, touch(game, request)), anew=True, others=others)


def rematch(db: Connection, request: Request, game_id: int) -> Outcome:
    """Offer to play a finished game's opponent again, or take up their offer."""
    here = enter(db, request)
    old = find_game(db, request, game_id)
    require_player(old, request)
    if started := _already_started(here, request):
        return started
    if old.interaction_id == request.id:
        return Outcome(old)
    opponent_id = old.opponent_of(request.user_id)
    if opponent_id == FORGOTTEN:
        raise Refused("opponent gone")
    server = servers.load(db, request.guild_id)
    require_welcome(request, server)

    setup = Setup(old.variant, old.level, old.first, opponent_id)
    offered_by = old.rematch_by if request.now < old.updated_at + old.turn_seconds else None
    agreed = offered_by == opponent_id or not old.is_duel
    if offered_by and not agreed:
        raise Refused("already offered", old)
    if not offered_by:  # As with a challenge, offering is a start and accepting is none.
        require_rested(db, request, server)
    slot, others = make_room(db, request, server, here, set(old.players), setup, yet=agreed)
    if not offered_by:
        servers.note_start(db, server, request.user_id, request.now)
    old = store(db, touch(old._replace(rematch_by=None if agreed else request.user_id), request))
    if not agreed:
        return Outcome(old, others=others)
    game = _follow_on(_new_game(request, server, setup), games.last_in_series(db, old))
    game = games.add(db, touch(game._replace(slot=slot), request))
    return Outcome(game, anew=True, others=(*others, old))


def _already_started(here: list[Game], request: Request) -> Outcome | None:
    """Find what another worker made of this same interaction."""
    return next((Outcome(game, anew=True) for game in here if game.id == request.id), None)


def _new_game(request: Request, server: Server, setup: Setup) -> Game:
    game = Game(
        id=request.id,
        channel_id=request.channel_id,
        guild_id=request.guild_id,
        can_post=request.can_post,
        variant=setup.variant or server.variant,
        level=setup.level or server.level,
        first=setup.first,
        host_id=request.user_id,
        guest_id=setup.opponent_id,
        host_side={"me": 0, "opponent": 1}.get(setup.first, _toss(request)),
        language=server.language or request.language,
        emojis=server.emojis,
    )
    return game._replace(turn_seconds=server.turn_seconds) if game.is_duel else game


def _toss(request: Request) -> int:
    """Toss a coin that falls the same way for every worker."""
    return crc32(b"%d" % request.id) % 2


def _challenge(db: Connection, request: Request, game: Game) -> Game:
    if request.is_alone:
        raise Refused("nobody here")
    if opt_outs.has(db, game.guest_id):
        raise Refused("opted out", game)
    lock(db, game.host_id)  # Or challenges sent at the same moment would each ping.
    quiet = game.guest_id == ANYONE or games.has_pinged(
        db, game.host_id, game.guest_id, since=request.now - PING_SECONDS
    )
    return game._replace(pinged_at=None if quiet else request.now)


def _follow_on(game: Game, last: Game) -> Game:
    """Make a new game the next in a series: the other player starts, and the score carries over."""
    host_wins, guest_wins, draws = last.score
    return game._replace(
        host_id=last.host_id,
        guest_id=last.guest_id,
        host_side=other(last.host_side),
        series_id=last.series_id or last.id,
        host_wins=host_wins,
        guest_wins=guest_wins,
        draws=draws,
    )
