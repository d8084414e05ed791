"""The `/ttt` slash commands."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import coaching, privacy, standings
from bot.chat.replies import report, tell
from bot.chat.responder import Responder, role_ids
from bot.computer.levels import Level
from bot.game import VARIANTS
from bot.game.squares import LONGEST_ENTRY, suggest_squares
from bot.language import phrase
from bot.screens import notices
from bot.screens.commentary import LEVEL_NAMES
from bot.screens.help import draw_help
from bot.sessions import finding, playing, starting
from bot.sessions.request import Refusal, Setup
from bot.storage.games import ANYONE, First


def choices(labels: Mapping[Any, str]) -> list[app_commands.Choice[str]]:
    """Return an option's values, each with a label that is translated."""
    return [app_commands.Choice(name=label, value=value) for value, label in labels.items()]


_MOST_SUGGESTIONS = 25
VARIANT_CHOICES = choices({name: rules.TITLE for name, rules in VARIANTS.items()})
LEVEL_CHOICES = choices(LEVEL_NAMES)
_FIRST_CHOICES = choices(
    {"random": phrase("random"), "me": phrase("me"), "opponent": phrase("opponent")}
)


class TicTacToe(commands.GroupCog, group_name="ttt", group_description=phrase("Play tic-tac-toe")):
    """Each command reads its options and names one action."""

    def __init__(self, responder: Responder) -> None:
        self._responder = responder

    @app_commands.command(
        description=phrase(
            "Play the computer, challenge somebody, or name yourself to play both sides."
        )
    )
    @app_commands.describe(
        opponent=phrase(
            "Somebody to challenge, or yourself to play both sides (default: the computer)"
        ),
        level=phrase("How well the computer plays"),
        variant=phrase("The rules to play by"),
        first=phrase("Who moves first (default: random)"),
    )
    @app_commands.choices(level=LEVEL_CHOICES, variant=VARIANT_CHOICES, first=_FIRST_CHOICES)
    async def start(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        level: Level | None = None,
        variant: str | None = None,
        first: First = "random",
    ) -> None:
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
            setup, roles = setup._replace(opponent_id=opponent.id), role_ids(opponent)
            await self._responder.act(interaction, starting.start, setup, opponent_roles=roles)

    @app_commands.command(name="open", description=phrase("Challenge anyone here."))
    @app_commands.describe(variant=phrase("The rules to play by"))
    @app_commands.choices(variant=VARIANT_CHOICES)
    async def open_challenge(
        self, interaction: discord.Interaction, variant: str | None = None
    ) -> None:
        await self._responder.act(interaction, starting.start, Setup(variant, opponent_id=ANYONE))

    @app_commands.command(description=phrase("Turn challenges to you off or on."))
    @app_commands.describe(allow=phrase("Whether people may challenge you"))
    async def challenges(self, interaction: discord.Interaction, allow: bool) -> None:
        await privacy.allow_challenges(self._responder, interaction, allow=allow)

    @app_commands.command(description=phrase("Play a square by name."))
    @app_commands.describe(square=phrase("A column and a row, such as B2"))
    async def move(
        self, interaction: discord.Interaction, square: app_commands.Range[str, 1, LONGEST_ENTRY]
    ) -> None:
        await self._responder.act(interaction, playing.type_move, square)

    @move.autocomplete("square")
    async def suggest(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        """Offer the legal squares that fit what has been typed."""
        try:
            game = await self._responder.run(interaction, finding.playable_game)
        except Exception as error:  # discord.py passes autocomplete's errors to no handler.
            await report(interaction, error)
            return []
        if game is None:
            return []
        names = suggest_squares(typed, game.rules.legal_moves(game.moves), game.rules.SIZE)
        return [app_commands.Choice(name=name, value=name) for name in names[:_MOST_SUGGESTIONS]]

    @app_commands.command(description=phrase("Get the best move, and why."))
    async def hint(self, interaction: discord.Interaction) -> None:
        await coaching.give_hint(self._responder, interaction)

    @app_commands.command(description=phrase("Bring the board to the bottom of the channel."))
    async def board(self, interaction: discord.Interaction) -> None:
        await self._responder.act(interaction, playing.show_board)

    @app_commands.command(description=phrase("Give up your game, or withdraw your challenge."))
    async def resign(self, interaction: discord.Interaction) -> None:
        await self._responder.act(interaction, playing.resign)

    @app_commands.command(description=phrase("Show a player's record and rating here."))
    @app_commands.describe(player=phrase("Whose stats to show (default: yours)"))
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        await standings.show_stats(self._responder, interaction, (player or interaction.user).id)

    @app_commands.command(description=phrase("Show the best players here."))
    @app_commands.describe(variant=phrase("Which ratings to show"))
    @app_commands.choices(variant=VARIANT_CHOICES)
    async def leaderboard(
        self, interaction: discord.Interaction, variant: str | None = None
    ) -> None:
        await standings.show_leaderboard(self._responder, interaction, variant)

    @app_commands.command(description=phrase("Erase what is stored about you."))
    async def forget(self, interaction: discord.Interaction) -> None:
        await tell(interaction, notices.ask_to_forget())

    @app_commands.command(description=phrase("Learn how to play."))
    async def help(self, interaction: discord.Interaction) -> None:
        await tell(interaction, draw_help(DESCRIPTIONS))


DESCRIPTIONS = {command.name: command.description for command in TicTacToe.__cog_app_commands__}
