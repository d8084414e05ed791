"""Puts the computer's moves, and its study of a finished game, into the stored game.

In a solved variant they are part of the player's own action. Otherwise the engine finds them
outside any transaction, and `store_answer` or `store_mistakes` is a later action.
"""

from functools import lru_cache
from zlib import crc32

from bot.computer import coach, player
from bot.computer.coach import Mistake
from bot.game.rules import Moves, Square
from bot.model import Game
from bot.sessions.news import Changed, announce
from bot.sessions.results import store
from bot.sessions.turns import place
from bot.storage import Connection, games

RETHINK_SECONDS = 5
"""When the sweeper asks again for a move that has not come, as after a restart."""

_judged = lru_cache(maxsize=4096)(player.judge_moves)  # Most games share their first moves.


def answer_if_known(game: Game, now: int) -> Game:
    """Play the computer's move, and study its win, as far as that takes no thought."""
    if not player.answers_at_once(game.rules):
        return game._replace(alarm_at=now + RETHINK_SECONDS) if game.awaits_computer else game
    if game.awaits_computer:
        game = place(game, player.choose_move(game.rules, game.moves, game.level, seed_for(game)))
    return game._replace(mistakes=exact_mistakes(game)) if game.lost_to_computer else game


def exact_mistakes(game: Game) -> tuple[Mistake, ...]:
    """Study a game of a solved variant."""
    prospects = [_judged(game.rules, moves) for moves in coach.positions(game.moves)]
    return coach.find_mistakes(game.moves, prospects)


def seed_for(game: Game) -> int:
    """Return a seed for the next move, the same on every worker."""
    return crc32(f"{game.id} {len(game.moves)}".encode())


def store_answer(db: Connection, game_id: int, moves: Moves, square: Square, now: int) -> Game:
    """Play the move that the computer found after `moves`, unless the game has moved on."""
    game = games.get(db, game_id)
    if game.ending or game.moves != moves:
        # Another worker may have stored it, while only this one holds a token for the board.
        announce(db, Changed(game))
        return game
    return store(db, place(game._replace(alarm_at=None, updated_at=now), square))


def store_mistakes(db: Connection, game_id: int, mistakes: tuple[Mistake, ...]) -> Game:
    """Keep the first study of a game, so that its estimates never change."""
    game = games.get(db, game_id)
    is_on_board = game.lost_to_computer  # Only such a board names a mistake.
    if game.mistakes is None:
        return store(db, game._replace(mistakes=mistakes), is_visible=is_on_board)
    if is_on_board:  # As in `store_answer`, another worker was first.
        announce(db, Changed(game))
    return game
