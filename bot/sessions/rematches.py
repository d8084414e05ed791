"""What a finished duel leads to: a rematch, or a challenge to its winner."""

from bot.model import FORGOTTEN, Game
from bot.sessions import pings
from bot.sessions.admission import (
    enter,
    find_room,
    leave,
    live_games,
    move_in,
    require_rested,
    require_welcome,
)
from bot.sessions.finding import finished_game, require_player
from bot.sessions.opening import allowed_turn, draft, follow_on, open_game
from bot.sessions.request import Outcome, Refused, Request, Setup
from bot.sessions.results import store
from bot.sessions.starting import already_started, start
from bot.sessions.turns import touch
from bot.storage import Connection, games, servers


def rematch(db: Connection, request: Request, game_id: int, leaving: int | None = None) -> Outcome:
    """Offer to play a finished game's opponent again, or take up their offer on any board."""
    here = enter(db, request)
    old = finished_game(db, request, game_id)
    require_player(old, request)
    if started := already_started(here, request):
        return started
    if old.interaction_id == request.id:  # Another worker has made the offer with this same press.
        return Outcome(old, anew=leaving is not None)
    opponent_id = old.opponent_of(request.user_id)
    if opponent_id == FORGOTTEN:
        raise Refused("opponent gone")
    server = servers.load(db, request.guild_id)
    require_welcome(request, server)

    live = live_games(db, request, here)
    if under_way := next((game for game in live if game.series == old.series), None):
        raise Refused("rematch under way", under_way)
    offer = next((game for game in here if game.rematch_by and game.series == old.series), None)
    if offer and offer.rematch_by == request.user_id:
        raise Refused("already offered", old)
    if not offer:  # As with a challenge, offering counts as a start and accepting does not.
        require_rested(db, request, server)
    players = set(old.players) if offer else {request.user_id}
    room = find_room(request, server, live, players, leaving, answering=old)
    if not offer:
        servers.note_start(db, server, request.user_id, request.now)
    if old.is_duel and not offer:
        left = tuple(leave(db, request, room))
        return Outcome(_offer(db, request, old), anew=leaving is not None, others=left)

    setup = Setup(old.variant, old.level, old.first, opponent_id)
    game = draft(request.id, request.place, server, setup, request.user_id)
    game = follow_on(game, games.last_in_series(db, old))._replace(
        turn_seconds=allowed_turn(server, old.turn_seconds), seen_at=(offer or old).seen_at
    )
    others = move_in(db, request, room, here, game)
    game = pings.announce_beginning(db, game, request.user_id, request.now)
    return Outcome(open_game(db, game, room.slot, request.now), anew=True, others=others)


def challenge_winner(db: Connection, request: Request, game_id: int) -> Outcome:
    """Challenge whoever won a duel, to the same variant at the same pace."""
    old = finished_game(db, request, game_id)
    if old.winner is None or not old.is_duel:
        raise Refused("unknown button")
    winner_id = old.players[old.winner]
    if winner_id == request.user_id:
        raise Refused("own win")
    if winner_id == FORGOTTEN:
        raise Refused("opponent gone")
    setup = Setup(old.variant, opponent_id=winner_id, pace=old.pace)
    return start(db, request, setup, goes_ahead=True)


def _offer(db: Connection, request: Request, old: Game) -> Game:
    until = request.now + old.offer_seconds
    offer = old._replace(rematch_by=request.user_id, rematch_until=until, alarm_at=until)
    news = pings.news_from(db, offer, request.user_id, request.now)
    return store(db, touch(offer, request, **news))
