"""One player's games, in every server and chat."""

from typing import NamedTuple

from bot.model import Game
from bot.sessions.request import Request
from bot.storage import Connection, games

PAGE_SIZE = 6  # Links are long, and a message holds 2,000 characters.


class Listing(NamedTuple):
    """One page."""

    user_id: int
    page: int
    games: list[Game]
    has_more: bool


def list_games(db: Connection, request: Request, page: int = 0) -> Listing:
    """Return a page, counted from 0: games that wait for the user, other live ones, the rest."""
    user_id, skip = request.user_id, max(0, page) * PAGE_SIZE
    unfinished = sorted(
        games.unfinished_of(db, user_id),
        key=lambda game: (not waits_for(game, user_id), not game.deadline, game.deadline, -game.id),
    )
    found = unfinished[skip : skip + PAGE_SIZE + 1]
    found += games.finished_of(db, user_id, max(0, skip - len(unfinished)), PAGE_SIZE + 1)
    if skip and not found:
        return list_games(db, request)
    return Listing(user_id, max(0, page), found[:PAGE_SIZE], len(found) > PAGE_SIZE)


def waits_for(game: Game, user_id: int) -> bool:
    """Say whether an unfinished game needs this player's move, or their answer to a challenge."""
    return user_id == (game.guest_id if game.is_challenge else game.player_to_move)
