"""The look of Ultimate, whose pad is one small board, or else the choice of them."""

from bot.game import ultimate
from bot.game.rules import Rules
from bot.game.squares import parse_square
from bot.language import phrase, say
from bot.model import Game
from bot.screens import pad as signs
from bot.screens.pad import faces, small_board_form, square_form, takes_presses
from bot.screens.screen import Button, Colour
from bot.screens.words import names
from bot.text.board import draw_board
from bot.text.nested import shown_board

wins_a_board = ultimate.wins_a_board

_EXAMPLE = "E5 E4 E2 F4 H2 D4 B2 C4"
_PLAY_IN = (
    phrase("Play in the **top left** board."),
    phrase("Play in the **top** board."),
    phrase("Play in the **top right** board."),
    phrase("Play in the **left** board."),
    phrase("Play in the **centre** board."),
    phrase("Play in the **right** board."),
    phrase("Play in the **bottom left** board."),
    phrase("Play in the **bottom** board."),
    phrase("Play in the **bottom right** board."),
)
_BOARDS = (
    phrase("Top left board: {state}"),
    phrase("Top board: {state}"),
    phrase("Top right board: {state}"),
    phrase("Left board: {state}"),
    phrase("Centre board: {state}"),
    phrase("Right board: {state}"),
    phrase("Bottom left board: {state}"),
    phrase("Bottom board: {state}"),
    phrase("Bottom right board: {state}"),
)


def pad(game: Game, chosen: int | None) -> list[Button]:
    """Return the squares of the board in play, or the nine boards while there is none."""
    small = shown_board(game.moves, chosen)
    return _small_boards(game) if small is None or game.ending else _cells(game, small)


def where(game: Game, chosen: int | None) -> str:
    """Name the board in play."""
    if game.awaits_computer:  # As many lines as before and after, so that the pad stays put.
        return say("Its move follows in a moment.")
    if (small := shown_board(game.moves, chosen)) is None:
        return say("Play in **any open board**. Choose it on the pad.")
    return say(_PLAY_IN[small])


def tip(game: Game, chosen: int | None) -> str:
    """Explain the pad while it shows a small board."""
    if shown_board(game.moves, chosen) is None:
        return ""
    return say(
        "The pad is the board framed in #. "
        "Arrows show where a square sends the opponent; 🆓 lets them choose."
    )


def in_words(game: Game) -> list[str]:
    """Say where the next move goes, then read the small boards one by one."""
    lines = [say(text, state=_state(game, small)) for small, text in enumerate(_BOARDS)]
    if not takes_presses(game):
        return lines
    small = shown_board(game.moves)
    return [say("Play in **any open board**.") if small is None else say(_PLAY_IN[small]), *lines]


def example(rules: Rules) -> str:
    """Show a position, and talk it through."""
    moves = tuple(parse_square(name, rules.SIZE) or 0 for name in _EXAMPLE.split())
    return f"```\n{draw_board(rules, moves)}\n```\n" + say(
        "O has won the centre board. O's last move, **C4**, is the top right square of its "
        "board, so X must play in the top right board. That is framed in `#`, with a `*` on "
        "each free square.\n\nThe pad is that one board. Its arrows point to where each square "
        "sends your opponent, and 🆓 lets them choose. When you may choose, the pad first "
        "shows the nine boards: pick one with 🔍, and change your mind with **Back**."
    )


def _state(game: Game, small: int) -> str:
    if (winner := ultimate.big_board(game.moves)[small]) is not None:
        return say("won by {mark}.", mark=game.marks[winner])
    board = ultimate.board(game.moves)
    squares = [ultimate.join(small, cell) for cell in ultimate.NINE]
    held = {
        mark: [square for square in squares if board[square] == game.marks.index(mark)]
        for mark in "XO"
    }
    sentences = [
        say("{mark} on {squares}.", mark=mark, squares=names(game, theirs))
        for mark, theirs in held.items()
        if theirs
    ]
    return " ".join(sentences) or say("empty.")


def _cells(game: Game, small: int) -> list[Button]:
    board, buttons = ultimate.board(game.moves), []
    for cell in ultimate.NINE:
        square = ultimate.join(small, cell)
        is_open = board[square] is None and cell in ultimate.open_boards((*game.moves, square))
        arrow = signs.SENDS_TO[cell] if is_open else signs.SENDS_ANYWHERE
        buttons.append(
            Button(
                square_form(game).id(game_id=game.id, stamp=game.stamp, square=square),
                emoji=faces(game, arrow)[board[square]],
                disabled=board[square] is None and not takes_presses(game),
            )
        )
    return buttons


def _small_boards(game: Game) -> list[Button]:
    in_play = () if game.ending else ultimate.boards_in_play(game.moves)
    line = ultimate.line(game.moves)
    buttons = []
    for small, side in enumerate(ultimate.big_board(game.moves)):
        stands_out = small in in_play or ultimate.join(small, 4) in line
        buttons.append(
            Button(
                small_board_form(game).id(game_id=game.id, stamp=game.stamp, small=small),
                emoji=faces(game, signs.OPEN_BOARD if small in in_play else signs.EMPTY)[side],
                colour=Colour.BLUE if stands_out else Colour.GREY,
                disabled=side is None and not (small in in_play and takes_presses(game)),
            )
        )
    return buttons
