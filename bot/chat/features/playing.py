"""Playing a game, by button or by command."""

from functools import partial

import discord
from discord import app_commands

from bot.chat.delivery.replies import edit, is_private_press, suggest, tell
from bot.chat.feature import Feature, anyone
from bot.chat.features import crowd
from bot.chat.responding import Responder
from bot.game.squares import LONGEST_ENTRY, suggest_squares
from bot.language import phrase
from bot.screens import playing as screens
from bot.screens.describing import draw_in_words
from bot.screens.notices import notice
from bot.screens.pad import CHOOSE, MOVE
from bot.sessions import finding, playing
from bot.sessions.news import Changed
from bot.sessions.request import Refused

feature = Feature(refusals=screens.REFUSALS)

_MOST_SUGGESTIONS = 25


@feature.button(MOVE, who=anyone)
async def tap(
    responder: Responder, interaction: discord.Interaction, game_id: int, stamp: int, square: int
) -> None:
    assert interaction.message
    await responder.act(interaction, playing.tap, game_id, stamp, square, interaction.message.id)


@feature.button(CHOOSE, who=anyone)
async def choose_board(
    responder: Responder,
    interaction: discord.Interaction,
    game_id: int,
    stamp: int,
    small: int | None,
) -> None:
    assert interaction.message
    message_id = interaction.message.id
    await responder.act(interaction, playing.choose_board, game_id, stamp, small, message_id)


async def legal_entries(
    responder: Responder, interaction: discord.Interaction, typed: str
) -> list[str]:
    """Return the legal squares that fit what has been typed."""
    if not (game := await responder.run(interaction, finding.playable_game)):
        return []
    return suggest_squares(typed, game.rules.legal_moves(game.moves), game.rules.SIZE)[
        :_MOST_SUGGESTIONS
    ]


async def suggest_moves(responder: Responder, interaction: discord.Interaction, typed: str) -> None:
    await suggest(interaction, await legal_entries(responder, interaction, typed))


@feature.command(
    "ttt move", phrase("Play a square by name."), who=anyone, suggesting={"square": suggest_moves}
)
@app_commands.describe(square=phrase("A column and a row, such as B2"))
async def move(
    responder: Responder,
    interaction: discord.Interaction,
    square: app_commands.Range[str, 1, LONGEST_ENTRY],
) -> None:
    try:
        await responder.act(interaction, playing.type_move, square)
    except Refused as refused:
        has_no_game = refused.refusal.reason in {"crowd running", "not your game"}
        if not (has_no_game and await crowd.vote_by_name(responder, interaction, square)):
            raise


@feature.command("ttt board", phrase("Bring the board to the bottom of the channel."), who=anyone)
async def board(responder: Responder, interaction: discord.Interaction) -> None:
    await responder.act(interaction, playing.show_board)


@feature.button(screens.BOARD, who=anyone)
async def repost(responder: Responder, interaction: discord.Interaction, game_id: int) -> None:
    await responder.act(interaction, playing.show_board, game_id)


@feature.command("ttt resign", phrase("Give up your game, or withdraw your challenge."), who=anyone)
async def resign(responder: Responder, interaction: discord.Interaction) -> None:
    await responder.act(interaction, playing.resign)


@feature.button(screens.RESIGN, who=anyone)
async def resign_game(responder: Responder, interaction: discord.Interaction, game_id: int) -> None:
    await responder.act(interaction, playing.resign, game_id)


@feature.button(screens.ASK_TO_RESIGN, who=anyone)
async def ask_to_resign(
    responder: Responder, interaction: discord.Interaction, game_id: int
) -> None:
    game = await responder.run(interaction, playing.own_live_game, game_id)
    await responder.boards.mend(interaction, game)
    await responder.boards.keep_in_reach(interaction, game)
    await tell(interaction, screens.ask_to_resign(game))


@feature.button(screens.CONFIRM_RESIGN, who=anyone)
async def confirm_resignation(
    responder: Responder, interaction: discord.Interaction, game_id: int
) -> None:
    await responder.act_privately(interaction, screens.draw_result, playing.resign, game_id)


@feature.button(screens.PLAY_ON, who=anyone)
async def play_on(responder: Responder, interaction: discord.Interaction) -> None:
    await edit(interaction, notice(screens.PLAYING_ON))


@feature.button(screens.DRAW, who=anyone)
async def agree_to_draw(
    responder: Responder, interaction: discord.Interaction, game_id: int, intent: str
) -> None:
    agree = partial(playing.agree_to_draw, game_id=game_id, may_offer=intent == "offer")
    if is_private_press(interaction):  # A duel's board is public, so this is its description.
        draw = partial(draw_in_words, user_id=interaction.user.id)
        await responder.act_privately(interaction, draw, agree)
    else:
        await responder.act(interaction, agree)


@feature.on(Changed)
def let_the_computer_think(responder: Responder, event: Changed) -> None:
    responder.thinker.consider(event.game)
