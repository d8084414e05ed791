"""The lines that a game leaves in the log."""

import logging

from bot.chat.feature import Feature
from bot.chat.responding import Responder
from bot.model import Game
from bot.sessions.news import Changed, Ended

log = logging.getLogger(__name__)

feature = Feature()


@feature.on(Changed)
def log_progress(responder: Responder, event: Changed) -> None:
    if not event.game.ending:
        log_change(event.game)


@feature.on(Ended)
def log_end(responder: Responder, event: Ended) -> None:
    log_change(event.game)


def log_change(game: Game) -> None:
    """Log a game's beginning and its end, and at DEBUG all between."""
    if game.ending:
        log.info("game %d ended: %s after %d moves", game.id, game.ending, len(game.moves))
    elif not game.version:
        log.info("game %d began: %s in channel %d", game.id, game.variant, game.channel_id)
    else:
        log.debug("game %d is at move %d", game.id, len(game.moves))
