"""A challenge as a message, and what is said to those who answer it."""

from bot.language import phrase, say
from bot.model import ANYONE, Ending, Game
from bot.screens.buttons import ID, Form, one_of, optional
from bot.screens.commentary import variant_line
from bot.screens.invitations import challenge_anyone, play_computer
from bot.screens.refusals import Explanations, saying
from bot.screens.screen import Button, Colour, Screen, mention, moment
from bot.screens.words import duration
from bot.sessions.request import Refusal

ACCEPT = Form("accept", game_id=ID, leaving=optional(ID))
DECLINE = Form("decline", game_id=ID)
WITHDRAW = Form("withdraw", game_id=ID)
PLAY_COMPUTER = Form("computer", game_id=ID)
SWITCH = Form("challenges", state=one_of({"on", "off"}))

_ENDINGS: dict[Ending, str] = {
    "declined": phrase("{guest} declined the challenge from {host}."),
    "withdrawn": phrase("{host} withdrew their challenge."),
    "lapsed": phrase("The challenge from {host} to {guest} has lapsed."),
    "superseded": phrase("{host} has replaced this with a new game."),
}


def draw_challenge(game: Game) -> Screen:
    """Draw a challenge that is waiting, or one that came to nothing."""
    host, guest = mention(game.host_id), mention(game.guest_id)
    is_open = game.guest_id == ANYONE
    computer = Button(PLAY_COMPUTER.id(game_id=game.id), say("Play the computer"))
    if game.ending == "lapsed" and is_open:
        text = say("Nobody took up the challenge. {host}, the computer will.", host=host)
        return Screen(text, ((computer,),))
    if game.ending:
        return Screen(say(_ENDINGS[game.ending], host=host, guest=guest))

    accept = Button(ACCEPT.id(game_id=game.id), say("Accept"), colour=Colour.GREEN)
    decline = Button(DECLINE.id(game_id=game.id), say("Decline"))
    withdraw = Button(WITHDRAW.id(game_id=game.id), say("Withdraw"))
    if is_open:
        call = say("{host} challenges anyone here to tic-tac-toe!", host=host)
        buttons = (accept, withdraw, computer)
    else:
        call = say("{guest}, {host} challenges you to tic-tac-toe!", guest=guest, host=host)
        buttons = (accept, decline, withdraw)
    text = "\n".join(filter(None, (call, variant_line(game), _pace(game), _terms(game))))
    return Screen(text, (buttons,), game.guest_id if game.pinged_at else None)


def switch_button(*, allowed: bool) -> Button:
    """Return the button that reverses the switch for challenges."""
    if allowed:
        return Button(SWITCH.id(state="off"), say("Turn challenges off"))
    return Button(SWITCH.id(state="on"), say("Turn challenges on"))


def draw_switch(*, allowed: bool) -> Screen:
    """Confirm that challenges are on or off."""
    if allowed:
        text = say("People can challenge you.")
    else:
        text = say(
            "Nobody can challenge you now, anywhere. "
            "You can still start games and accept open challenges."
        )
    return Screen(text, ((switch_button(allowed=allowed),),))


def _pace(game: Game) -> str:
    return "-# " + say("Time for each turn: {duration}", duration=duration(game.turn_seconds))


def _terms(game: Game) -> str:
    if game.first == "random":
        first = say("A coin toss decides who starts.")
    else:
        first = say("{player} starts.", player=mention(game.players[0]))
    return f"-# {first} " + say("The challenge lapses {when}.", when=moment(game.deadline))


def _declined(_: Refusal) -> Screen:
    off = switch_button(allowed=True)
    return Screen(say("Declined. You can also stop all challenges to you."), ((off,),))


REFUSALS: Explanations = {
    "already begun": saying(
        phrase("That challenge has already been accepted."), play_computer, challenge_anyone
    ),
    "challenge over": saying(phrase("That challenge is over."), play_computer, challenge_anyone),
    "declined": _declined,
    "not your challenge": saying(
        phrase("That challenge is for {guest}. You can start a game of your own."),
        play_computer,
        challenge_anyone,
    ),
    "not yours to withdraw": saying(phrase("Only {host}, who made that challenge, can do that.")),
    "own challenge": saying(
        phrase("That's your own challenge. Wait for an answer, or press **Withdraw**.")
    ),
}
