"""An arena's message, and what its entrants are told."""

from bot.game import VARIANTS
from bot.language import phrase, say, say_counted
from bot.model import PACES, Game
from bot.screens import gathering
from bot.screens.buttons import ID, Form
from bot.screens.gathering import JOIN, START_ARENA, arena_button, next_game_button
from bot.screens.invitations import challenge_anyone, play_computer
from bot.screens.playing import ASK_TO_RESIGN, show_board_button
from bot.screens.refusals import Explanations, fill, saying
from bot.screens.screen import Button, Colour, Screen, moment, placing
from bot.screens.standings import MONTH, PERIODS
from bot.screens.words import duration
from bot.sessions.arenas import ARENA_PACES, Table, Wait
from bot.sessions.request import Refusal
from bot.storage.gatherings import Arena

LEAVE = Form("arena:leave", arena_id=ID)
REPOST = Form("arena:post", arena_id=ID)
REFRESH = Form("arena:refresh", arena_id=ID)
ASK_TO_END = Form("arena:ask-end", arena_id=ID)
END = Form("arena:end", arena_id=ID)

ENDED = phrase("Done. Nobody is paired any more.")

_CLOSED = phrase("The arena is closed. The podium follows the last game, {when} at the latest.")
_MOST_SHOWN = 15


def draw_arena(table: Table, viewer_id: int | None = None) -> Screen:
    """Draw the standings, or at the end the podium. A private copy also shows its viewer's line."""
    arena, rules = table.arena, VARIANTS[table.arena.variant]
    lines = [
        placing(place, each.points, each.user_id, has_won=arena.is_over and each.wins > 0)
        for place, each in enumerate(table.entrants, 1)
        if place <= _MOST_SHOWN or each.user_id == viewer_id
    ]
    if len(table.entrants) > _MOST_SHOWN:
        count = len(table.entrants)
        lines.append("-# " + say_counted("{count} player", "{count} players", count))
    if arena.is_over:
        return _podium(table, lines)
    title = "## " + say("Arena: {variant}", variant=say(rules.TITLE))
    if table.now >= arena.ends_at:
        wait = say(_CLOSED, when=moment(arena.scores_until))
        return Screen("\n".join((title, wait, *lines)), ((_refresh(arena),),))
    how = say(
        "Press **Join** and I'll find you an opponent, then **Next game** after each. "
        "Latecomers are welcome. It ends {when}.",
        when=moment(arena.ends_at),
    )
    terms = say(
        "A win scores 2 and a draw 1. You have {duration} for each turn.",
        duration=duration(arena.turn_seconds),
    )
    buttons = (
        Button(JOIN.id(arena_id=arena.id), say("Join"), colour=Colour.GREEN),
        Button(LEAVE.id(arena_id=arena.id), say("Leave")),
        Button(ASK_TO_END.id(arena_id=arena.id), say("End")),
        *((_repost(arena.id),) if viewer_id else ()),
    )
    text = "\n".join((title, how, f"-# {say(rules.SUMMARY)} {terms}", *lines))
    return Screen(text, (buttons,))


def draw_wait(wait: Wait) -> Screen:
    """Tell an entrant that they have no opponent yet."""
    text = say(
        "**You're in line.** I'll post your board when somebody else asks for a game. "
        "The wait lapses {when}.",
        when=moment(wait.until),
    )
    if wait.may_repeat_at:
        text += "\n" + say(
            "To accept your last opponent too, press **Next game** {when}.",
            when=moment(wait.may_repeat_at),
        )
    leave = Button(LEAVE.id(arena_id=wait.arena_id), say("Leave"))
    return Screen(text, ((next_game_button(wait.arena_id), arena_button(wait.arena_id), leave),))


def draw_left(arena_id: int, game: Game | None) -> Screen:
    """Tell an entrant that they have left."""
    text = say("You're not in the arena now. Any points stay, and you can join later.")
    if not game:
        return Screen(text, ((arena_button(arena_id),),))
    text += " " + say("Your game goes on until you finish it or resign.")
    resign = Button(ASK_TO_RESIGN.id(game_id=game.id), say("Resign"))
    return Screen(text, ((show_board_button(game), resign),))


def ask_to_end(arena_id: int) -> Screen:
    """Ask the starter or an admin."""
    question = say("**End the arena now?** Games under way get five minutes to finish.")
    return gathering.ask_to_end(question, END.id(arena_id=arena_id))


def _podium(table: Table, lines: list[str]) -> Screen:
    arena = table.arena
    title = say("The arena is over: {variant}", variant=say(VARIANTS[arena.variant].TITLE))
    lines = lines if table.has_points else [say("Nobody scored.")]
    pace = next((name for name in ARENA_PACES if PACES[name] >= arena.turn_seconds), None)
    again = START_ARENA.id(variant=arena.variant, pace=pace, minutes=arena.minutes)
    button = Button(again, say("Start an arena"), colour=Colour.BLUE)
    month = Button(MONTH.id(period="month", page=0), say(PERIODS["month"]))
    return Screen("\n".join((f"## {title}", *lines)), ((button, month),))


def _repost(arena_id: int) -> Button:
    return Button(REPOST.id(arena_id=arena_id), say("Repost"))


def _refresh(arena: Arena) -> Button:
    return Button(REFRESH.id(arena_id=arena.id), say("Refresh"))


def _running(refusal: Refusal) -> Screen:
    assert refusal.arena_id
    text = say("This channel already has an arena.")
    join = next_game_button(refusal.arena_id)._replace(label=say("Join"))
    return Screen(text, ((join, arena_button(refusal.arena_id), _repost(refusal.arena_id)),))


def _closed(refusal: Refusal) -> Screen:
    assert refusal.arena_id
    return Screen(fill(_CLOSED, refusal), ((arena_button(refusal.arena_id),),))


def _over(refusal: Refusal) -> Screen:
    assert refusal.arena_id
    another = Button(START_ARENA.id(), say("Start an arena"))
    buttons = (arena_button(refusal.arena_id), another)
    return Screen(say("That arena has ended."), (buttons,))


def _in_game(refusal: Refusal) -> Screen:
    assert refusal.game
    text = fill(phrase("You have [an arena game]({link}) to play."), refusal)
    return Screen(text, ((show_board_button(refusal.game),),))


REFUSALS: Explanations = {
    **gathering.REFUSALS,
    "arena closed": _closed,
    "arena full": saying(
        phrase("The arena is full. You can join if somebody leaves."),
        play_computer,
        challenge_anyone,
    ),
    "arena over": _over,
    "arena running": _running,
    "arenas are the admins'": saying(
        phrase("This server limits the games in a channel, so only an admin can start an arena."),
        challenge_anyone,
    ),
    "in arena game": _in_game,
}
