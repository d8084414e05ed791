"""The buttons of arenas and crowds that other messages carry too, and what the two share."""

from bot.language import phrase, say
from bot.screens.buttons import ID, LEVEL, VARIANT, Form, number, one_of, optional
from bot.screens.playing import PLAY_ON
from bot.screens.refusals import Explanations, saying
from bot.screens.screen import Button, Colour, Screen
from bot.sessions import arenas, crowds

START_ARENA = Form(
    "arena:start",
    variant=optional(VARIANT),
    pace=optional(one_of(arenas.ARENA_PACES)),
    minutes=optional(number(arenas.LEAST_MINUTES, arenas.MOST_MINUTES)),
)
START_CROWD = Form(
    "crowd:start",
    variant=optional(VARIANT),
    level=optional(LEVEL),
    seconds=optional(number(crowds.LEAST_SECONDS, crowds.MOST_SECONDS)),
)
JOIN = Form("arena:join", arena_id=ID)
NEXT_GAME = Form("arena:next", arena_id=ID, leaving=optional(ID))
SHOW_ARENA = Form("arena:show", arena_id=ID)


def next_game_button(arena_id: int) -> Button:
    """Return the button that does what Join does, for any message but the arena's own."""
    return Button(NEXT_GAME.id(arena_id=arena_id), say("Next game"), colour=Colour.GREEN)


def arena_button(arena_id: int) -> Button:
    """Return the button that privately shows an arena, whose message may be far up the channel."""
    return Button(SHOW_ARENA.id(arena_id=arena_id), say("Arena"))


def ask_to_end(question: str, confirming: str) -> Screen:
    """Ask before ending something for everybody."""
    end = Button(confirming, say("End"), colour=Colour.RED)
    return Screen(question, ((end, Button(PLAY_ON.id(), say("Keep playing"))),))


REFUSALS: Explanations = {
    "not the organiser": saying(phrase("Only whoever started this, or an admin, can end it.")),
    "not the starter": saying(phrase("Only whoever started this can end it.")),
}
