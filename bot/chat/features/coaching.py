"""Learning from the computer: hints, taking a move back, reviews and retries."""

from functools import partial

import discord

from bot.chat.delivery.replies import defer, edit, tell
from bot.chat.feature import Feature, anyone
from bot.chat.responding import Responder
from bot.computer import player
from bot.language import phrase
from bot.model import Game
from bot.screens import coach as screens
from bot.screens import reviews
from bot.screens.screen import Screen
from bot.sessions import finding, playing, retrying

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
    await responder.boards.keep_in_reach(interaction, game)
    prospects = await responder.thinker.judge(game, game.moves)
    await tell(interaction, screens.draw_hint(game, prospects))


@feature.button(screens.PLAY_HINT, who=anyone)
async def play_hint(
    responder: Responder, interaction: discord.Interaction, game_id: int, stamp: int, square: int
) -> None:
    draw = partial(screens.draw_followed_hint, interaction_id=interaction.id)
    # A hint is never replaced as a board is, so it counts as the newest message.
    newest = interaction.id
    await responder.act_privately(interaction, draw, playing.tap, game_id, stamp, square, newest)


@feature.button(screens.UNDO, who=anyone)
async def undo(
    responder: Responder, interaction: discord.Interaction, game_id: int, stamp: int
) -> None:
    assert interaction.message
    await responder.act(interaction, playing.undo, game_id, stamp, interaction.message.id)


@feature.button(reviews.REVIEW, who=anyone)
async def open_review(responder: Responder, interaction: discord.Interaction, game_id: int) -> None:
    game = await responder.run(interaction, finding.reviewable_game, game_id)
    if game.mistakes is None and not player.answers_at_once(game.rules):
        await defer(interaction)
    await tell(interaction, await _review(responder, await responder.thinker.study(game), 0))


@feature.button(reviews.STEP, who=anyone)
async def step_review(
    responder: Responder, interaction: discord.Interaction, game_id: int, turn: int, role: str = ""
) -> None:
    game = await responder.run(interaction, finding.reviewable_game, game_id)
    await edit(interaction, await _review(responder, game, turn))


@feature.button(reviews.RETRY, who=anyone)
async def retry(
    responder: Responder,
    interaction: discord.Interaction,
    game_id: int,
    turn: int,
    leaving: int | None,
) -> None:
    await responder.act(interaction, retrying.retry, game_id, turn, leaving)


async def _review(responder: Responder, game: Game, turn: int) -> Screen:
    before = game.moves[: reviews.nearest_turn(game, turn)]
    prospects = await responder.thinker.judge(game, before, is_quick=True)
    return reviews.draw_review(game, turn, prospects)
