"""Starting a game or a challenge, and finding room for it in the channel."""

from random import Random

from bot.game.rules import other
from bot.sessions.clocks import PRIVATE_TURN_SECONDS, SERVER_TURN_SECONDS, settle
from bot.sessions.playing import find_game, require_player
from bot.sessions.request import Outcome, Reason, Refused, Request, Setup
from bot.sessions.results import store
from bot.sessions.thinking import answer_if_known
from bot.sessions.turns import end, forfeit, touch
from bot.storage import Connection, games, opt_outs
from bot.storage.database import lock
from bot.storage.games import ANYONE, FORGOTTEN, Game

IDLE_SECONDS = 5 * 60
"""How long a game without a clock holds its channel after the last move."""

PING_SECONDS = 10 * 60
"""How long after pinging somebody a challenger cannot ping them again."""


def start(db: Connection, request: Request, setup: Setup, resigning: int | None = None) -> Outcome:
    """Start a game, or post a challenge if it is against another person.

    The game with the id `resigning` is given up first, if it is still being played.
    """
    here = games.in_channel(db, request.channel_id, request.id)
    if started := _already_started(here, request):
        return started

    game = _new_game(request, setup)
    if game.is_duel:
        game = _challenge(db, request, game)
    others = make_room(db, request, here, setup, resigning=resigning, yet=not game.is_duel)
    game = touch(answer_if_known(game, request.now), request)
    return Outcome(games.add(db, game), anew=True, others=others)


def rematch(db: Connection, request: Request, game_id: int) -> Outcome:
    """Offer to play a finished game's opponent again, or take up their offer."""
    old = find_game(db, request, game_id)
    require_player(old, request)
    here = games.in_channel(db, request.channel_id, request.id)
    if started := _already_started(here, request):
        return started
    if old.interaction_id == request.id:
        return Outcome(old)

    opponent_id = old.opponent_of(request.user_id)
    if opponent_id == FORGOTTEN:
        raise Refused("opponent gone")
    setup = Setup(old.variant, old.level, old.first, opponent_id)
    offered_by = old.rematch_by if request.now < old.updated_at + old.turn_seconds else None
    agreed = offered_by == opponent_id or not old.is_duel
    others = make_room(db, request, here, setup, yet=agreed)
    if offered_by and not agreed:
        raise Refused("already offered", old)
    old = store(db, touch(old._replace(rematch_by=None if agreed else request.user_id), request))
    if not agreed:
        return Outcome(old, others=others)
    game = _follow_on(_new_game(request, setup), games.last_in_series(db, old))
    return Outcome(games.add(db, touch(game, request)), anew=True, others=(*others, old))


def make_room(
    db: Connection,
    request: Request,
    here: list[Game],
    setup: Setup | None,
    *,
    resigning: int | None = None,
    yet: bool = True,
) -> tuple[Game, ...]:
    """Free the channel or refuse, and return the games that this ended.

    If the room is not needed `yet`, an idle game is left to carry on until it is.
    """
    ended = []
    for game in (settle(db, request, game) for game in here if game.slot is not None):
        is_player = request.user_id in game.players
        if game.ending:
            ended.append(game)
        elif game.id == resigning and is_player:
            ended.append(store(db, touch(forfeit(game, request.user_id, "resigned"), request)))
        elif request.now < free_at(game):
            busy: Reason = "busy with yours" if is_player else "busy"
            raise Refused(busy if setup else "no room to accept", game, setup)
        elif yet:
            ended.append(store(db, touch(end(game, "abandoned"), request)))
    return tuple(ended)


def free_at(game: Game) -> int:
    """Return when a live game stops holding its channel if nobody moves."""
    return game.deadline or game.updated_at + IDLE_SECONDS


def _already_started(here: list[Game], request: Request) -> Outcome | None:
    """Find what another worker made of this same interaction."""
    return next((Outcome(game, anew=True) for game in here if game.id == request.id), None)


def _new_game(request: Request, setup: Setup) -> Game:
    game = Game(
        id=request.id,
        channel_id=request.channel_id,
        guild_id=request.guild_id,
        can_post=request.can_post,
        variant=setup.variant,
        level=setup.level,
        first=setup.first,
        host_id=request.user_id,
        guest_id=setup.opponent_id,
        # Seeded, so that the coin falls the same way for every worker.
        host_side={"me": 0, "opponent": 1}.get(setup.first, Random(request.id).randrange(2)),
        interaction_id=request.id,
        updated_at=request.now,
        slot=0,
    )
    turn_seconds = SERVER_TURN_SECONDS if request.guild_id else PRIVATE_TURN_SECONDS
    return game._replace(turn_seconds=turn_seconds) if game.is_duel else game


def _challenge(db: Connection, request: Request, game: Game) -> Game:
    if request.is_alone:
        raise Refused("nobody here")
    if opt_outs.has(db, game.guest_id):
        raise Refused("opted out", game)
    lock(db, game.host_id)  # Or challenges sent at the same moment would each ping.
    quiet = game.guest_id == ANYONE or games.has_pinged(
        db, game.host_id, game.guest_id, since=request.now - PING_SECONDS
    )
    return game._replace(slot=None, pinged_at=None if quiet else request.now)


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
