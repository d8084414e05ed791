"""The question before a user's data is erased, and its answers."""

from bot.language import phrase, say
from bot.screens.buttons import Form
from bot.screens.screen import Button, Colour, Screen

ASK = Form("forget:ask")
ERASE = Form("forget:yes")
KEEP = Form("forget:no")

ERASED = phrase("Done. Your id, stats and ratings are erased. Messages already posted stay.")
KEPT = phrase("Nothing was erased.")


def ask_to_forget() -> Screen:
    """Ask before erasing."""
    text = say(
        "**Erase everything stored about you, in every server and chat?** Your stats and ratings "
        "go for good, you resign any game that you are playing, and challenges and pings are on "
        "again. Your opponents keep their results, without your id."
    )
    erase = Button(ERASE.id(), say("Erase my data"), colour=Colour.RED)
    return Screen(text, ((erase, Button(KEEP.id(), say("Keep it"))),))
