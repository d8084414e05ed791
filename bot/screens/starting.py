"""The buttons that start a game, and why a start is refused."""

from functools import lru_cache

from bot.computer.levels import LEVELS, Level
from bot.game import VARIANTS
from bot.language import phrase, say, spoken
from bot.model import FORGOTTEN, First, Game
from bot.screens.buttons import FIRST, ID, LEVEL, PACE, VARIANT, Form, one_of, optional
from bot.screens.challenge import ACCEPT
from bot.screens.gathering import NEXT_GAME
from bot.screens.invitations import BEGIN, challenge_anyone, opponent, play_computer
from bot.screens.playing import show_board_button
from bot.screens.refusals import Explanations, fill, saying
from bot.screens.reviews import RETRY
from bot.screens.screen import Button, Colour, Menu, Screen
from bot.screens.words import LEVEL_NAMES
from bot.sessions.request import Refusal

START = Form("start", variant=VARIANT, level=LEVEL, first=FIRST)
AFRESH = Form(
    "afresh",
    game_id=ID,
    variant=VARIANT,
    level=LEVEL,
    first=FIRST,
    opponent_id=opponent,
    pace=optional(PACE),
)
REMATCH = Form("rematch", game_id=ID, leaving=optional(ID), intent=optional(one_of({"accept"})))
PLAY_WINNER = Form("winner", game_id=ID)

UNSEEN = phrase(
    "Discord shows my replies here only to you, so nobody could join this game. "
    "Play in a DM or group chat, or ask an admin to add me to the server."
)


def play_again_button(game: Game) -> Button:
    """Return the button on a finished board. Against the computer it needs no stored game."""
    if game.kind == "computer":
        again = START.id(variant=game.variant, level=game.level, first=game.first)
    else:
        again = REMATCH.id(game_id=game.id)
    return Button(again, say("Play again"), colour=Colour.BLUE)


def next_game_buttons(game: Game) -> tuple[Button, ...]:
    """Return Play again, and the harder game that a finished board offers, if there is one."""
    again = play_again_button(game)
    if game.kind == "computer" and (harder := LEVELS[LEVELS.index(game.level) + 1 :]):
        level_up = START.id(variant=game.variant, level=harder[0], first=game.first)
        return again, Button(level_up, say("Next level"))
    if game.is_duel and game.winner is not None and game.players[game.winner] != FORGOTTEN:
        return again, Button(PLAY_WINNER.id(game_id=game.id), say("Play the winner"))
    return (again,)


def change_menu(game: Game) -> Menu:
    """Return the games against the computer that differ from this one in level or in variant."""
    return _change_menu(game.variant, game.level, game.first, spoken())


@lru_cache(maxsize=512)
def _change_menu(variant: str, level: Level, first: First, language: str) -> Menu:
    def option(variant: str, level: Level) -> Button:
        label = f"{say(VARIANTS[variant].TITLE)} · {say(LEVEL_NAMES[level])}"
        return Button(START.id(variant=variant, level=level, first=first), label)

    levels = [option(variant, each) for each in LEVELS if each != level]
    variants = [option(each, level) for each in VARIANTS if each != variant]
    return Menu("change", say("Play another level or variant…"), (*levels, *variants))


def _others_playing(refusal: Refusal) -> Screen:
    assert refusal.setup
    text = phrase("[A game]({link}) is being played here. Watch it, or start yours as well.")
    too = Button(BEGIN.id(**refusal.setup._asdict()), say("Start mine too"), colour=Colour.BLUE)
    return Screen(fill(text, refusal), ((too,),))


def _busy_with_yours(refusal: Refusal) -> Screen:
    assert refusal.game
    if refusal.is_idle:
        text = phrase("You have [an idle game]({link}) here. Leaving it costs you nothing.")
        label = say("Leave and join") if refusal.arena_id else say("Leave and start anew")
        leave = Button(_going_on(refusal, refusal.game.id), label)
    else:
        text = phrase("You're already playing [a game]({link}) here. Leaving it is resigning.")
        label = say("Resign and join") if refusal.arena_id else say("Resign and start anew")
        leave = Button(_going_on(refusal, refusal.game.id), label, colour=Colour.RED)
    return Screen(fill(text, refusal), ((show_board_button(refusal.game), leave),))


def _going_on(refusal: Refusal, leaving: int) -> str:
    """Return the id that leaves a game, and then does what the user was refused."""
    if refusal.arena_id:
        return NEXT_GAME.id(arena_id=refusal.arena_id, leaving=leaving)
    if (answering := refusal.answering) and refusal.turn is not None:
        return RETRY.id(game_id=answering.id, turn=refusal.turn, leaving=leaving)
    if answering and answering.is_challenge:
        return ACCEPT.id(game_id=answering.id, leaving=leaving)
    if answering:
        intent = "accept" if answering.rematch_by else None
        return REMATCH.id(game_id=answering.id, leaving=leaving, intent=intent)
    assert refusal.setup
    return AFRESH.id(game_id=leaving, **refusal.setup._asdict())


def _rematch_under_way(refusal: Refusal) -> Screen:
    assert refusal.game
    text = fill(phrase("Your [rematch]({link}) has already begun."), refusal)
    return Screen(text, ((show_board_button(refusal.game),),))


REFUSALS: Explanations = {
    "a bot": saying(phrase("Other bots can't play, but I can."), play_computer),
    "already offered": saying(
        phrase("You've offered a rematch. Now your opponent must press **Play again**.")
    ),
    "busy": saying(
        phrase(
            "This channel has no room for another game. "
            "If nobody moves in [this one]({link}), there will be room {free}."
        )
    ),
    "busy with yours": _busy_with_yours,
    "cooling down": saying(
        phrase("This server has a pause between games. You can start one {when}.")
    ),
    "just declined": saying(
        phrase("{guest} has just declined. You can challenge them again {when}."),
        play_computer,
        challenge_anyone,
    ),
    "level ignored": saying(phrase("I ignored `level`, which is for games against the computer.")),
    "no room yet": saying(
        phrase("Your opponent is in [another game]({link}) here. Try again when it has ended.")
    ),
    "nobody here": saying(
        phrase("Only you and I are here. Challenge people in a server, group chat or their DM."),
        play_computer,
    ),
    "opponent gone": saying(
        phrase("That player is no longer here."), play_computer, challenge_anyone
    ),
    "opponent's role": saying(
        phrase("You can only challenge people with one of these roles: {roles}")
    ),
    "opted out": saying(
        phrase("{guest} has turned challenges off."), play_computer, challenge_anyone
    ),
    "others playing": _others_playing,
    "own win": saying(
        phrase("You're the winner! That button lets others challenge you."), challenge_anyone
    ),
    "pace ignored": saying(phrase("I ignored `pace`, as only games between people have a clock.")),
    "pace too slow": saying(
        phrase("This server's admins allow no turn that long, so I shortened it to their limit.")
    ),
    "rematch lapsed": saying(phrase("That offer of a rematch is over. Your game goes on.")),
    "rematch under way": _rematch_under_way,
    "wrong channel": saying(
        phrase("In this server, games are played in {channels}, and their threads.")
    ),
    "wrong role": saying(phrase("In this server, playing takes one of these roles: {roles}")),
}
