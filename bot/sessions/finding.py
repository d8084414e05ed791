"""Finds the game that somebody means. A button names its game; a command does not."""

from bot.model import Game
from bot.sessions import crowds
from bot.sessions.clocks import settle
from bot.sessions.request import Refused, Request
from bot.storage import Connection, games


def find_game(db: Connection, request: Request, game_id: int | None = None) -> Game:
    """Return the game with this id, or else the one meant here, with its clock settled."""
    game = _meant_here(db, request) if game_id is None else games.find(db, game_id)
    if game is None or game.channel_id != request.channel_id:
        raise Refused("game gone")
    return settle(db, request, game)


def finished_game(db: Connection, request: Request, game_id: int) -> Game:
    """Return a game for a button that only finished boards have."""
    game = find_game(db, request, game_id)
    if game.phase != "over":
        raise Refused("unknown button")
    return game


def reviewable_game(db: Connection, request: Request, game_id: int) -> Game:
    """Return a finished game of this channel's, or one of the user's own from anywhere."""
    game = games.find(db, game_id)
    if game and game.ending and request.user_id in game.players:
        return game
    return finished_game(db, request, game_id)


def playable_game(db: Connection, request: Request) -> Game | None:
    """Return the user's game here if it is their turn or, if they have none, the crowd's."""
    for game in games.in_channel(db, request.channel_id, request.id):
        if game.phase == "live" and request.user_id in game.players:
            return game if game.player_to_move == request.user_id else None
    return crowds.open_here(db, request)


def require_player(game: Game, request: Request) -> None:
    """Refuse a spectator."""
    if request.user_id not in game.players:
        raise Refused("not your game", game)


def _meant_here(db: Connection, request: Request) -> Game:
    def likelihood(game: Game) -> tuple[bool, bool, int]:
        # Another worker may have ended it with this same interaction. A spectator gets the latest.
        return (
            game.interaction_id == request.id,
            request.user_id in game.players,
            game.interaction_id,
        )

    here = games.in_channel(db, request.channel_id, request.id)
    if begun := [game for game in here if not game.is_challenge]:
        return max(begun, key=likelihood)
    if crowds_game := crowds.open_here(db, request):
        raise Refused("crowd running", crowds_game)
    raise Refused("no game", games.last_ended(db, request.channel_id))
