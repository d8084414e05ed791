"""Stores games. A result goes into the records and ratings in the same transaction, so once."""

from bot.sessions.rating import rate
from bot.storage import Connection, games, records
from bot.storage.database import lock
from bot.storage.games import COMPUTER, FORGOTTEN, Game
from bot.storage.records import PEOPLE

BACKLOG_LIMIT = 25


def store(db: Connection, game: Game) -> Game:
    """Save a changed game, and count it if it has ended."""
    # Ratings depend on the order of games, so behind a backlog a duel waits for its turn.
    if game.ending and not game.counted and not (game.is_duel and games.uncounted(db, 1)):
        game = _count(db, game)
    return games.save(db, game)


def count_backlog(db: Connection) -> int:
    """Count some games that a version without records finished. Return how many."""
    return len([games.save(db, _count(db, game)) for game in games.uncounted(db, BACKLOG_LIMIT)])


def _count(db: Connection, game: Game) -> Game:
    game = game._replace(counted=True)
    if not game.has_result or game.host_id == game.guest_id:
        return game
    people = sorted(set(game.players) - {COMPUTER, FORGOTTEN})
    for user_id in people:
        lock(db, user_id)  # They may be finishing another game at this moment.
    if game.is_duel:
        game = rate(db, game)
    # Past a pair's limit, an opponent who gives up may only be doing a favour.
    is_unearned = game.hinted or (game.is_duel and not game.points and game.ending != "played")
    for user_id in people:
        if (result := _result(game, user_id)) != "W" or not is_unearned:
            for against in _opponents(game, user_id):
                records.add(db, user_id, game.scope_id, game.variant, against, result)
    return game


def _result(game: Game, user_id: int) -> str:
    if game.winner is None:
        return "L" if game.ending == "abandoned" else "D"
    return "W" if game.players[game.winner] == user_id else "L"


def _opponents(game: Game, user_id: int) -> list[str]:
    """Name what the game was against, for each record that it belongs in."""
    if not game.is_duel:
        return [game.level]
    opponent_id = game.opponent_of(user_id)
    return [PEOPLE] if opponent_id == FORGOTTEN else [PEOPLE, str(opponent_id)]
