"""The lobby, from which anybody can get into a game without a command."""

from bot.game import VARIANTS
from bot.language import say
from bot.model import PACES
from bot.screens import challenge, forgetting, pings
from bot.screens.buttons import PACE, VARIANT, Form, optional
from bot.screens.daily import daily_button
from bot.screens.gathering import START_ARENA, START_CROWD
from bot.screens.help import PAGE
from bot.screens.invitations import MORE, challenge_anyone, more, play_computer
from bot.screens.my_games import GAMES
from bot.screens.screen import Button, Menu, Picker, Rows, Screen
from bot.screens.standings import LEADERBOARD, STATS
from bot.screens.words import duration
from bot.sessions.arenas import ARENA_PACES, USUAL_VARIANT
from bot.sessions.lobby import Visitor
from bot.sessions.opening import allowed_turn

PICK = Form("pick", variant=optional(VARIANT), pace=optional(PACE))


def draw_lobby(*, is_alone: bool) -> Screen:
    """Draw the message to pin. It names no stored thing, so it never expires."""
    text = "## " + say("Tic-tac-toe") + "\n" + say("Fancy a game? Pick an opponent.")
    return Screen(text, (*_ways_in(None, None, is_alone=is_alone), (daily_button(), more())))


def draw_more(visitor: Visitor, variant: str | None, pace: str | None) -> Screen:
    """Draw one person's choices. The ids of its buttons hold what has been chosen so far."""
    gatherings = () if visitor.is_alone else _gatherings(variant, pace)
    variant = variant or visitor.server.variant
    rules = VARIANTS[variant]
    titles = [
        Button(MORE.id(variant=name, pace=pace), say(each.TITLE)) for name, each in VARIANTS.items()
    ]
    variants = Menu("variant", "", titles, MORE.id(variant=variant, pace=pace))
    paces = () if visitor.is_alone else ((_paces(visitor, variant, pace),),)
    ways_in = _ways_in(variant, pace, is_alone=visitor.is_alone)
    text = f"**{say(rules.TITLE)}** · {say(rules.SUMMARY)}"
    return Screen(text, ((variants,), *paces, *ways_in, (_extras(visitor, variant, gatherings),)))


def _ways_in(variant: str | None, pace: str | None, *, is_alone: bool) -> Rows:
    if is_alone:
        return ((play_computer(variant),),)
    picker = Picker(PICK.id(variant=variant, pace=pace), "user", say("Challenge somebody…"))
    return ((play_computer(variant), challenge_anyone(variant, pace)), (picker,))


def _paces(visitor: Visitor, variant: str, pace: str | None) -> Menu:
    def label(seconds: int) -> str:
        return say("Time for each turn: {duration}", duration=duration(seconds))

    options = [
        Button(MORE.id(variant=variant, pace=name), label(seconds))
        for name, seconds in PACES.items()
        if allowed_turn(visitor.server, seconds) == seconds
    ]
    usual = label(visitor.server.turn_seconds)
    return Menu("pace", usual, options, MORE.id(variant=variant, pace=pace))


def _gatherings(variant: str | None, pace: str | None) -> tuple[Button, ...]:
    arena = START_ARENA.id(variant=variant, pace=pace if pace in ARENA_PACES else None)
    title = say(VARIANTS[variant or USUAL_VARIANT].TITLE)
    return (
        Button(arena, say("Start an arena") + f" · {title}"),
        Button(START_CROWD.id(variant=variant), say("Play the computer as a crowd")),
    )


def _extras(visitor: Visitor, variant: str, gatherings: tuple[Button, ...]) -> Menu:
    named = None if variant == visitor.server.variant else variant
    options = (
        Button(GAMES.id(page=0), say("My games")),
        Button(STATS.id(user_id=visitor.user_id), say("My stats")),
        Button(LEADERBOARD.id(variant=named, page=0), say("Leaderboard")),
        *gatherings,
        Button(PAGE.id(), say("Help")),
        challenge.switch_button(allowed=visitor.takes_challenges),
        pings.switch_button(allowed=visitor.takes_pings),
        Button(forgetting.ASK.id(), say("Erase my data")),
    )
    return Menu("extras", say("Stats, game nights and settings…"), options)
