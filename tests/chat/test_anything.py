"""Several users do anything at all in several channels, through the real client."""

import asyncio
import os
import tempfile
from collections import Counter
from contextlib import AsyncExitStack
from itertools import cycle

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from bot.game import VARIANTS
from bot.game.squares import square_name
from bot.model import COMPUTER, Game
from bot.storage.connect import connect
from bot.storage.database import Database
from bot.storage.games import GAMES
from tests.support.loopback import PATIENCE, loopback
from tests.support.payloads import User
from tests.support.seen import NAMES
from tests.support.workers import Client

EXAMPLES = int(os.environ.get("EXAMPLES", 6))
USERS = [User(101), User(102), User(103)]
KINDS = ["server", "thread", "group DM"]
users, places = st.sampled_from(USERS), st.sampled_from(KINDS)
picks = st.integers(0, 999)


def test_whatever_anyone_does_the_games_and_their_boards_stay_true(postgres, patient):
    seen = Counter()
    # Shrinking a failure would take minutes.
    quick = settings(max_examples=EXAMPLES, stateful_step_count=80, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Crowd(seen, postgres), settings=quick)
    # Which games come up shifts with the source, as hypothesis draws on its constants.
    assert len({"played", "resigned", "timed out", "cancelled", "lapsed", "rematch"} & {*seen}) > 3
    assert seen.keys() >= {*VARIANTS, "board checked"}


class Crowd(RuleBasedStateMachine):
    def __init__(self, seen, postgres):
        super().__init__()
        self.seen, self.runner, self.stack = seen, asyncio.Runner(), AsyncExitStack()
        self.before, self.actors, self.buttons = {}, set(), []
        self.variants, self.pressed = cycle(VARIANTS), set()
        self.runner.run(self.open(postgres))

    async def open(self, postgres):
        folder = self.stack.enter_context(tempfile.TemporaryDirectory())
        self.engine = connect(postgres.emptied() if postgres else f"sqlite:///{folder}/ttt.db")
        database = Database(self.engine)
        self.stack.callback(database.close)
        self.fake = await self.stack.enter_async_context(loopback())
        self.fake.deadline = PATIENCE
        self.client = await self.stack.enter_async_context(Client(self.fake, database))
        self.places = {kind: self.fake.place(kind) for kind in KINDS}

    def teardown(self):
        self.runner.run(self.stack.aclose())
        self.runner.close()

    def do(self, user, *interactions):
        async def together():
            sent = await asyncio.gather(*interactions)
            self.pressed = {each.pressed.id for each in sent if each.pressed and not each.notice}
            await self.client.idle()

        self.actors = {user.id}
        self.runner.run(together())
        for message in self.fake.messages.values():
            # The last buttons of a message are its controls, which lead to the private ones.
            self.buttons += [
                (message, button["custom_id"])
                for button in message.buttons[:2] + message.buttons[-3:]
                if (message, button["custom_id"]) not in self.buttons[-200:]
            ]

    @rule(user=users, place=places, opponent=st.none() | users)
    def start(self, user, place, opponent):
        options = {"variant": next(self.variants)}
        # The engine's thinking is tested elsewhere, and would take most of the time here.
        if opponent or options["variant"] == "ultimate":
            options["opponent"] = opponent or user
        self.do(user, self.fake.command(user, self.places[place], "start", **options))

    @rule(
        user=users,
        place=places,
        name=st.sampled_from(["open", "board", "resign", "hint", "lobby", "games"]),
    )
    def command(self, user, place, name):
        self.do(user, self.fake.command(user, self.places[place], name))

    @rule(user=users, place=places, square=st.sampled_from([*NAMES, "E5", "Z9"]))
    def type_move(self, user, place, square):
        self.do(user, self.fake.command(user, self.places[place], "move", square=square))

    @rule(user=users, chosen=st.lists(picks, min_size=1, max_size=3))
    def press_buttons_old_or_new_at_once(self, user, chosen):
        if self.buttons:
            presses = [self.buttons[-1 - pick % len(self.buttons)] for pick in chosen]
            self.do(user, *(self.fake.press(user, *press) for press in presses))

    @rule(place=places, pick=picks, turns=st.integers(1, 6))
    def play_on(self, place, pick, turns):
        """Everybody presses what the newest message invites, so that games get somewhere."""
        for user in USERS * turns:
            for message in [m for m in self.fake.history(self.places[place]) if m.rows][-1:]:
                names = message.free_squares or message.labels[:1]
                self.do(user, self.fake.tap(user, message, names[pick % len(names)]))
                self.games_are_true()

    @rule(place=places)
    def everybody_resigns(self, place):
        for user in USERS:
            self.command(user, place, "resign")
            self.games_are_true()

    @rule(seconds=st.sampled_from([10, 250, 400, 90_000]), sweep=st.booleans())
    def wait(self, seconds, sweep):
        self.runner.run(self.client.wait(seconds, sweep=sweep))

    @rule(seconds=st.sampled_from([0, 1000]))
    def restart(self, seconds):
        self.runner.run(self.client.restart(after=seconds))

    @invariant()
    def every_interaction_is_answered_once(self):
        callbacks = Counter(line for line in self.fake.requests if line.endswith("callback"))
        for sent in self.fake.interactions.values():
            # Discord refuses to edit a pressed message that has been deleted, which takes a retry.
            is_gone = bool(sent.pressed) and sent.pressed.id not in self.fake.messages
            tries = callbacks[f"POST /interactions/{sent.id}/secret-{sent.id}/callback"]
            assert sent.answered.is_set()
            assert tries <= 1 + is_gone

    @invariant()
    def games_are_true(self):
        with self.engine.connect() as db:
            games = {row.id: Game._make(row) for row in db.execute(GAMES)}
        seats = Counter(
            (game.channel_id, player)
            for game in games.values()
            for player in set(game.players) - {COMPUTER}
            if game.phase == "live"
        )
        assert set(seats.values()) <= {1}  # Nobody is in two games in one channel.
        for game in games.values():
            old = self.before.get(
                game.id, game._replace(moves=game.moves if game.is_retry else (), ending=None)
            )
            if game != old:
                check_change(old, game, self.actors)
                self.seen.update([game.ending, game.series_id and "rematch", game.variant])
            # Where the bot has no way to edit, only a press on the board itself must mend it.
            board = self.fake.messages.get(game.message_id)
            if board and (game.can_post or board.id in self.pressed):
                check_board(game, board)
                self.seen["board checked"] += 1
        for place in self.places.values():
            if place.guild_id:
                playable = {board.id for board in self.fake.live_boards(place)}
                here = [game for game in games.values() if game.channel_id == place.id]
                assert playable == {game.message_id for game in here if game.phase == "live"}
        self.before, self.actors, self.pressed = games, set(), set()


def check_change(old, game, actors):
    if old.ending:
        assert (game.ending, game.winner, game.moves) == (old.ending, old.winner, old.moves)
    if game.ending in {"resigned", "declined", "withdrawn"} and not old.ending:
        assert actors & set(game.players)
    if game.undone > old.undone:
        assert (game.kind, game.hinted, actors) == ("computer", True, {game.host_id})
    kept = old.moves[: max(0, len(old.moves) - (game.undone - old.undone))]
    assert game.moves[: len(kept)] == kept
    movers = [game.players[turn % 2] for turn in range(len(kept), len(game.moves))]
    assert [mover for mover in movers if mover != COMPUTER] in ([], list(actors))
    for turn, square in enumerate(game.moves):
        assert square in game.rules.legal_moves(game.moves[:turn])
    assert (game.ending == "played") == (not game.rules.legal_moves(game.moves))
    assert game.ending != "played" or game.winner == game.rules.winner(game.moves)


def check_board(game, board):
    """Compare a stored game with what its live message shows."""
    if game.phase == "challenge" or game.came_to_nothing:
        assert ("Accept" in board.labels, board.pad) == (game.phase == "challenge", {})
        return
    rules = game.rules
    held = {
        square_name(square, rules.SIZE): game.marks[side]
        for square, side in enumerate(rules.board(game.moves))
        if side is not None
    }
    # In Ultimate a large sign covers each small board that is closed.
    if rules.SIZE == 3 or len(rules.open_boards(game.moves)) == 9:
        assert board.marks == held
    assert bool(board.free_squares) == (game.phase == "live")
    assert ("Play again" in board.labels) == (game.phase == "over")
    assert (f"<@{game.player_to_move}>, your turn" in board.text) == (game.phase == "live")
    if game.winner is not None:
        assert f"**{game.marks[game.winner]} wins" in board.text
