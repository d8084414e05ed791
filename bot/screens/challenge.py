"""A challenge as a message."""

from bot.language import phrase, say
from bot.screens.commentary import mention, variant_line
from bot.screens.screen import Button, Colour, Screen, button_id, moment
from bot.storage.games import ANYONE, Ending, Game

_ENDINGS: dict[Ending, str] = {
    "declined": phrase("{guest} declined the challenge from {host}."),
    "withdrawn": phrase("{host} withdrew their challenge."),
    "lapsed": phrase("The challenge from {host} to {guest} has lapsed."),
}


def draw_challenge(game: Game) -> Screen:
    """Draw a challenge that is waiting, or one that came to nothing."""
    host, guest = mention(game.host_id), mention(game.guest_id)
    is_open = game.guest_id == ANYONE
    computer = Button(button_id("computer", game.id), say("Play the computer"))
    if game.ending == "lapsed" and is_open:
        text = say("Nobody took up the challenge. {host}, the computer will.", host=host)
        return Screen(text, ((computer,),))
    if game.ending:
        return Screen(say(_ENDINGS[game.ending], host=host, guest=guest))

    accept = Button(button_id("accept", game.id), say("Accept"), colour=Colour.GREEN)
    decline = Button(button_id("decline", game.id), say("Decline"))
    withdraw = Button(button_id("withdraw", game.id), say("Withdraw"))
    if is_open:
        call = say("{host} challenges anyone here to tic-tac-toe!", host=host)
        buttons = (accept, withdraw, computer)
    else:
        call = say("{guest}, {host} challenges you to tic-tac-toe!", guest=guest, host=host)
        buttons = (accept, decline, withdraw)
    text = "\n".join(filter(None, (call, variant_line(game), _terms(game))))
    return Screen(text, (buttons,), game.guest_id if game.pinged_at else None)


def _terms(game: Game) -> str:
    if game.first == "random":
        first = say("A coin toss decides who starts.")
    else:
        first = say("{player} starts.", player=mention(game.players[0]))
    return f"-# {first} " + say("The challenge lapses {when}.", when=moment(game.deadline))
