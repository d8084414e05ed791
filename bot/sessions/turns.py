"""How a game changes. These functions return a new game and store nothing."""

from typing import Any, Literal

from bot.game.rules import Side, Square, other, side_to_move
from bot.model import Ending, Game
from bot.sessions.request import Request
from bot.storage.deadlines import REMINDER_SHARE


def touch(game: Game, request: Request) -> Game:
    """Note which interaction changed the game, so that a second worker does not repeat it.

    If the game has a clock, that starts afresh.
    """
    clock = _whole_turn(game, request.now)
    return game._replace(interaction_id=request.id, updated_at=request.now, **clock)


def restart_clock(game: Game, now: int) -> Game:
    """Give a whole turn to whoever must act next, if the game has a clock."""
    return game._replace(**_whole_turn(game, now))


def _whole_turn(game: Game, now: int) -> dict[str, Any]:
    if game.ending or not game.turn_seconds:
        return {}
    deadline = now + game.turn_seconds
    warning = 0 if game.is_challenge else game.turn_seconds // REMINDER_SHARE
    return {"deadline": deadline, "alarm_at": deadline - warning}


def place(game: Game, square: Square) -> Game:
    """Play a legal square, and end the game if that decides it."""
    game = game._replace(moves=(*game.moves, square))
    if game.rules.legal_moves(game.moves):
        return game
    return end(game, "played", game.rules.winner(game.moves))


def forfeit(game: Game, user_id: int, ending: Literal["resigned", "timed out"]) -> Game:
    """End the game as a player's loss. A duel in which somebody has yet to move is cancelled."""
    if game.is_duel and not game.has_begun:
        return end(game, "cancelled")
    side = side_to_move(game.moves)  # Somebody who plays both sides gives up for the one on turn.
    return end(game, ending, other(side) if user_id == game.player_to_move else side)


def end(game: Game, ending: Ending, winner: Side | None = None) -> Game:
    """Set the result, which frees the channel."""
    return game._replace(ending=ending, winner=winner, slot=None, deadline=None, alarm_at=None)
