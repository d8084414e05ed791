"""How a game changes. These functions return a new game and store nothing."""

from bot.computer.levels import choose_move
from bot.game.rules import Side, Square, other
from bot.sessions.request import Request
from bot.storage.games import COMPUTER, Ending, Game


def touch(game: Game, request: Request) -> Game:
    """Note which interaction changed the game, so that a second worker does not repeat it."""
    return game._replace(interaction_id=request.id, updated_at=request.now)


def place(game: Game, square: Square) -> Game:
    """Play a legal square, and end the game if that decides it."""
    game = game._replace(moves=(*game.moves, square))
    if game.rules.legal_moves(game.moves):
        return game
    return end(game, "played", game.rules.winner(game.moves))


def let_computer_answer(game: Game, request: Request) -> Game:
    """Play the computer's move, if it is on turn."""
    if game.ending or game.player_to_move != COMPUTER:
        return game
    return place(game, choose_move(game.rules, game.moves, game.level, request.random("move")))


def give_up(game: Game, user_id: int) -> Game:
    """End the game as a loss for one of its players."""
    return end(game, "resigned", other(game.players.index(user_id)))


def end(game: Game, ending: Ending, winner: Side | None = None) -> Game:
    """Set the result, which frees the channel."""
    return game._replace(ending=ending, winner=winner, slot=None)
