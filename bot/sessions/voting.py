"""How a crowd's votes are counted. Nothing here is stored."""

from collections import Counter
from collections.abc import Sequence

from bot.computer.player import Prospects
from bot.game.rules import Square
from bot.storage.votes import Vote

_AS_GOOD = 0.02  # Estimates that are closer than this cannot be told apart.


def tally(votes: Sequence[Vote]) -> list[tuple[Square, int]]:
    """Count each square's votes, the leader first. The first to reach a count wins a tie."""
    reached = {vote.square: vote.id for vote in sorted(votes)}
    counts = Counter(vote.square for vote in votes)
    return sorted(counts.items(), key=lambda item: (-item[1], reached[item[0]]))


def best_moves(prospects: Prospects) -> set[Square]:
    """Return the moves that are as good as the best."""
    best = next(iter(prospects.values()))
    return {square for square, prospect in prospects.items() if prospect >= best - _AS_GOOD}
