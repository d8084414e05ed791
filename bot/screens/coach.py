"""Help during a game: a hint, and taking a move back."""

from bot.compat import retired_from
from bot.computer import coach, solver
from bot.computer.coach import Why
from bot.computer.player import Prospects, is_exact
from bot.game.rules import Moves
from bot.language import phrase, say, say_counted
from bot.model import Game
from bot.screens.buttons import ID, INDEX, Form, number
from bot.screens.commentary import board_block, last_moves, result
from bot.screens.looks import look_of
from bot.screens.refusals import Explanations, saying
from bot.screens.screen import Button, Colour, Screen
from bot.screens.words import name, names

__getattr__ = retired_from(__name__)

HINT = Form("hint", game_id=ID)
PLAY_HINT = Form("play-hint", game_id=ID, stamp=INDEX, square=number(0, 80))
UNDO = Form("undo", game_id=ID, stamp=INDEX)

REFUSALS: Explanations = {
    "no hints": saying(
        phrase("There are no hints against another person. Afterwards, press **Review**.")
    ),
}

_WHY: dict[Why, str] = {
    "wins": phrase("Play **{square}**. It wins the game."),
    "forks": phrase(
        "Play **{square}**. It makes a fork: two threats, and only one can be blocked."
    ),
    "forces a win": phrase("Play **{square}**. From there you can force a win."),
    "no choice": phrase("Play **{square}**. It's the only move left."),
    "delays": phrase("Every move loses to perfect play. **{square}** holds out best."),
    "blocks": phrase("Play **{square}**. It blocks your opponent, who would win there."),
    "only one holds": phrase("Play **{square}**. It's the only move that holds: all others lose."),
    "strongest": phrase("Play **{square}**. It holds the draw, and no move does more."),
}
_ESTIMATE = phrase("Play **{square}**. By my estimate it gives the best chances: {percent}%.")


def undo_button(game: Game) -> Button:
    """Return the button that takes back a move against the computer."""
    undo = UNDO.id(game_id=game.id, stamp=game.stamp)
    return Button(undo, say("Undo"), disabled=not game.can_undo)


def draw_hint(game: Game, prospects: Prospects) -> Screen:
    """Draw the best move, why it is that, what it leads to, and a button that plays it."""
    square, why = coach.advise(game.rules, game.moves, prospects)
    after, look, named = (*game.moves, square), look_of(game.rules), name(game, square)
    text = _ESTIMATE if why == "strongest" and not is_exact(game.rules) else _WHY[why]
    advice = say(text, square=named, percent=percent(prospects[square]))
    outlook = _exact_outlook(game, after) if is_exact(game.rules) else look.leads_to(after)
    lines = (
        f"{advice} {outlook}".strip(),
        board_block(game._replace(moves=after), is_live=False),
        look.on_pad(game, square),
    )
    play = PLAY_HINT.id(game_id=game.id, stamp=game.stamp, square=square)
    button = Button(play, say("Play {square}", square=named), colour=Colour.BLUE)
    return Screen("\n".join(lines), ((button,),))


def draw_followed_hint(game: Game, interaction_id: int) -> Screen:
    """Say what came of the press on a hint's button."""
    # This press played nothing, but it may be the second half of a double tap that did.
    is_late = game.interaction_id != interaction_id
    lines = (
        say("This hint is out of date now.") if is_late else "",
        last_moves(game),
        result(game) if game.ending else "",
    )
    return Screen("\n".join(filter(None, lines)))


def percent(estimate: float) -> int:
    """Round an estimate, but never to a certainty."""
    return min(99, max(1, round(100 * estimate)))


def _exact_outlook(game: Game, after: Moves) -> str:
    replies = solver.score_moves(game.rules, after).values()
    losing = [score for score in replies if score < 0]
    if any(score > 0 for score in replies):  # In a lost game, a threat would raise false hopes.
        return ""
    if threats := coach.threats(game.rules, after):
        return say("It threatens to win at **{squares}**.", squares=names(game, threats))
    if not losing:
        return ""
    if len(losing) < len(replies):
        return say(
            "Replies that lose for your opponent: {count} of {total}.",
            count=len(losing),
            total=len(replies),
        )
    return say_counted(
        "It takes at most {count} more move, counting both sides.",
        "It takes at most {count} more moves, counting both sides.",
        1 + solver.moves_left(max(losing)),
    )
