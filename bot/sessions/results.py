"""Stores games. A result goes into the records and ratings in the same transaction, so once."""

from bot.model import COMPUTER, FORGOTTEN, Game
from bot.sessions import arena_scores, months, pings
from bot.sessions.news import Changed, Ended, announce
from bot.sessions.rating import rate
from bot.sessions.standings import note_return
from bot.storage import Connection, games, records
from bot.storage.database import lock
from bot.storage.records import PEOPLE

BACKLOG_LIMIT = 25
REDRAW_SECONDS = 15  # By then a change has been shown, or the attempt has failed.


def store(db: Connection, game: Game, *, was: Game | None = None, is_visible: bool = True) -> Game:
    """Save a changed game, count it if it has ended, and announce a change that is visible.

    `was` is the game as it was read, which makes saving cheaper.
    """
    has_just_ended = game.ending and game.ended_at is None
    if has_just_ended and game.arena_id:
        game = arena_scores.score(db, game, game.arena_id)
    # Ratings depend on the order of games, so a duel is not counted before those in the backlog.
    if game.ending and not game.counted and not (game.is_duel and games.uncounted(db, 1)):
        game = _count(db, game)
    elif has_just_ended:
        game = _date(db, game)
    redraw_at, edition = pings.last_news_at(game) + REDRAW_SECONDS, game.edition + 1
    redraw = {"redraw_at": redraw_at, "is_unshown": False, "edition": edition} if is_visible else {}
    game = games.save(db, game, was=was, alarm_at=pings.alarm(game), **redraw)
    if is_visible:
        announce(db, Changed(game))
    if has_just_ended:
        announce(db, Ended(game))
    return game


def count_backlog(db: Connection) -> int:
    """Count some games that an older version finished. Return how many."""
    counted = [games.save(db, _count(db, game)) for game in games.uncounted(db, BACKLOG_LIMIT)]
    dated = [games.save(db, _date(db, game)) for game in games.undated(db, BACKLOG_LIMIT)]
    return len(counted + dated)


def _date(db: Connection, game: Game) -> Game:
    """Note when a game ended. If an older version rated it, it is still missing from its month."""
    if game.rated_at:
        months.count(db, game, game.rated_at)
    return game._replace(ended_at=game.rated_at or game.updated_at)


def _count(db: Connection, game: Game) -> Game:
    game = game._replace(counted=True, ended_at=game.ended_at or game.updated_at)
    if not game.has_result or game.kind == "self" or game.is_retry:
        return game
    people = sorted(set(game.players) - {COMPUTER, FORGOTTEN})
    for user_id in people:
        lock(db, user_id)  # They may be finishing another game at this moment.
        note_return(db, user_id, game.scope_id)
    if game.is_duel:
        game = rate(db, game)
    if game.rated_at:
        months.count(db, game, game.ended_at or game.updated_at)
    for user_id in people:
        if (result := _result(game, user_id)) != "W" or not game.hinted:
            for against in _opponents(game, user_id):
                records.add(db, user_id, game.scope_id, game.variant, against, result)
    return game


def _result(game: Game, user_id: int) -> str:
    if game.winner is None:
        return "L" if game.ending == "abandoned" else "D"  # Release 1.0.0 ended idle games so.
    return "W" if game.players[game.winner] == user_id else "L"


def _opponents(game: Game, user_id: int) -> list[str]:
    """Name what the game was against, for each record that it belongs in."""
    if not game.is_duel:
        return [game.level]
    opponent_id = game.opponent_of(user_id)
    return [PEOPLE] if opponent_id == FORGOTTEN else [PEOPLE, str(opponent_id)]
