"""A hint, and a page of a review."""

from bot.computer import coach
from bot.computer.coach import Mistake, Why
from bot.computer.player import Prospects, is_exact
from bot.language import phrase, say, say_counted
from bot.model import Game
from bot.screens.buttons import ID, INDEX, Form, one_of
from bot.screens.commentary import board_block, move_played, players
from bot.screens.looks import look_of
from bot.screens.refusals import Explanations, saying
from bot.screens.screen import Button, Colour, Screen
from bot.screens.words import name

HINT = Form("hint", game_id=ID)
REVIEW = Form("review", game_id=ID)
# Two buttons of one message may lead to the same turn, and the role keeps their ids apart.
STEP = Form("step", game_id=ID, turn=INDEX, role=one_of({"back", "on", "mistake"}))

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
_VERDICTS = {
    (100, 50): phrase("**A mistake:** it lets a win slip to a draw. **{better}** wins."),
    (100, 0): phrase("**A mistake:** it turns a win into a loss. **{better}** wins."),
    (50, 0): phrase("**A mistake:** it loses. **{better}** holds the draw."),
}


def draw_hint(game: Game, prospects: Prospects) -> Screen:
    """Draw the best move, and why."""
    square, why = coach.advise(game.rules, game.moves, prospects)
    text = _WHY[why]
    if why == "strongest" and not is_exact(game.rules):
        text = (
            phrase("Play **{square}**. It wins a small board, and looks best: about {percent}%.")
            if look_of(game.rules).wins_a_board((*game.moves, square))
            else phrase("Play **{square}**. By my estimate it gives the best chances: {percent}%.")
        )
    hint = say(text, square=name(game, square), percent=min(99, round(100 * prospects[square])))
    # The pad has no names on it, so show where the square is.
    board = board_block(game._replace(moves=(*game.moves, square)), is_live=False)
    return Screen(f"{hint}\n{board}")


def draw_review(game: Game, turn: int) -> Screen:
    """Draw the game as it stood after a turn, counted from 0, with the verdict on that move."""
    if not game.moves:
        return Screen(say("No move was played, so there is nothing to review."))
    turn = max(0, min(turn, len(game.moves) - 1))  # The disabled buttons point past the ends.
    mistakes = {mistake[0]: mistake for mistake in game.mistakes or ()}
    lines = (
        say("**Move {number} of {total}**", number=turn + 1, total=len(game.moves)),
        players(game),
        board_block(game._replace(moves=game.moves[: turn + 1])),
        move_played(game, turn),
        _verdict(game, mistakes[turn]) if turn in mistakes else say("No mistake here."),
        "-# " + _summary(game, len(mistakes)),
    )

    def step(role: str, label: str, to: int, colour: Colour = Colour.GREY) -> Button:
        is_possible = to != turn and to in range(len(game.moves))
        return Button(
            STEP.id(game_id=game.id, turn=to, role=role), label, None, colour, not is_possible
        )

    next_mistake = next((later for later in mistakes if later > turn), min(mistakes, default=turn))
    buttons = (
        step("back", say("Previous"), turn - 1),
        step("on", say("Next"), turn + 1),
        step("mistake", say("Next mistake"), next_mistake, Colour.BLUE),
    )
    return Screen("\n".join(lines), (buttons,))


def _verdict(game: Game, mistake: Mistake) -> str:
    _, better, before, after = mistake
    if is_exact(game.rules):
        return say(_VERDICTS[before, after], better=name(game, better))
    return say(
        "**Probably a mistake:** its side's chances fall from about {before}% to {after}%. "
        "**{better}** looks better.",
        before=before,
        after=after,
        better=name(game, better),
    )


def _summary(game: Game, count: int) -> str:
    found = (
        say_counted("This game has {count} mistake.", "This game has {count} mistakes.", count)
        if count
        else say("Nobody made a mistake in this game.")
    )
    basis = say("Verdicts are exact.") if is_exact(game.rules) else say("Verdicts are estimates.")
    return f"{found} {basis}"
