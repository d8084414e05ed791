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
from bot.sessions.starting import PING_SECONDS, already_started, start
from bot.sessions.turns import touch
from bot.storage import Connection, games, opt_outs, servers


def rematch(
    db: Connection,
    request: Request,
    game_id: int,
    leaving: int | None = None,
    *,
    may_offer: bool = True,
) -> Outcome:
    """Offer to play a finished game's opponent again, or take up their offer on any board."""
    here = enter(db, request)
    pressed = finished_game(db, request, game_id)
    require_player(pressed, request)
    if started := already_started(here, request):
        return started
    if (opponent_id := pressed.opponent_of(request.user_id)) == FORGOTTEN:
        raise Refused("opponent gone")
    server = servers.load(db, request.guild_id)
    require_welcome(request, server)
    live = live_games(db, request, here)
    if under_way := next((game for game in live if game.series == pressed.series), None):
        raise Refused("rematch under way", under_way)

    last = games.last_in_series(db, pressed)
    is_elsewhere = leaving is not None or last.id != pressed.id
    if last.interaction_id == request.id and last.rematch_by:  # Another worker was first.
        return Outcome(last, anew=is_elsewhere)
    offer = _standing_offer(here, request, last)
    if not (offer or may_offer):
        raise Refused("rematch lapsed")
    if not offer:  # As with a challenge, offering counts as a start and accepting does not.
        require_rested(db, request, server)
    players = set(last.players) if offer else {request.user_id}
    room = find_room(request, server, live, players, leaving, answering=offer or pressed)
    if not offer:
        servers.note_start(db, server, request.user_id, request.now)
    if last.is_duel and not offer:
        left = tuple(leave(db, request, room))
        return Outcome(_offer(db, request, last), anew=is_elsewhere, others=left)

    setup = Setup(last.variant, last.level, last.first, opponent_id)
    game = follow_on(draft(request.id, request.place, server, setup, request.user_id), last)
    game = game._replace(
        turn_seconds=allowed_turn(server, last.turn_seconds), seen_at=(offer or last).seen_at
    )
    others = move_in(db, request, room, here, game)
    game = pings.announce_beginning(db, game, request.user_id, request.now)
    return Outcome(open_game(db, game, room.slot, request.now), anew=True, others=others)


def challenge_winner(db: Connection, request: Request, game_id: int) -> Outcome:
    """Challenge whoever won a duel, to the same variant at the same pace."""
    old = finished_game(db, request, game_id)
    if old.winner is None or not (old.is_duel and old.has_result):
        raise Refused("unknown button")
    winner_id = old.players[old.winner]
    if winner_id == request.user_id:
        raise Refused("own win")
    if winner_id == FORGOTTEN:
        raise Refused("opponent gone")
    setup = Setup(old.variant, opponent_id=winner_id, pace=old.pace)
    return start(db, request, setup, goes_ahead=True)


def _standing_offer(here: list[Game], request: Request, last: Game) -> Game | None:
    """Return the opponent's offer in this series. Refuse a second offer to the same person."""
    offers = [game for game in here if game.rematch_by and {*game.players} == {*last.players}]
    for game in offers:
        if game.series == last.series and game.rematch_by != request.user_id:
            return game
    if any(game.rematch_by == request.user_id for game in offers):
        raise Refused("already offered")
    return None


def _offer(db: Connection, request: Request, last: Game) -> Game:
    until = request.now + last.offer_seconds
    offer = last._replace(rematch_by=request.user_id, rematch_until=until, alarm_at=until)
    news = pings.news_from(db, offer, request.user_id, request.now)
    opponent_id = last.opponent_of(request.user_id)
    has_declined = games.declined_at(db, request.user_id, opponent_id) > request.now - PING_SECONDS
    if has_declined or opt_outs.has(db, opponent_id):  # An offer is no way round a refusal.
        news["owed"] = ()
    return store(db, touch(offer, request, **news))
