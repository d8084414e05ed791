"""Has the engine think about games, then stores what it found."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager, suppress

from bot.chat.publisher import Publisher, Spawn
from bot.computer import coach, player
from bot.computer.player import Prospects
from bot.engine import Engine
from bot.game.rules import Moves, Square
from bot.model import Game
from bot.sessions.crowds import Poll
from bot.sessions.news import Report
from bot.sessions.thinking import exact_mistakes, seed_for, store_answer, store_mistakes
from bot.sessions.voting import best_moves
from bot.storage import games
from bot.storage.database import Unavailable
from bot.storage.games import Erased

log = logging.getLogger(__name__)

STUDY_SIMULATIONS = 5_000  # For each move of the game.
_STUDY_SECONDS = 0.2  # Compiled, they take a tenth of this.


class Thinker:
    """Two workers may think about the same move. Whichever stores it first has played it."""

    def __init__(self, publisher: Publisher, clock: Callable[[], float], spawn: Spawn) -> None:
        self.engine = Engine()
        self._publisher = publisher
        self._run = publisher.run
        self._clock = clock
        self.spawn = spawn
        self._in_mind: set[Hashable] = set()
        self._one_search_at_a_time = asyncio.Lock()

    def consider(self, game: Game) -> None:
        """Begin whatever the computer owes this game."""
        if game.kind != "computer":
            return
        needs_warming = not (game.moves or game.ending or player.answers_at_once(game.rules))
        is_owed = game.awaits_computer or _awaits_lesson(game) or needs_warming
        if is_owed and self._take_on(game):
            self.spawn(self._think(game))

    @asynccontextmanager
    async def answering(self, game: Game, seconds: float) -> AsyncIterator[Game]:
        """Give the game with the computer's move in it, if one is due and comes in time.

        That move is published only after the block, which can so be the first to show it.
        """
        if not (game.awaits_computer and self._take_on(game)):
            yield game
            return
        moving = asyncio.create_task(self._move(game))
        try:
            await asyncio.wait([moving], timeout=seconds)
            is_in_time = moving.done() and not moving.exception()
            yield moving.result().unwrap() if is_in_time else await self._read_again(game)
        finally:
            self.spawn(self._think(game, moving))

    def warm_up(self, game: Game) -> None:
        """Have the engine get ready for a game's variant."""
        if not player.answers_at_once(game.rules):
            self.spawn(self.engine.ask(player.prepare, game.variant))

    async def judge(self, game: Game, moves: Moves, *, is_quick: bool = False) -> Prospects:
        """Judge the moves of a position. A quick search is the one that `study` makes."""
        if player.answers_at_once(game.rules):
            return player.judge_moves(game.rules, moves)
        if not is_quick:
            return await self.engine.ask(player.judge_moves, game.variant, moves)
        question = (game.variant, moves, STUDY_SIMULATIONS)
        return await self.engine.ask(player.judge_moves, *question, least=_STUDY_SECONDS)

    async def answer_crowd(self, poll: Poll) -> tuple[set[Square], Square | None]:
        """Return the best moves of a vote that awaits judgement, and any move of the computer's."""
        game, turn, best = poll.game, poll.crowd.unjudged, set[Square]()
        if turn is not None:
            question = (game.variant, game.moves[:turn], STUDY_SIMULATIONS)
            best = best_moves(await self.engine.ask(player.judge_moves, *question))
        return best, await self._choose(game) if game.awaits_computer else None

    async def study(self, game: Game) -> Game:
        """Return a finished game with its mistakes found and stored."""
        if game.mistakes is not None:
            return game
        if not player.is_exact(game.rules):
            async with self._one_search_at_a_time:  # Games under way share the engine.
                return await self._study_by_search(game.id)
        if not player.answers_at_once(game.rules):
            await self.engine.ask(player.prepare, game.variant)
        return await self._run(lambda db: store_mistakes(db, game.id, exact_mistakes(game)))

    async def _study_by_search(self, game_id: int) -> Game:
        game = await self._run(lambda db: games.get(db, game_id))
        if game.mistakes is not None:  # Somebody else pressed Review first.
            return game
        # The verdicts are kept, so neither a cold engine nor a busy one may cut them short.
        while not await self.engine.ask(player.prepare, game.variant):  # noqa: ASYNC110
            await asyncio.sleep(_STUDY_SECONDS)
        positions = coach.positions(game.moves)
        prospects = [await self.judge(game, moves, is_quick=True) for moves in positions]
        mistakes = coach.find_mistakes(game.moves, prospects)
        return await self._run(lambda db: store_mistakes(db, game.id, mistakes))

    async def _read_again(self, game: Game) -> Game:
        """Return a game as it is after a wait, in which its player may have undone or resigned."""
        with suppress(Unavailable, Erased):
            return await self._run(lambda db: games.get(db, game.id))
        return game

    def _take_on(self, game: Game) -> bool:
        """Note that a position is being thought about. Return False if it was already."""
        is_new = _thought(game) not in self._in_mind
        self._in_mind.add(_thought(game))
        return is_new

    async def _think(self, game: Game, moving: Awaitable[Report[Game]] | None = None) -> None:
        try:
            if game.awaits_computer:
                self._publisher.publish((await (moving or self._move(game))).news)
            elif game.ending:
                await self.study(game)
            else:
                await self.engine.ask(player.prepare, game.variant)
        except (Unavailable, Erased) as error:
            # The sweeper, or the next press, asks again.
            log.warning("could not store the computer's part in game %d: %r", game.id, error)
        finally:
            self._in_mind.discard(_thought(game))

    async def _move(self, game: Game) -> Report[Game]:
        square, now = await self._choose(game), int(self._clock())
        return await self._publisher.perform(
            lambda db: store_answer(db, game.id, game.moves, square, now)
        )

    async def _choose(self, game: Game) -> Square:
        question = (game.variant, game.moves, game.level, seed_for(game))
        return await self.engine.ask(player.choose_move, *question)


def _thought(game: Game) -> Hashable:
    return game.id, game.stamp, game.phase


def _awaits_lesson(game: Game) -> bool:
    return game.lost_to_computer and game.mistakes is None
