"""The help: one page on the commands, and one on each variant."""

from collections.abc import Mapping

from bot.game import VARIANTS
from bot.game.squares import parse_square
from bot.language import say
from bot.screens.screen import Button, Colour, Rows, Screen, button_id, rows_of
from bot.text.board import draw_board
from bot.text.nested import is_nested

_NESTED_EXAMPLE = "E5 E4 E2 F4 H2 D4 B2 C4"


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
    text = f"## {say(rules.TITLE)}\n{say(rules.EXPLANATION)}"
    if is_nested(rules):
        moves = tuple(parse_square(name, rules.SIZE) or 0 for name in _NESTED_EXAMPLE.split())
        text += f"\n```\n{draw_board(rules, moves)}\n```\n" + say(
            "O has won the centre board. O's last move, **C4**, is the top right square of its "
            "board, so X must play in the top right board. That is framed in `#`, with a `*` on "
            "each free square.\n\nThe pad is that one board. Its arrows point to where each square "
            "sends your opponent, and 🆓 lets them choose. When you may choose, the pad first "
            "shows the nine boards: pick one with 🔍, and change your mind with **Back**."
        )
    return Screen(text, _pages(variant))


def _pages(shown: str | None) -> Rows:
    buttons = [
        Button(button_id("help", variant), say(rules.TITLE))
        for variant, rules in VARIANTS.items()
        if variant != shown
    ]
    if shown:
        buttons.append(Button(button_id("help"), say("Commands"), colour=Colour.BLUE))
    return rows_of(buttons)
