"""A game as a message."""

from functools import lru_cache

from bot.compat import retired_from
from bot.language import say, spoken
from bot.model import Game, Kind
from bot.screens.challenge import draw_challenge
from bot.screens.coach import HINT, undo_button
from bot.screens.commentary import describe, link
from bot.screens.describing import DESCRIBE
from bot.screens.gathering import arena_button, next_game_button
from bot.screens.help import RULES
from bot.screens.looks import draw_pad
from bot.screens.pad import CHOOSE
from bot.screens.pings import mute_button
from bot.screens.playing import ASK_TO_RESIGN, BOARD, draw_offer_button, show_board_button
from bot.screens.reviews import REVIEW
from bot.screens.screen import Button, Colour, Screen, rows_of
from bot.screens.starting import change_menu, next_game_buttons, play_again_button

__getattr__ = retired_from(__name__)

_ROW_WIDTH = 4  # A fifth label would not fit across a phone.


def draw(game: Game, chosen: int | None = None, pinged: int | None = None) -> Screen:
    """Draw the live board, or the challenge that comes before it."""
    if game.is_challenge or game.came_to_nothing:
        return draw_challenge(game)
    controls = _controls_after(game) if game.ending else _controls_during(game, chosen)
    rows = rows_of((*controls, mute_button()) if pinged else controls, _ROW_WIDTH)
    if game.ending and game.kind == "computer":
        rows += ((change_menu(game),),)
    return Screen(describe(game, chosen), (*draw_pad(game, chosen), *rows), pinged)


def draw_retired(game: Game) -> Screen:
    """Draw what remains of a replaced board that could not be deleted."""
    if game.came_to_nothing:
        return draw_challenge(game)
    return Screen("-# " + say("The board has moved [further down]({link}).", link=link(game)))


def draw_outdated(game: Game) -> Screen:
    """Draw an old board that somebody pressed. The live one may have been deleted."""
    note = say("This was an old board. The live one is [further down]({link}).", link=link(game))
    rows = () if game.ending else ((show_board_button(game),),)
    return Screen(f"{describe(game)}\n-# {note}", rows)


def _controls_during(game: Game, chosen: int | None) -> tuple[Button, ...]:
    controls = _usual_controls(game.id, game.variant, game.kind, spoken())
    if game.kind == "computer":
        controls += (undo_button(game),)
    if game.can_be_agreed:
        controls += (draw_offer_button(game),)
    if game.arena_id:
        controls += (arena_button(game.arena_id),)
    if chosen is None:
        return controls
    back = Button(CHOOSE.id(game_id=game.id, stamp=game.stamp), say("Back"), colour=Colour.BLUE)
    return (back, *controls)


@lru_cache(maxsize=1024)  # They are the same at every move of a game.
def _usual_controls(game_id: int, variant: str, kind: Kind, language: str) -> tuple[Button, ...]:
    return (
        Button(RULES.id(variant=variant, game_id=game_id), say("Help")),
        *(() if kind == "duel" else (Button(HINT.id(game_id=game_id), say("Hint")),)),
        Button(BOARD.id(game_id=game_id), say("Repost")),
        Button(ASK_TO_RESIGN.id(game_id=game_id), say("Resign")),
        Button(DESCRIBE.id(game_id=game_id), say("Describe")),
    )


def _controls_after(game: Game) -> tuple[Button, ...]:
    review = Button(REVIEW.id(game_id=game.id), say("Review"), disabled=not game.moves)
    if not game.arena_id:
        return (*next_game_buttons(game), review)
    again = play_again_button(game)._replace(colour=Colour.GREY)
    return next_game_button(game.arena_id), arena_button(game.arena_id), again, review
