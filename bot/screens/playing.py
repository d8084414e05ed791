"""The controls of a game under way, and why a move is refused."""

from bot.language import phrase, say
from bot.model import Game
from bot.screens.buttons import ID, Form, one_of
from bot.screens.commentary import describe, status
from bot.screens.invitations import challenge_anyone, more, play_computer
from bot.screens.notices import GAME_GONE, UNKNOWN
from bot.screens.refusals import Explanations, saying, saying_over_board
from bot.screens.screen import Button, Colour, Screen
from bot.sessions.request import Refusal

BOARD = Form("board", game_id=ID)
RESIGN = Form("resign", game_id=ID)  # Boards posted by release 1.0.0 resign without asking.
ASK_TO_RESIGN = Form("ask-resign", game_id=ID)
CONFIRM_RESIGN = Form("confirm-resign", game_id=ID)
PLAY_ON = Form("play-on")
DRAW = Form("draw", game_id=ID, intent=one_of({"offer", "accept"}))

PLAYING_ON = phrase("The game goes on.")


def show_board_button(game: Game) -> Button:
    """Return the button that does what `/ttt board` does."""
    return Button(BOARD.id(game_id=game.id), say("Show the board"), colour=Colour.BLUE)


def draw_offer_button(game: Game) -> Button:
    """Return the button that offers a draw, or takes up the one on offer."""
    if game.draw_offered_by is None:
        return Button(DRAW.id(game_id=game.id, intent="offer"), say("Offer draw"))
    accept = DRAW.id(game_id=game.id, intent="accept")
    return Button(accept, say("Accept draw"), colour=Colour.GREEN)


def ask_to_resign(game: Game) -> Screen:
    """Ask before resigning, and say what it costs."""
    if game.kind == "self" or game.is_retry:
        question = say("**Resign this game?** It won't count in your stats.")
    elif game.arena_id:
        question = say("**Resign this game?** Your opponent gets 2 points in the arena.")
    elif game.has_begun:
        question = say("**Resign this game?** It counts as a loss.")
    else:
        question = say("**Resign this game?** It counts as a loss once both sides have moved.")
    resign = Button(CONFIRM_RESIGN.id(game_id=game.id), say("Resign"), colour=Colour.RED)
    return Screen(question, ((resign, Button(PLAY_ON.id(), say("Keep playing"))),))


def draw_result(game: Game) -> Screen:
    """Say how a game ended, without its board."""
    if game.came_to_nothing:
        return Screen(say("That game is over."))
    return Screen("\n".join(filter(None, status(game))))


def _no_game(refusal: Refusal) -> Screen:
    text = say("No game is being played here.")
    if refusal.game:  # It may have timed out where the bot could not say so.
        text += " " + say("The last one is over:") + "\n" + describe(refusal.game)
    return Screen(text, ((play_computer(), more()),))


REFUSALS: Explanations = {
    "draw lapsed": saying(phrase("That offer of a draw has lapsed. You can make a new one.")),
    "draw on offer": saying(
        phrase("You've offered a draw. Your opponent can accept it until their next move.")
    ),
    "game gone": saying(GAME_GONE, play_computer, more),
    "game over": saying(phrase("That game is over."), play_computer, more),
    "no game": _no_game,
    "not a square": saying(
        phrase(
            "That isn't a square. Type a column and a row, such as `{example}`. "
            "It's still your turn."
        )
    ),
    "not your game": saying(
        phrase("That isn't your game. You're welcome to watch, or to start your own."),
        play_computer,
        challenge_anyone,
    ),
    "not your turn": saying(phrase("It isn't your turn yet. We're waiting for {on_turn}.")),
    "out of play": saying_over_board(
        phrase("That square isn't in play now. Pick another, such as `{example}`.")
    ),
    "raced": saying_over_board(
        phrase("Your last move was still on its way, so I didn't play this one.")
    ),
    "square taken": saying_over_board(
        phrase("That square is taken. Pick a free one: it's still your turn.")
    ),
    "thinking": saying(phrase("The computer is still thinking. Try again in a second.")),
    "unknown button": saying(UNKNOWN),
}
