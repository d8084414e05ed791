"""Starting a game: by command, from a user's menu, or by button."""

from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

from bot.chat.delivery.replies import ALREADY_ANSWERED, UNDELIVERED, replace_next, tell
from bot.chat.feature import LEVEL_CHOICES, VARIANT_CHOICES, Feature, anyone, choices
from bot.chat.library import role_ids
from bot.chat.responding import Responder
from bot.computer.levels import Level
from bot.language import phrase
from bot.model import ANYONE, COMPUTER, First
from bot.screens import starting as screens
from bot.screens.invitations import BEGIN
from bot.screens.notices import notice
from bot.screens.words import PACE_NAMES
from bot.sessions import challenges, rematches, starting
from bot.sessions.request import Outcome, Refusal, Refused, Setup

feature = Feature(refusals=screens.REFUSALS)

_FIRST_CHOICES = choices(
    {"random": phrase("random"), "me": phrase("me"), "opponent": phrase("opponent")}
)
_PACE_CHOICES = choices(PACE_NAMES)
_PACE = phrase("The time for each turn, between people")


@feature.command(
    "ttt start",
    phrase("Play the computer, challenge somebody, or name yourself to play both sides."),
    who=anyone,
)
@app_commands.describe(
    opponent=phrase(
        "Somebody to challenge, or yourself to play both sides (default: the computer)"
    ),
    level=phrase("How well the computer plays"),
    variant=phrase("The rules to play by"),
    first=phrase("Who moves first (default: random)"),
    pace=_PACE,
)
@app_commands.choices(
    level=LEVEL_CHOICES, variant=VARIANT_CHOICES, first=_FIRST_CHOICES, pace=_PACE_CHOICES
)
async def start(
    responder: Responder,
    interaction: discord.Interaction,
    opponent: discord.User | None = None,
    level: Level | None = None,
    variant: str | None = None,
    first: First = "random",
    pace: str | None = None,
) -> None:
    setup, roles = Setup(variant, level, first, pace=pace), None
    if opponent and opponent != interaction.client.user:
        if opponent.bot:
            raise Refused("a bot")
        setup, roles = setup._replace(opponent_id=opponent.id), role_ids(opponent)
    await begin(responder, interaction, starting.start, setup, opponent_roles=roles)
    if level and setup.opponent_id != COMPUTER:
        await responder.explain(interaction, Refusal("level ignored"))
    if pace and setup.opponent_id in {COMPUTER, interaction.user.id}:
        await responder.explain(interaction, Refusal("pace ignored"))


@feature.menu_entry("Challenge", who=anyone)
async def challenge(
    responder: Responder, interaction: discord.Interaction, opponent: discord.User
) -> None:
    await start(responder, interaction, opponent)


@feature.command("ttt open", phrase("Challenge anyone here."), who=anyone)
@app_commands.describe(variant=phrase("The rules to play by"), pace=_PACE)
@app_commands.choices(variant=VARIANT_CHOICES, pace=_PACE_CHOICES)
async def open_challenge(
    responder: Responder,
    interaction: discord.Interaction,
    variant: str | None = None,
    pace: str | None = None,
) -> None:
    setup = Setup(variant, opponent_id=ANYONE, pace=pace)
    await begin(responder, interaction, starting.start, setup)


@feature.button(BEGIN, who=anyone)
@feature.button(screens.START, who=anyone)
@feature.button(screens.AFRESH, who=anyone)
async def start_by_button(
    responder: Responder,
    interaction: discord.Interaction,
    variant: str | None,
    level: Level | None,
    first: First | None,
    opponent_id: int = COMPUTER,
    game_id: int | None = None,
    pace: str | None = None,
) -> None:
    setup = Setup(variant, level, first or "random", opponent_id, pace)
    await begin(responder, interaction, starting.start, setup, resigning=game_id, goes_ahead=True)


@feature.button(screens.REMATCH, who=anyone)
async def rematch(
    responder: Responder,
    interaction: discord.Interaction,
    game_id: int,
    leaving: int | None = None,
    intent: str | None = None,
) -> None:
    may_offer = intent != "accept"
    await begin(responder, interaction, rematches.rematch, game_id, leaving, may_offer=may_offer)


@feature.button(screens.PLAY_WINNER, who=anyone)
async def play_winner(responder: Responder, interaction: discord.Interaction, game_id: int) -> None:
    await begin(responder, interaction, rematches.challenge_winner, game_id)


async def begin(
    responder: Responder,
    interaction: discord.Interaction,
    action: Callable[..., Outcome],
    *args: Any,
    **kwargs: Any,
) -> None:
    """Run an action that opens a game, and undo a duel that the opponent will never see."""
    try:
        shown = await responder.act(interaction, action, *args, **kwargs)
    except UNDELIVERED as error:
        if getattr(error, "code", None) not in ALREADY_ANSWERED:
            await responder.run(interaction, challenges.call_off_unposted)
        raise
    if not shown.is_public and shown.game.is_duel and shown.game.id == interaction.id:
        await responder.run(interaction, challenges.call_off)
        replace_next(interaction)
        await tell(interaction, notice(screens.UNSEEN))
