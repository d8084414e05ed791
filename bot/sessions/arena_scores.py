"""Scores an arena's game, in the transaction that ends it."""

from dataclasses import dataclass

from bot.model import Game
from bot.sessions.news import Event, announce
from bot.sessions.pairing import award, next_reached, ranked
from bot.storage import Connection, entrants, gatherings
from bot.storage.gatherings import Arena


@dataclass(frozen=True)
class Scored(Event):
    """One of an arena's games has ended."""

    arena_id: int


def score(db: Connection, game: Game, arena_id: int) -> Game:
    """Give a finished game's points, and return it with where its players now stand."""
    arena = gatherings.find(db, Arena, arena_id)
    if not arena or arena.is_over or game.updated_at > arena.scores_until:
        return game
    table = {entrant.user_id: entrant for entrant in entrants.of_arena(db, arena_id)}
    if not table.keys() >= set(game.players):
        return game
    reached = next_reached(table.values())
    for user_id in sorted(game.players):
        new = table[user_id] = award(table[user_id], game, reached)
        entrants.change(db, new, points=new.points, wins=new.wins, reached=new.reached)
    announce(db, Scored(arena_id))
    order = [entrant.user_id for entrant in ranked(table.values())]
    standings = ((table[user_id].points, order.index(user_id) + 1) for user_id in game.players)
    return game._replace(arena_scores=sum(standings, ()))
