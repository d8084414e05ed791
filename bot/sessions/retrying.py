"""Playing a move of a finished game again, against the computer."""

from bot.sessions.admission import (
    enter,
    find_room,
    live_games,
    move_in,
    require_rested,
    require_welcome,
)
from bot.sessions.finding import reviewable_game
from bot.sessions.opening import draft, open_game
from bot.sessions.request import Outcome, Refused, Request, Setup
from bot.sessions.starting import already_started
from bot.storage import Connection, servers


def retry(
    db: Connection, request: Request, game_id: int, turn: int, leaving: int | None = None
) -> Outcome:
    """Start a game here from just before a turn, with the user on that turn's side."""
    here = enter(db, request)
    if started := already_started(here, request):
        return started
    old = reviewable_game(db, request, game_id)
    if turn not in range(len(old.moves)):
        raise Refused("unknown button")
    server = servers.load(db, request.guild_id)
    require_welcome(request, server)
    require_rested(db, request, server)
    live = live_games(db, request, here)
    room = find_room(request, server, live, {request.user_id}, leaving, answering=old, turn=turn)
    servers.note_start(db, server, request.user_id, request.now)

    setup = Setup(old.variant, old.level if old.kind == "computer" else "master", old.first)
    game = draft(request.id, request.place, server, setup, request.user_id)
    game = game._replace(
        moves=old.moves[:turn], inherited=turn, host_side=turn % 2, retry_marks=old.marks
    )
    others = move_in(db, request, room, here, game)
    return Outcome(open_game(db, game, room.slot, request.now), anew=True, others=others)
