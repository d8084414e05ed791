"""What the bot says privately: help, refusals and apologies."""

from discord import ButtonStyle

from bot.chat.drawing import board_block, describe, example_square, link, show_board_button
from bot.chat.screen import Button, Screen, button_id
from bot.sessions.request import Reason, Refusal
from bot.sessions.starting import free_at

HELP = Screen("""\
## Tic-tac-toe
Take turns marking squares. Three in a row, across, down or diagonally, wins.

Tap a square on the pad, or name it: letters are columns and numbers are rows, so **A1** is the \
top left and **B2** the centre. Brackets show the last move, or the winning line.

`/ttt start` Play the computer. Choose a `level` from easy to master, which never loses.
`/ttt start opponent` Challenge somebody, or name yourself to play both sides.
`/ttt open` Challenge anyone here.
`/ttt move` Play a square by name.
`/ttt board` Bring the board to the bottom of the channel, as **Repost** does.
`/ttt resign` Give up, or withdraw a challenge.
`/ttt challenges` Turn challenges to you off or on.

A channel has one game at a time, and each thread is a channel of its own. Between people, a turn \
may take five minutes in a server and a day elsewhere. Whoever runs out of time loses.
-# Stored: each game's moves, settings and times, and the ids of its players, server, channel \
and board; and whether you take challenges. Never names or messages.""")

APOLOGY = Screen(
    "Sorry, something went wrong on my side. Try again, or see the game with `/ttt board`."
)
UNAVAILABLE = Screen(
    "I can't reach my saved games just now. Nothing is lost: try again in a moment."
)
TOO_FAST = Screen("That's faster than I can follow. Wait ten seconds, then carry on.")
UNKNOWN = Screen("I don't know that command or button. Reload Discord, then try `/ttt help`.")
UNSEEN = Screen(
    "Discord shows my replies here only to you, so nobody could join this game. "
    "Play in a DM or group chat, or ask an admin to add me to the server."
)
CHALLENGES_ON = Screen("People can challenge you.")
CHALLENGES_OFF = Screen(
    "Nobody can challenge you now, anywhere. You can still start games and accept open challenges.",
    ((Button(button_id("challenges", "on"), "Turn challenges on"),),),
)

_REFUSALS: dict[Reason, str] = {
    "a bot": "Other bots can't play. Leave out `opponent` to play me.",
    "already begun": "That challenge has already been accepted.",
    "already offered": "You've offered a rematch. Now your opponent must press **Play again**.",
    "challenge over": "That challenge is over. `/ttt start` makes a new one.",
    "no room to accept": (
        "[Another game]({link}) is being played here. Accept again when it has ended."
    ),
    "not your challenge": "That challenge is for {guest}. `/ttt open` makes one of your own.",
    "not your turn": "It isn't your turn yet. We're waiting for {on_turn}.",
    "not yours to withdraw": "Only {host}, who made that challenge, can do that.",
    "opted out": "{guest} has turned challenges off. `/ttt open` invites anyone here.",
    "own challenge": "That's your own challenge. Wait for an answer, or press **Withdraw**.",
    "busy": (
        "[A game]({link}) is being played here. Start yours in a thread or a DM, or wait: "
        "if nobody moves, this channel is free {free}."
    ),
    "busy with yours": (
        "You're already playing [a game]({link}) here. To play two at once, start one in a thread."
    ),
    "declined": "Declined. You can also stop all challenges to you.",
    "nobody here": "Only you and I are here. Challenge people in a server, group chat or their DM.",
    "game gone": "I no longer have that game. `/ttt start` begins a new one.",
    "no game": "No game is being played here. `/ttt start` begins one.",
    "not a square": (
        "That isn't a square. Type a column and a row, such as `{example}`. It's still your turn."
    ),
    "not your game": (
        "That isn't your game, but you're welcome to watch. `/ttt start` begins one of your own."
    ),
    "raced": "Your last move was still on its way, so I didn't play this one.\n{board}",
    "square taken": "That square is taken. Pick a free one: it's still your turn.\n{board}",
}


def explain(refusal: Refusal) -> Screen:
    """Say why nothing was done, and what to do instead."""
    text, game = _REFUSALS[refusal.reason], refusal.game
    if refusal.reason == "declined":
        return Screen(text, ((Button(button_id("challenges", "off"), "Turn challenges off"),),))
    if game is None:
        return Screen(text)
    text = text.format(
        link=link(game),
        board=board_block(game),
        example=example_square(game),
        free=f"<t:{free_at(game)}:R>",
        host=f"<@{game.host_id}>",
        guest=f"<@{game.guest_id}>",
        on_turn=f"<@{game.player_to_move}>",
    )
    if refusal.reason == "no game":  # It may have timed out where the bot could not say so.
        return Screen(f"{text} The last one is over:\n{describe(game)}")
    if refusal.reason == "busy with yours" and refusal.setup:
        afresh = button_id("afresh", game.id, *refusal.setup)
        resign = Button(afresh, "Resign and start afresh", style=ButtonStyle.danger)
        return Screen(text, ((show_board_button(game), resign),))
    return Screen(text)
