"""Acting on a game under way. A button names its game; a command means the channel's."""

from bot.game.rules import Square
from bot.game.squares import parse_square
from bot.sessions.request import Outcome, Refused, Request
from bot.sessions.turns import give_up, let_computer_answer, place, touch
from bot.storage import Connection, games
from bot.storage.games import Game


def tap(
    db: Connection, request: Request, game_id: int, moves_seen: int, square: Square, message_id: int
) -> Outcome:
    """Play a square pressed on a board that showed `moves_seen` moves."""
    game = find_game(db, request, game_id)
    if game.ending:
        return Outcome(game)
    require_player(game, request)
    if moves_seen != len(game.moves) or message_id < game.message_id:
        return Outcome(game)
    return _move(db, request, game, square)


def type_move(db: Connection, request: Request, entry: str) -> Outcome:
    """Play a square given by name."""
    game = find_game(db, request)
    require_player(game, request)
    # Ids grow with time, so this move was already played, or typed before the latest one.
    if game.ending or request.id <= game.interaction_id:
        return Outcome(game)
    if request.racing:
        raise Refused("raced", game)
    square = parse_square(entry, game.rules.SIZE)
    if square is None:
        raise Refused("not a square", game)
    return _move(db, request, game, square)


def resign(db: Connection, request: Request, game_id: int | None = None) -> Outcome:
    """Give up."""
    game = find_game(db, request, game_id)
    if game.ending:
        return Outcome(game)
    require_player(game, request)
    return Outcome(games.save(db, touch(give_up(game, request.user_id), request)))


def show_board(db: Connection, request: Request, game_id: int | None = None) -> Outcome:
    """Ask for the board in a new message. Anyone may."""
    return Outcome(find_game(db, request, game_id), anew=True)


def playable_game(db: Connection, request: Request) -> Game | None:
    """Return the channel's game if it is this user's turn in it."""
    here = games.in_channel(db, request.channel_id, request.id)
    return next((game for game in here if game.player_to_move == request.user_id), None)


def record_board(db: Connection, game_id: int, message_id: int) -> tuple[Game, int]:
    """Make the newer of two boards the live one. Return the game, and the board that was live."""
    game = games.find(db, game_id)
    assert game is not None
    if message_id <= game.message_id:
        return game, game.message_id
    return games.save(db, game._replace(message_id=message_id)), game.message_id


def find_game(db: Connection, request: Request, game_id: int | None = None) -> Game:
    """Return the game with this id, or else the channel's, or refuse."""
    if game_id is not None:
        game = games.find(db, game_id)
        if game is None or game.channel_id != request.channel_id:
            raise Refused("game gone")
        return game
    here = games.in_channel(db, request.channel_id, request.id)
    if not here:
        raise Refused("no game")
    # If another worker has ended a game with this same interaction, that is the one meant.
    return max(here, key=lambda game: game.interaction_id == request.id)


def require_player(game: Game, request: Request) -> None:
    """Refuse a spectator."""
    if request.user_id not in game.players:
        raise Refused("not your game", game)


def _move(db: Connection, request: Request, game: Game, square: Square) -> Outcome:
    if square not in game.rules.legal_moves(game.moves):
        raise Refused("square taken", game)
    game = let_computer_answer(place(game, square), request)
    return Outcome(games.save(db, touch(game, request)))
