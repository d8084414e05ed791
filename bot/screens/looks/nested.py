"""The look of Ultimate, whose pad is one small board, or else the choice of them."""

from bot.game import ultimate
from bot.game.rules import Moves, Rules, Square
from bot.game.squares import parse_square
from bot.language import phrase, say
from bot.model import Game
from bot.screens import pad as signs
from bot.screens.pad import faces, small_board_form, square_form, takes_presses
from bot.screens.screen import Button, Colour
from bot.screens.words import name, names, place_name
from bot.text.board import draw_board
from bot.text.nested import shown_board

wins_a_board = ultimate.wins_a_board

_LEARNING_MOVES = 6  # Three for each player.
_EXAMPLE = "E5 E4 E2 F4 H2 D4 B2 C4"
_SENDING = phrase("The square that you take in it decides which board your opponent plays in.")
_ARROWS = phrase("The pad is the board framed in #. Arrows show where you send your opponent.")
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


def squares_on_pad(game: Game, chosen: int | None) -> list[Square]:
    """Return those of the board in play."""
    small = shown_board(game.moves, chosen)
    return [] if small is None else [ultimate.join(small, cell) for cell in ultimate.NINE]


def legend(game: Game, chosen: int | None) -> str:
    """Explain the sending rule, by the signs on the pad where it has them."""
    if (small := shown_board(game.moves, chosen)) is None:
        return say(_SENDING)
    return f"{say(_ARROWS)} {_about_free_choice(game, small)}".strip()


def where(game: Game, chosen: int | None) -> str:
    """Name the board in play."""
    if game.awaits_computer:  # As many lines as before and after, so that the pad stays put.
        return say("Its move follows in a moment.")
    if (small := shown_board(game.moves, chosen)) is None:
        return say("Play in **any open board**. Choose it on the pad.")
    if _is_learning(game) and shown_board(game.moves) is not None:
        return say(
            "**{square}** is the **{place}** square of its board, "
            "so you must play in the **{place}** board.",
            square=name(game, game.moves[-1]),
            place=place_name(small),
        )
    return say(_PLAY_IN[small])


def tip(game: Game, chosen: int | None) -> str:
    """Explain the pad in the first moves, and its sign for a free choice when that is new."""
    if (small := shown_board(game.moves, chosen)) is None:
        if game.moves or not _is_learning(game):
            return ""
        return say(_SENDING)
    if _is_learning(game):
        return say(_ARROWS)
    is_new = not game.series_id and len(ultimate.open_boards(game.moves)) >= len(ultimate.NINE) - 1
    return _about_free_choice(game, small) if is_new else ""


def has_room(game: Game) -> bool:
    """Say no for most of a game, as the board and the pad together fill a phone."""
    return _is_learning(game) or bool(game.ending)


def on_pad(game: Game, square: Square) -> str:
    """Name the square's place, after that of its board if the player must choose that first."""
    small, cell = map(place_name, ultimate.split(square))
    if shown_board(game.moves) is None:
        return say(
            "While the pad shows all nine boards: **{board}**, then **{place}**.",
            board=small,
            place=cell,
        )
    return say("On the pad: **{place}**.", place=cell)


def leads_to(moves: Moves) -> str:
    """Say whether the move wins its board, and where it sends the opponent."""
    if not ultimate.legal_moves(moves):
        return ""
    if (small := shown_board(moves)) is None:
        sending = say("Your opponent may then choose any open board.")
    else:
        sending = say("It sends your opponent to the **{place}** board.", place=place_name(small))
    return say("It wins a small board.") + f" {sending}" if wins_a_board(moves) else sending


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


def _about_free_choice(game: Game, small: int) -> str:
    is_on_pad = any(button.emoji == signs.SENDS_ANYWHERE for button in _cells(game, small))
    return say("🆓 leads to a closed board, so your opponent may choose.") if is_on_pad else ""


def _is_learning(game: Game) -> bool:
    return len(game.moves) < _LEARNING_MOVES and not game.series_id


def _state(game: Game, small: int) -> str:
    if (winner := ultimate.big_board(game.moves)[small]) is not None:
        return say("won by {mark}.", mark=game.marks[winner])
    if small not in ultimate.open_boards(game.moves):
        return say("drawn.")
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
    line, still_open = ultimate.line(game.moves), ultimate.open_boards(game.moves)
    buttons = []
    for small, side in enumerate(ultimate.big_board(game.moves)):
        stands_out = small in in_play or ultimate.join(small, 4) in line
        unplayable = signs.EMPTY if small in still_open else signs.DRAWN_BOARD
        buttons.append(
            Button(
                small_board_form(game).id(game_id=game.id, stamp=game.stamp, small=small),
                emoji=faces(game, signs.OPEN_BOARD if small in in_play else unplayable)[side],
                colour=Colour.BLUE if stands_out else Colour.GREY,
                disabled=side is None and not (small in in_play and takes_presses(game)),
            )
        )
    return buttons
