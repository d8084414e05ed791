"""Time limits: timeouts, pings that come due, and moves that the computer still owes."""

import asyncio
from functools import partial

from bot.chat.feature import Feature
from bot.chat.responding import Responder
from bot.sessions import clocks
from bot.sessions.clocks import MoveOwed
from bot.storage import deadlines
from bot.storage.deadlines import Shard

feature = Feature()


@feature.sweep
async def ring_alarms(responder: Responder, shard: Shard) -> bool:
    """Each game is an action of its own, so that a long backlog holds up nobody's move."""
    run = responder.publisher.run
    # A move that was made in time may still be waiting for the database, and must not lose.
    while due := await run(
        partial(clocks.due, shard=shard, now=responder.now(), lag=responder.longest_wait())
    ):
        rings = (partial(clocks.ring, game_id=game.id, now=responder.now()) for game in due)
        for failure in await asyncio.gather(*map(run, rings), return_exceptions=True):
            if isinstance(failure, BaseException):
                raise failure
    return await run(partial(deadlines.any_running, shard=shard))


@feature.on(MoveOwed)
def think_again(responder: Responder, event: MoveOwed) -> None:
    responder.thinker.consider(event.game)
