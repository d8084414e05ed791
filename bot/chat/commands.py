"""The `/ttt` slash commands."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import coaching, notices
from bot.chat.help import draw_help
from bot.chat.replies import post, report, tell
from bot.chat.responder import Responder
from bot.chat.standings import draw_leaderboard, draw_stats
from bot.computer.levels import DEFAULT_LEVEL, Level
from bot.game import DEFAULT_VARIANT, VARIANTS
from bot.game.squares import LONGEST_ENTRY, suggest_squares
from bot.sessions import playing, standings, starting
from bot.sessions.request import Refusal, Setup
from bot.storage.games import ANYONE, First

_MOST_SUGGESTIONS = 25
_VARIANT_CHOICES = [app_commands.Choice(name=name, value=name) for name in VARIANTS]


class TicTacToe(commands.GroupCog, group_name="ttt", group_description="Play tic-tac-toe"):
    """Each command reads its options and names one action."""

    def __init__(self, responder: Responder) -> None:
        self._responder = responder

    @app_commands.command()
    @app_commands.describe(
        opponent="Somebody to challenge, or yourself to play both sides (default: the computer)",
        level="How well the computer plays (default: medium)",
        variant="The rules to play by (default: classic)",
        first="Who moves first (default: random)",
    )
    @app_commands.choices(variant=_VARIANT_CHOICES)
    async def start(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        level: Level = DEFAULT_LEVEL,
        variant: str = DEFAULT_VARIANT,
        first: First = "random",
    ) -> None:
        """Play the computer, or challenge somebody."""
        await self._start(interaction, opponent, Setup(variant, level, first))

    async def challenge(self, interaction: discord.Interaction, opponent: discord.User) -> None:
        """Answer the entry in a user's menu."""
        await self._start(interaction, opponent, Setup())

    async def _start(
        self, interaction: discord.Interaction, opponent: discord.User | None, setup: Setup
    ) -> None:
        if opponent is None or opponent == interaction.client.user:
            await self._responder.act(interaction, starting.start, setup)
        elif opponent.bot:
            await tell(interaction, notices.explain(Refusal("a bot")))
        else:
            setup = setup._replace(opponent_id=opponent.id)
            await self._responder.act(interaction, starting.start, setup)

    @app_commands.command(name="open")
    @app_commands.describe(variant="The rules to play by (default: classic)")
    @app_commands.choices(variant=_VARIANT_CHOICES)
    async def open_challenge(
        self, interaction: discord.Interaction, variant: str = DEFAULT_VARIANT
    ) -> None:
        """Challenge anyone here."""
        await self._responder.act(interaction, starting.start, Setup(variant, opponent_id=ANYONE))

    @app_commands.command()
    @app_commands.describe(allow="Whether people may challenge you")
    async def challenges(self, interaction: discord.Interaction, allow: bool) -> None:
        """Turn challenges to you off or on."""
        await self._responder.allow_challenges(interaction, allow=allow)

    @app_commands.command()
    @app_commands.describe(square="A column and a row, such as B2")
    async def move(
        self, interaction: discord.Interaction, square: app_commands.Range[str, 1, LONGEST_ENTRY]
    ) -> None:
        """Play a square."""
        await self._responder.act(interaction, playing.type_move, square)

    @move.autocomplete("square")
    async def suggest(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        """Offer the legal squares that fit what has been typed."""
        try:
            game = await self._responder.run(interaction, playing.playable_game)
        except Exception as error:  # discord.py passes autocomplete's errors to no handler.
            await report(interaction, error)
            return []
        if game is None:
            return []
        names = suggest_squares(typed, game.rules.legal_moves(game.moves), game.rules.SIZE)
        return [app_commands.Choice(name=name, value=name) for name in names[:_MOST_SUGGESTIONS]]

    @app_commands.command()
    async def hint(self, interaction: discord.Interaction) -> None:
        """Get the best move, and why."""
        await coaching.give_hint(self._responder, interaction)

    @app_commands.command()
    async def board(self, interaction: discord.Interaction) -> None:
        """Bring the board to the bottom of the channel."""
        await self._responder.act(interaction, playing.show_board)

    @app_commands.command()
    async def resign(self, interaction: discord.Interaction) -> None:
        """Give up your game, or withdraw your challenge."""
        await self._responder.act(interaction, playing.resign)

    @app_commands.command()
    @app_commands.describe(player="Whose stats to show (default: yours)")
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        """Show a player's record and rating here."""
        user = player or interaction.user
        stats = await self._responder.run(interaction, standings.stats, user.id)
        await post(interaction, draw_stats(stats))

    @app_commands.command()
    @app_commands.describe(variant="Which ratings to show (default: classic)")
    @app_commands.choices(variant=_VARIANT_CHOICES)
    async def leaderboard(
        self, interaction: discord.Interaction, variant: str = DEFAULT_VARIANT
    ) -> None:
        """Show the best players here."""
        board = await self._responder.run(interaction, standings.leaderboard, variant)
        await post(interaction, draw_leaderboard(board))

    @app_commands.command()
    async def forget(self, interaction: discord.Interaction) -> None:
        """Erase what is stored about you."""
        await tell(interaction, notices.ask_to_forget())

    @app_commands.command()
    async def help(self, interaction: discord.Interaction) -> None:
        """Learn how to play."""
        await tell(interaction, draw_help())
