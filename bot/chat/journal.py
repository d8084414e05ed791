"""The lines that a game leaves in the log."""

import logging

from bot.storage.games import Game

log = logging.getLogger(__name__)


def log_change(game: Game) -> None:
    """Log a game's beginning and its end, and at DEBUG all between."""
    if game.ending:
        log.info("game %d ended: %s after %d moves", game.id, game.ending, len(game.moves))
    elif not game.version:
        log.info("game %d began: %s in channel %d", game.id, game.variant, game.channel_id)
    else:
        log.debug("game %d is at move %d", game.id, len(game.moves))
