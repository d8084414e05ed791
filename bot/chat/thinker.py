"""Has the engine think about games, then stores and shows what it found."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from bot.chat.boards import Boards
from bot.chat.journal import log_change
from bot.computer import coach, player
from bot.computer.solver import is_solvable, is_solved
from bot.engine import Engine
from bot.sessions.thinking import exact_mistakes, seed_for, store_answer, store_mistakes
from bot.storage import games
from bot.storage.database import Database, Unavailable
from bot.storage.games import COMPUTER, Erased, Game

log = logging.getLogger(__name__)

_STUDY_SIMULATIONS = 10_000  # For each move of the game.
_STUDY_SECONDS = 0.2  # Compiled, they take a tenth of this.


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
        self._one_search_at_a_time = asyncio.Lock()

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
        if not is_solvable(game.rules):
            async with self._one_search_at_a_time:  # Games under way share the engine.
                return await self._study_by_search(game.id)
        if not is_solved(game.rules):
            await self.engine.ask(player.prepare, game.variant)
        return await self._database.run(
            lambda db: store_mistakes(db, game.id, exact_mistakes(game))
        )

    async def _study_by_search(self, game_id: int) -> Game:
        game = await self._database.run(lambda db: games.get(db, game_id))
        if game.mistakes is not None:  # Somebody else pressed Review first.
            return game
        # The verdicts are kept, so neither a cold engine nor a busy one may cut them short.
        while not await self.engine.ask(player.prepare, game.variant):  # noqa: ASYNC110
            await asyncio.sleep(_STUDY_SECONDS)
        judge = partial(self.engine.ask, player.judge_moves, game.variant, least=_STUDY_SECONDS)
        prospects = [
            await judge(moves, _STUDY_SIMULATIONS) for moves in coach.positions(game.moves)
        ]
        mistakes = coach.find_mistakes(game.moves, prospects)
        return await self._database.run(lambda db: store_mistakes(db, game.id, mistakes))

    async def _think(self, game: Game, thought: tuple[int, int]) -> None:
        """A failure only waits for the sweeper, or for the next touch."""
        try:
            if game.awaits_computer:
                await self._boards.redraw(game := await self._move(game))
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

    async def _move(self, game: Game) -> Game:
        question = (game.variant, game.moves, game.level, seed_for(game))
        square, now = await self.engine.ask(player.choose_move, *question), int(self._clock())
        saved = await self._database.run(
            lambda db: store_answer(db, game.id, game.moves, square, now)
        )
        log_change(saved)
        return saved


def _awaits_lesson(game: Game) -> bool:
    return game.lost_to_computer and game.mistakes is None
