"""Rates a game between two people, within limits that make farming slow."""

from openskill.models import PlackettLuce

from bot.game.rules import other
from bot.model import FORGOTTEN, Game
from bot.storage import Connection, games, ratings
from bot.storage.ratings import Rating

GAMES_TO_RANK = 5
MOST_PER_PAIR = 3
PAIR_SECONDS = 24 * 60 * 60

_MODEL = PlackettLuce()
_FIRST_POINTS = 1500
_POINTS_PER_MU = 30  # As in chess, 400 points ahead is then about ten wins to one.


def rate(db: Connection, game: Game) -> Game:
    """Change both players' ratings if the game may, and return it with the changes."""
    if FORGOTTEN in game.players:
        return game
    pair = (game.host_id, game.guest_id)
    known = ratings.of_pair(db, pair, game.scope_id, game.variant)
    host, guest = (known.get(user_id) or _first_rating(user_id, game) for user_id in pair)
    if games.count_rated(db, game.scope_id, pair, _end_of(game) - PAIR_SECONDS) >= MOST_PER_PAIR:
        return game

    ranks: list[float] = [game.winner == side for side in (other(game.host_side), game.host_side)]
    skills = _MODEL.rate([[_MODEL.rating(old.mu, old.sigma)] for old in (host, guest)], ranks=ranks)
    rated_at = max(_end_of(game), host.rated_at + 1, guest.rated_at + 1)
    points: tuple[int, ...] = ()
    for old, opponent, [skill] in zip((host, guest), (guest, host), skills, strict=True):
        new = _meet(old, opponent.user_id)._replace(
            mu=skill.mu, sigma=skill.sigma, points=_points(skill.mu), rated_at=rated_at
        )
        ratings.save(db, new)
        points += (new.points, new.points - old.points)
    return game._replace(rated_at=rated_at, points=points)


def _end_of(game: Game) -> int:
    return game.ended_at or game.updated_at


def _first_rating(user_id: int, game: Game) -> Rating:
    key = (user_id, game.scope_id, game.variant)
    return Rating(*key, _MODEL.mu, _MODEL.sigma, _FIRST_POINTS, 0, 0, FORGOTTEN, False)


def _meet(rating: Rating, opponent_id: int) -> Rating:
    has_met_no_other = not rating.games or rating.only_opponent == opponent_id
    only_opponent = opponent_id if has_met_no_other else None
    played = rating.games + 1
    is_ranked = only_opponent is None and played >= GAMES_TO_RANK
    return rating._replace(games=played, only_opponent=only_opponent, is_ranked=is_ranked)


def _points(mu: float) -> int:
    """Turn skill into points. Sigma is left out, because with it a win could lower the number."""
    return round(_FIRST_POINTS + (mu - _MODEL.mu) * _POINTS_PER_MU)
