"""The daily puzzle, and puzzles for practice."""

from random import Random

import discord

from bot.chat.delivery.replies import (
    ALREADY_ANSWERED,
    UNDELIVERED,
    edit,
    post,
    replace_next,
    tell,
    tell_in_place,
)
from bot.chat.feature import Feature, anyone
from bot.chat.responding import Responder
from bot.game.rules import Moves
from bot.language import phrase, speaking
from bot.puzzles.attempt import Attempt, replay
from bot.puzzles.collection import practice_count, practice_puzzle
from bot.screens import daily as screens
from bot.screens.notices import notice
from bot.sessions import daily

feature = Feature(refusals=screens.REFUSALS)


@feature.command("ttt daily", phrase("Solve today's puzzle, in private."), who=anyone)
async def daily_command(responder: Responder, interaction: discord.Interaction) -> None:
    await open_today(responder, interaction, None)


@feature.button(screens.DAILY, who=anyone)
async def open_today(
    responder: Responder, interaction: discord.Interaction, view: int | None
) -> None:
    today = await responder.run(interaction, daily.open_today)
    screen = screens.draw_daily(today, view, is_alone=interaction.context.dm_channel)
    await tell_in_place(interaction, screen)


@feature.button(screens.PLAY, who=anyone)
async def play(
    responder: Responder,
    interaction: discord.Interaction,
    day: int,
    step: int,
    view: int | None,
    square: int | None,
) -> None:
    played = await responder.run(interaction, daily.play, day, step, square)
    await edit(
        interaction, screens.draw_daily(played, view, is_alone=interaction.context.dm_channel)
    )


@feature.button(screens.SHARE, who=anyone)
async def share(responder: Responder, interaction: discord.Interaction, day: int) -> None:
    shared = await responder.run(interaction, daily.share, day)
    try:
        with speaking(shared.language):
            _, is_private = await post(
                interaction, screens.draw_shared(shared, interaction.user.id)
            )
    except UNDELIVERED as error:
        if getattr(error, "code", None) not in ALREADY_ANSWERED:
            await responder.run(interaction, daily.unshare)
        raise
    if is_private:
        await responder.run(interaction, daily.unshare)
        replace_next(interaction)
        await tell(interaction, notice(screens.UNSEEN))


@feature.button(screens.ANOTHER, who=anyone)
async def another(responder: Responder, interaction: discord.Interaction, view: int | None) -> None:
    number = Random(interaction.id).randint(1, practice_count())
    await edit(interaction, screens.draw_practice(number, Attempt(practice_puzzle(number)), view))


@feature.button(screens.PRACTISE, who=anyone)
async def practise(
    responder: Responder,
    interaction: discord.Interaction,
    number: int,
    tried: Moves,
    view: int | None,
    square: int | None,
) -> None:
    attempt = replay(practice_puzzle(number), tried)
    attempt = attempt if square is None else daily.press(attempt, square)
    await edit(interaction, screens.draw_practice(number, attempt, view))
