"""Forgetting a user, at their own request or the operator's."""

from bot.model import Game
from bot.sessions import pings
from bot.sessions.results import store
from bot.sessions.turns import end, forfeit, without_rematch_offer
from bot.storage import Connection, erasing, games
from bot.storage.database import lock


def forget(db: Connection, user_id: int, now: int) -> tuple[list[Game], int]:
    """End a user's games and erase them. Return the games that this ended, and count them all."""
    lock(db, user_id)
    for game in games.on_offer_of(db, user_id):
        store(db, without_rematch_offer(game)._replace(updated_at=now))
    ended = [
        store(db, _leave(db, game, user_id, now)._replace(updated_at=now))
        for game in games.unfinished_of(db, user_id)
    ]
    return ended, erasing.erase_user(db, user_id)


def _leave(db: Connection, game: Game, user_id: int, now: int) -> Game:
    """Being forgotten is no way out of a loss."""
    if game.is_challenge:
        return end(game, "withdrawn" if user_id == game.host_id else "declined")
    over = forfeit(game, user_id, "resigned")
    return over._replace(**pings.news_from(db, over, user_id, now))
