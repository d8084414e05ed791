"""The controls of a game under way, and why a move is refused."""

from bot.language import phrase, say
from bot.model import Game
from bot.screens.buttons import ID, Form
from bot.screens.commentary import describe
from bot.screens.notices import GAME_GONE, UNKNOWN
from bot.screens.refusals import Explanations, saying, saying_over_board
from bot.screens.screen import Button, Colour, Screen
from bot.sessions.request import Refusal

BOARD = Form("board", game_id=ID)
RESIGN = Form("resign", game_id=ID)


def show_board_button(game: Game) -> Button:
    """Return the button that does what `/ttt board` does."""
    return Button(BOARD.id(game_id=game.id), say("Show the board"), colour=Colour.BLUE)


def _no_game(refusal: Refusal) -> Screen:
    text = say("No game is being played here. `/ttt start` begins one.")
    if refusal.game:  # It may have timed out where the bot could not say so.
        text += " " + say("The last one is over:") + "\n" + describe(refusal.game)
    return Screen(text)


REFUSALS: Explanations = {
    "game gone": saying(GAME_GONE),
    "game over": saying(phrase("That game is over. `/ttt start` begins a new one.")),
    "no game": _no_game,
    "not a square": saying(
        phrase(
            "That isn't a square. Type a column and a row, such as `{example}`. "
            "It's still your turn."
        )
    ),
    "not your game": saying(
        phrase(
            "That isn't your game, but you're welcome to watch. "
            "`/ttt start` begins one of your own."
        )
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
