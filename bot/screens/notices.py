"""What the bot says privately when something has gone wrong."""

from bot.compat import retired_from
from bot.language import phrase, say
from bot.screens.screen import Screen

__getattr__ = retired_from(__name__)

APOLOGY = phrase("Sorry, something went wrong on my side. Please try again.")
UNAVAILABLE = phrase(
    "I can't reach my saved games just now. Nothing is lost: try again in a moment."
)
TOO_FAST = phrase("That's faster than I can follow. Wait ten seconds, then carry on.")
UNKNOWN = phrase("I don't know that command or button. Reload Discord, then try again.")
GAME_GONE = phrase("I no longer have that game.")


def notice(text: str) -> Screen:
    """Draw a message that is one phrase."""
    return Screen(say(text))
