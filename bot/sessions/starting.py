"""Starting a game."""

from bot.sessions.request import Outcome, Refused, Request, Setup
from bot.sessions.turns import end, give_up, let_computer_answer, touch
from bot.storage import Connection, games
from bot.storage.games import Game

IDLE_SECONDS = 5 * 60
"""How long a game without a clock holds its channel after the last move."""


def start(db: Connection, request: Request, setup: Setup, resigning: int | None = None) -> Outcome:
    """Start a game, first giving up the one with the id `resigning` if it is still being played."""
    here = games.in_channel(db, request.channel_id, request.id)
    for game in here:
        if game.id == request.id:  # Another worker has already started it.
            return Outcome(game, anew=True)

    ended = [_make_way(game, request, setup, resigning) for game in here if not game.ending]
    others = tuple(games.save(db, game) for game in ended)
    game = let_computer_answer(_new_game(request, setup), request)
    return Outcome(games.add(db, game), anew=True, others=others)


def _make_way(game: Game, request: Request, setup: Setup, resigning: int | None) -> Game:
    """End a game that holds the channel, or refuse to."""
    is_player = request.user_id in game.players
    if game.id == resigning and is_player:
        return touch(give_up(game, request.user_id), request)
    if request.now >= game.updated_at + IDLE_SECONDS:
        return touch(end(game, "abandoned"), request)
    raise Refused("busy with yours" if is_player else "busy", game, setup)


def _new_game(request: Request, setup: Setup) -> Game:
    return Game(
        id=request.id,
        channel_id=request.channel_id,
        guild_id=request.guild_id,
        can_post=request.can_post,
        variant=setup.variant,
        level=setup.level,
        first=setup.first,
        host_id=request.user_id,
        guest_id=setup.opponent_id,
        host_side={"me": 0, "opponent": 1}.get(setup.first, request.random("toss").randrange(2)),
        interaction_id=request.id,
        updated_at=request.now,
        slot=0,
    )
