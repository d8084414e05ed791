"""Has the engine think about games, then stores and shows what it found."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import nullcontext
from functools import partial
from typing import Any

from bot.chat.boards import Boards, log_change
from bot.computer import coach, player
from bot.computer.solver import is_solvable, is_solved
from bot.engine import Engine
from bot.sessions.thinking import record_answer, record_mistakes, seed_for
from bot.storage.database import Database, Unavailable
from bot.storage.games import COMPUTER, Erased, Game

log = logging.getLogger(__name__)

_STUDY_SIMULATIONS = 10_000  # For each move of the game.
_STUDY_BATCH = 8  # Moves put to the engine at once, so that games under way get their turn.


class Thinker:
    """Two workers may think about the same move. Whichever stores it first has played it."""

    def __init__(
        self,
        database: Database,
        boards: Boards,
        clock: Callable[[], float],
        spawn: Callable[[Coroutine[Any, Any, None]], None],
    ) -> None:
        self.engine = Engine()
        self._database = database
        self._boards = boards
        self._clock = clock
        self._spawn = spawn
        self._in_mind: set[tuple[int, int]] = set()
        self._one_study_at_a_time = asyncio.Lock()

    def consider(self, game: Game) -> None:
        """Begin whatever the computer owes this game."""
        about_to_be_needed = not game.moves and not is_solved(game.rules)
        is_owed = game.awaits_computer or _awaits_lesson(game) or about_to_be_needed
        thought = (game.id, len(game.moves))
        if is_owed and game.guest_id == COMPUTER and thought not in self._in_mind:
            self._in_mind.add(thought)
            self._spawn(self._think(game, thought))

    async def study(self, game: Game) -> Game:
        """Return a finished game with its mistakes found and stored."""
        if game.mistakes is not None:
            return game
        rate = partial(self.engine.ask, player.rate_moves, game.variant)
        positions, ratings = coach.positions(game.moves), []
        async with nullcontext() if is_solvable(game.rules) else self._one_study_at_a_time:
            for first in range(0, len(positions), _STUDY_BATCH):
                batch = positions[first : first + _STUDY_BATCH]
                ratings += await asyncio.gather(*(rate(at, _STUDY_SIMULATIONS) for at in batch))
        mistakes = coach.find_mistakes(game.moves, ratings)
        return await self._database.run(lambda db: record_mistakes(db, game.id, mistakes))

    async def _think(self, game: Game, thought: tuple[int, int]) -> None:
        """A failure only waits for the sweeper, or for the next touch."""
        try:
            if game.awaits_computer:
                await self._boards.redraw(game := await self._answer(game))
            elif not game.ending:
                await self.engine.ask(player.prepare, game.variant)
            if _awaits_lesson(game):
                await self._boards.redraw(await self.study(game))
        except (Unavailable, Erased) as error:
            log.warning("could not store the computer's part in game %d: %r", game.id, error)
        except Exception:
            log.exception("could not think about game %d", game.id)
        finally:
            self._in_mind.discard(thought)

    async def _answer(self, game: Game) -> Game:
        question = (game.variant, game.moves, game.level, seed_for(game))
        square, now = await self.engine.ask(player.choose_move, *question), int(self._clock())
        saved = await self._database.run(
            lambda db: record_answer(db, game.id, game.moves, square, now)
        )
        log_change(saved)
        return saved


def _awaits_lesson(game: Game) -> bool:
    return game.lost_to_computer and game.mistakes is None
