"""Routes every button by its id, so buttons work on any worker and after any restart."""

from collections.abc import Callable
from typing import cast

import discord

from bot.chat import admin, coaching, privacy, standings
from bot.chat.commands import DESCRIPTIONS
from bot.chat.replies import apologise, edit, tell
from bot.chat.responder import Responder
from bot.computer.levels import Level
from bot.language import say
from bot.screens import notices
from bot.screens.help import draw_help, draw_rules
from bot.sessions import challenges, playing, starting
from bot.sessions.request import Outcome, Request, Setup
from bot.storage import Connection
from bot.storage.games import COMPUTER, First

_ON_A_GAME: dict[str, Callable[[Connection, Request, int], Outcome]] = {
    "accept": challenges.accept,
    "board": playing.show_board,
    "computer": challenges.play_computer_instead,
    "decline": challenges.decline,
    "rematch": starting.rematch,
    "resign": playing.resign,
    "withdraw": challenges.withdraw,
}


async def press(responder: Responder, interaction: discord.Interaction, message_id: int) -> None:
    """Act on a button. A pattern here may never be removed: old messages still carry it."""
    act = responder.act
    match str(dict(interaction.data or {})["custom_id"]).split(":"):
        case ["ttt", "move", game, seen, square]:
            await act(interaction, playing.tap, int(game), int(seen), int(square), message_id)
        case ["ttt", "choose", game, seen, *small]:  # Back names no board.
            chosen = int(small[0]) if small else None
            await act(interaction, playing.choose_board, int(game), int(seen), chosen, message_id)
        case ["ttt", action, game] if action in _ON_A_GAME:
            await act(interaction, _ON_A_GAME[action], int(game))
        case ["ttt", "start", variant, level, first]:
            await act(interaction, starting.start, _setup(variant, level, first, COMPUTER))
        case ["ttt", "afresh", game, variant, level, first, opponent]:
            setup = _setup(variant, level, first, int(opponent))
            await act(interaction, starting.start, setup, resigning=int(game))
        case ["ttt", "challenges", "on" | "off" as state]:
            await privacy.allow_challenges(responder, interaction, allow=state == "on")
        case ["ttt", "hint", game]:
            await coaching.give_hint(responder, interaction, int(game))
        case ["ttt", "review", game]:
            await coaching.open_review(responder, interaction, int(game))
        case ["ttt", "step", game, turn, _]:
            await coaching.step_review(responder, interaction, int(game), int(turn))
        case ["ttt", "stats", user, variant]:
            await standings.show_stats(responder, interaction, int(user), variant)
        case ["ttt", "leaderboard", variant, page]:
            await standings.show_leaderboard(responder, interaction, variant, int(page))
        case ["ttt", "forget", "yes"]:
            await privacy.forget(responder, interaction)
        case ["ttt", "forget", "no"]:
            await edit(interaction, notices.notice(notices.KEPT))
        case ["ttt", "admin", *what]:
            await admin.press(responder, interaction, what)
        case ["ttt", "help"]:
            await edit(interaction, draw_help(DESCRIPTIONS))
        case ["ttt", "help", variant]:
            await edit(interaction, draw_rules(variant))
        case ["ttt", "rules", variant]:  # From a board, which must stay.
            await tell(interaction, draw_rules(variant))
        case _:
            await apologise(interaction, say(notices.UNKNOWN))


def _setup(variant: str, level: str, first: str, opponent_id: int) -> Setup:
    return Setup(variant, cast(Level, level), cast(First, first), opponent_id)
