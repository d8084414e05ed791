"""The switch for pings."""

from bot.language import say
from bot.screens.buttons import Form, one_of
from bot.screens.screen import Button, Screen

SWITCH = Form("pings", state=one_of({"on", "off"}))


def mute_button() -> Button:
    """Return the button on a board that has pinged somebody."""
    return Button(SWITCH.id(state="off"), say("Mute"))


def switch_button(*, allowed: bool) -> Button:
    """Return the button that reverses the switch."""
    if allowed:
        return Button(SWITCH.id(state="off"), say("Turn pings off"))
    return Button(SWITCH.id(state="on"), say("Turn pings on"))


def draw_switch(*, allowed: bool) -> Screen:
    """Confirm that pings are on or off."""
    if allowed:
        text = say("I'll ping you when a game needs you and you've been away for two minutes.")
    else:
        text = say("I won't ping you about your games, anywhere. Their clocks still run.")
    return Screen(text, ((switch_button(allowed=allowed),),))
