"""What the bot says privately: help, refusals and apologies."""

from discord import ButtonStyle

from bot.chat.drawing import board_block, example_square, link, show_board_button
from bot.chat.screen import Button, Screen, button_id
from bot.sessions.request import Reason, Refusal
from bot.sessions.starting import IDLE_SECONDS

HELP = Screen("""\
## Tic-tac-toe
Take turns marking squares. Three in a row, across, down or diagonally, wins.

Tap a square on the pad, or name it: letters are columns and numbers are rows, so **A1** is the \
top left and **B2** the centre. Brackets show the last move, or the winning line.

`/ttt start` Play the computer. Choose a `level` from easy to master, which never loses.
`/ttt move` Play a square by name.
`/ttt board` Bring the board to the bottom of the channel, as **Repost** does.
`/ttt resign` Give up.

A channel has one game at a time, and each thread is a channel of its own.
-# Stored: each game's moves, settings and times, and the ids of its players, server, channel \
and board. Never names or messages.""")

APOLOGY = Screen(
    "Sorry, something went wrong on my side. Try again, or see the game with `/ttt board`."
)
UNAVAILABLE = Screen(
    "I can't reach my saved games just now. Nothing is lost: try again in a moment."
)
UNKNOWN = Screen("I don't know that command or button. Reload Discord, then try `/ttt help`.")

_REFUSALS: dict[Reason, str] = {
    "busy": (
        "[A game]({link}) is being played here. Start yours in a thread or another channel. "
        "If nobody moves, this one is free {free}."
    ),
    "busy with yours": (
        "You're already playing [a game]({link}) here. To play two at once, start one in a thread."
    ),
    "game gone": "I no longer have that game. `/ttt start` begins a new one.",
    "no game": "No game is being played here. `/ttt start` begins one.",
    "not a square": (
        "That isn't a square. Type a column and a row, such as `{example}`. It's still your turn."
    ),
    "not your game": (
        "That isn't your game, but you're welcome to watch. "
        "For one of your own, use `/ttt start` in a thread or another channel."
    ),
    "raced": "Two of your moves arrived at once, so I played only the first.\n{board}",
    "square taken": "That square is taken. Pick a free one: it's still your turn.\n{board}",
}


def explain(refusal: Refusal) -> Screen:
    """Say why nothing was done, and what to do instead."""
    text, game = _REFUSALS[refusal.reason], refusal.game
    if game is None:
        return Screen(text)
    text = text.format(
        link=link(game),
        board=board_block(game),
        example=example_square(game),
        free=f"<t:{game.updated_at + IDLE_SECONDS}:R>",
    )
    if refusal.reason == "busy with yours" and refusal.setup:
        afresh = button_id("afresh", game.id, *refusal.setup)
        resign = Button(afresh, "Resign and start afresh", style=ButtonStyle.danger)
        return Screen(text, ((show_board_button(game), resign),))
    return Screen(text)
