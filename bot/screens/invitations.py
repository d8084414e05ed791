"""The buttons that lead into a game, which the lobby has and many refusals offer."""

from bot.language import say
from bot.model import ANYONE, COMPUTER
from bot.screens.buttons import FIRST, ID, LEVEL, PACE, VARIANT, Form, optional
from bot.screens.screen import Button, Colour


def opponent(text: str) -> int:
    """Read an id's field that names a person, the computer or anyone."""
    return int(text) if int(text) in {COMPUTER, ANYONE} else int(ID(text))


BEGIN = Form(
    "begin",
    opponent_id=opponent,
    variant=optional(VARIANT),
    level=optional(LEVEL),
    first=optional(FIRST),
    pace=optional(PACE),
)
MORE = Form("more", variant=optional(VARIANT), pace=optional(PACE))


def play_computer(variant: str | None = None) -> Button:
    """Return the button that does what `/ttt start` does."""
    begin = BEGIN.id(opponent_id=COMPUTER, variant=variant)
    return Button(begin, say("Play the computer"), colour=Colour.BLUE)


def challenge_anyone(variant: str | None = None, pace: str | None = None) -> Button:
    """Return the button that does what `/ttt open` does."""
    begin = BEGIN.id(opponent_id=ANYONE, variant=variant, pace=pace)
    return Button(begin, say("Challenge anyone"), colour=Colour.GREEN)


def more() -> Button:
    """Return the button that opens all the other choices."""
    return Button(MORE.id(), say("More"))
