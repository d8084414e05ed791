"""The help: one page on the commands, and one on each variant."""

from collections.abc import Mapping

from bot.game import VARIANTS
from bot.language import say
from bot.screens.buttons import ID, VARIANT, Form, optional
from bot.screens.looks import look_of
from bot.screens.screen import Button, Colour, Rows, Screen, rows_of

PAGE = Form("help", variant=optional(VARIANT))
# This one is on a board, which the page must not replace.
RULES = Form("rules", variant=VARIANT, game_id=optional(ID))


def draw_help(commands: Mapping[str, str]) -> Screen:
    """Draw the first page, from the commands' names and descriptions."""
    lines = (
        "## " + say("Tic-tac-toe"),
        say(
            "Tap a square on the pad, or name it: letters are columns and numbers are rows, so "
            "**A1** is the top left. Brackets show the last move, or the winning line."
        ),
        "",
        *(f"`/ttt {name}` {say(description)}" for name, description in commands.items()),
        "",
        say("Choose a `variant` when you start. The buttons below give the rules in full."),
        *(f"**{say(rules.TITLE)}** · {say(rules.SUMMARY)}" for rules in VARIANTS.values()),
        "",
        say("Each thread is a channel of its own. Between people, running out of time loses."),
        "-# "
        + say(
            "Stored: each game's moves, settings and times, the ids of its players and its place, "
            "records and ratings, and whether you take challenges. "
            "Never names or messages."
        ),
    )
    return Screen("\n".join(lines), _pages(None))


def draw_rules(variant: str) -> Screen:
    """Draw the page on a variant."""
    rules = VARIANTS[variant]
    lines = (f"## {say(rules.TITLE)}", say(rules.EXPLANATION), look_of(rules).example(rules))
    return Screen("\n".join(filter(None, lines)), _pages(variant))


def _pages(shown: str | None) -> Rows:
    buttons = [
        Button(PAGE.id(variant=variant), say(rules.TITLE))
        for variant, rules in VARIANTS.items()
        if variant != shown
    ]
    if shown:
        buttons.append(Button(PAGE.id(), say("Commands"), colour=Colour.BLUE))
    return rows_of(buttons)
