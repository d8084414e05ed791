"""A game as a message."""

from functools import lru_cache

from bot.language import say, spoken
from bot.model import Game, Kind
from bot.screens.challenge import draw_challenge
from bot.screens.coach import HINT, REVIEW
from bot.screens.commentary import describe, link
from bot.screens.help import RULES
from bot.screens.looks import draw_pad
from bot.screens.pad import CHOOSE
from bot.screens.playing import BOARD, RESIGN, show_board_button
from bot.screens.screen import Button, Colour, Screen, mention, moment
from bot.screens.starting import play_again_button


def draw(game: Game, chosen: int | None = None) -> Screen:
    """Draw the live board, or the challenge that comes before it."""
    if game.is_challenge or game.came_to_nothing:
        return draw_challenge(game)
    controls = _controls_after(game) if game.ending else _controls_during(game, chosen)
    return Screen(describe(game, chosen), (*draw_pad(game, chosen), controls))


def draw_retired(game: Game) -> Screen:
    """Draw what remains of a board once a newer one has been posted."""
    if game.came_to_nothing:
        return draw_challenge(game)
    return Screen("-# " + say("The board has moved [further down]({link}).", link=link(game)))


def draw_outdated(game: Game) -> Screen:
    """Draw an old board that somebody pressed. The live one may have been deleted."""
    note = say("This was an old board. The live one is [further down]({link}).", link=link(game))
    rows = () if game.ending else ((show_board_button(game),),)
    return Screen(f"{describe(game)}\n-# {note}", rows)


def draw_reminder(game: Game) -> Screen:
    """Draw the ping for a player who is running out of time."""
    text = say(
        "{player}, it's [your turn]({link}). Time runs out {when}.",
        player=mention(game.player_to_move),
        link=link(game),
        when=moment(game.deadline),
    )
    return Screen(text, ping=game.player_to_move)


def _controls_during(game: Game, chosen: int | None) -> tuple[Button, ...]:
    *others, repost, resign = _usual_controls(game.id, game.variant, game.kind, spoken())
    if chosen is None:
        return (*others, repost, resign)
    back = Button(CHOOSE.id(game_id=game.id, stamp=game.stamp), say("Back"), colour=Colour.BLUE)
    return (back, *others, resign)


@lru_cache(maxsize=1024)  # They are the same at every move of a game.
def _usual_controls(game_id: int, variant: str, kind: Kind, language: str) -> tuple[Button, ...]:
    return (
        Button(RULES.id(variant=variant, game_id=game_id), say("Help")),
        *(() if kind == "duel" else (Button(HINT.id(game_id=game_id), say("Hint")),)),
        Button(BOARD.id(game_id=game_id), say("Repost")),
        Button(RESIGN.id(game_id=game_id), say("Resign")),
    )


def _controls_after(game: Game) -> tuple[Button, ...]:
    return (play_again_button(game), Button(REVIEW.id(game_id=game.id), say("Review")))
