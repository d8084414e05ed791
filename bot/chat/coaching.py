"""Hints and reviews, which only the person who asked sees."""

import discord

from bot.chat.replies import defer, edit, tell
from bot.chat.responder import Responder, may_refuse
from bot.computer import player
from bot.computer.solver import is_solved
from bot.screens.coach import draw_hint, draw_review
from bot.sessions import finding, playing


@may_refuse
async def give_hint(
    responder: Responder, interaction: discord.Interaction, game_id: int | None = None
) -> None:
    """Tell the player on turn the best move, and why."""
    game = await responder.run(interaction, playing.take_hint, game_id)
    if is_solved(game.rules):
        prospects = player.judge_moves(game.rules, game.moves)
    else:
        await defer(interaction)
        prospects = await responder.thinker.engine.ask(player.judge_moves, game.variant, game.moves)
    await tell(interaction, draw_hint(game, prospects))


@may_refuse
async def open_review(responder: Responder, interaction: discord.Interaction, game_id: int) -> None:
    """Show a finished game's first move, once the game has been studied."""
    game = await responder.run(interaction, finding.find_game, game_id)
    if game.mistakes is None and not is_solved(game.rules):
        await defer(interaction)
    await tell(interaction, draw_review(await responder.thinker.study(game), 0))


@may_refuse
async def step_review(
    responder: Responder, interaction: discord.Interaction, game_id: int, turn: int
) -> None:
    """Turn a review to another move."""
    game = await responder.run(interaction, finding.find_game, game_id)
    await edit(interaction, draw_review(game, turn))
