"""The buttons that start a game, and why a start is refused."""

from bot.language import phrase, say
from bot.model import ANYONE, COMPUTER, Game
from bot.screens.buttons import FIRST, ID, LEVEL, VARIANT, Form
from bot.screens.playing import show_board_button
from bot.screens.refusals import Explanations, fill, saying
from bot.screens.screen import Button, Colour, Screen
from bot.sessions.request import Refusal


def _opponent(text: str) -> int:
    return int(text) if int(text) in {COMPUTER, ANYONE} else int(ID(text))


START = Form("start", variant=VARIANT, level=LEVEL, first=FIRST)
AFRESH = Form(
    "afresh", game_id=ID, variant=VARIANT, level=LEVEL, first=FIRST, opponent_id=_opponent
)
REMATCH = Form("rematch", game_id=ID)

UNSEEN = phrase(
    "Discord shows my replies here only to you, so nobody could join this game. "
    "Play in a DM or group chat, or ask an admin to add me to the server."
)


def play_again_button(game: Game) -> Button:
    """Return the button on a finished board. Against the computer it needs no stored game."""
    if game.kind == "computer":
        again = START.id(variant=game.variant, level=game.level, first=game.first)
    else:
        again = REMATCH.id(game_id=game.id)
    return Button(again, say("Play again"), colour=Colour.BLUE)


def _busy_with_yours(refusal: Refusal) -> Screen:
    assert refusal.game
    assert refusal.setup
    text = phrase(
        "You're already playing [a game]({link}) here. To play two at once, start one in a thread."
    )
    afresh = AFRESH.id(game_id=refusal.game.id, **refusal.setup._asdict())
    resign = Button(afresh, say("Resign and start afresh"), colour=Colour.RED)
    return Screen(fill(text, refusal), ((show_board_button(refusal.game), resign),))


REFUSALS: Explanations = {
    "a bot": saying(phrase("Other bots can't play. Leave out `opponent` to play me.")),
    "already offered": saying(
        phrase("You've offered a rematch. Now your opponent must press **Play again**.")
    ),
    "busy": saying(
        phrase(
            "[A game]({link}) is being played here. Start yours in a thread or a DM, or wait: "
            "if nobody moves, this channel is free {free}."
        )
    ),
    "busy with yours": _busy_with_yours,
    "cooling down": saying(
        phrase("This server has a pause between games. You can start one {when}.")
    ),
    "no room yet": saying(
        phrase("[Another game]({link}) is being played here. Try again when it has ended.")
    ),
    "nobody here": saying(
        phrase("Only you and I are here. Challenge people in a server, group chat or their DM.")
    ),
    "opponent gone": saying(phrase("Your opponent has left. `/ttt open` invites anyone here.")),
    "opponent's role": saying(
        phrase("You can only challenge people with one of these roles: {roles}")
    ),
    "opted out": saying(
        phrase("{guest} has turned challenges off. `/ttt open` invites anyone here.")
    ),
    "wrong channel": saying(
        phrase("In this server, games are played in {channels}, and their threads.")
    ),
    "wrong role": saying(phrase("In this server, playing takes one of these roles: {roles}")),
}
