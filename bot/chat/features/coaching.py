"""Hints and reviews, which only the person who asked sees."""

import discord

from bot.chat.delivery.replies import defer, edit, tell
from bot.chat.feature import Feature, anyone
from bot.chat.responding import Responder
from bot.computer import player
from bot.language import phrase
from bot.screens import coach as screens
from bot.sessions import finding, playing

feature = Feature(refusals=screens.REFUSALS)


@feature.command("ttt hint", phrase("Get the best move, and why."), who=anyone)
async def hint(responder: Responder, interaction: discord.Interaction) -> None:
    await give_hint(responder, interaction)


@feature.button(screens.HINT, who=anyone)
async def give_hint(
    responder: Responder, interaction: discord.Interaction, game_id: int | None = None
) -> None:
    game = await responder.run(interaction, playing.take_hint, game_id)
    await responder.boards.mend(interaction, game)
    if player.answers_at_once(game.rules):
        prospects = player.judge_moves(game.rules, game.moves)
    else:
        await defer(interaction)
        prospects = await responder.thinker.engine.ask(player.judge_moves, game.variant, game.moves)
    await tell(interaction, screens.draw_hint(game, prospects))


@feature.button(screens.REVIEW, who=anyone)
async def open_review(responder: Responder, interaction: discord.Interaction, game_id: int) -> None:
    game = await responder.run(interaction, finding.reviewable_game, game_id)
    if game.mistakes is None and not player.answers_at_once(game.rules):
        await defer(interaction)
    await tell(interaction, screens.draw_review(await responder.thinker.study(game), 0))


@feature.button(screens.STEP, who=anyone)
async def step_review(
    responder: Responder, interaction: discord.Interaction, game_id: int, turn: int, role: str = ""
) -> None:
    game = await responder.run(interaction, finding.reviewable_game, game_id)
    await edit(interaction, screens.draw_review(game, turn))
