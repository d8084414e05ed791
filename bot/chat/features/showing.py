"""What is stored reaches the screen: at once if Discord allows, and otherwise later."""

from functools import partial
from typing import Any

from bot.chat.feature import Feature
from bot.chat.responding import Responder
from bot.sessions import showing
from bot.sessions.news import Changed
from bot.storage import redraws
from bot.storage.deadlines import Shard

feature = Feature()


@feature.on(Changed)
def redraw(responder: Responder, event: Changed) -> None:
    """Draw a change that the answer to its interaction has not shown."""
    if responder.boards.is_behind(event.game):
        responder.spawn(responder.boards.redraw(event.game))


@feature.sweep
async def catch_up(responder: Responder, shard: Shard) -> bool:
    """Draw the boards that have been left behind, as many as there is room for."""
    run, boards = responder.publisher.run, responder.boards
    while True:
        asked: dict[str, Any] = {"shard": shard, "now": responder.now(), "most": boards.room}
        checked = await run(partial(showing.check_boards, is_shown=boards.is_shown, **asked))
        for game in checked.behind:
            responder.spawn(boards.redraw(game))
        if checked.behind or not boards.room or not checked.has_more:
            return await run(partial(redraws.any_pending, shard=shard))
