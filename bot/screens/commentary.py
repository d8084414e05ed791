"""The text of a board message. A reader who sees only this knows everything."""

from bot.computer.coach import fatal_mistake
from bot.computer.levels import Level
from bot.computer.solver import is_solvable
from bot.game import DEFAULT_VARIANT, ultimate
from bot.game.rules import Side, Square, other, side_to_move
from bot.game.squares import square_name
from bot.language import phrase, say, say_counted
from bot.screens.screen import moment
from bot.storage.games import COMPUTER, FORGOTTEN, Ending, Game
from bot.text.board import draw_board
from bot.text.nested import is_nested, shown_board

LEVEL_NAMES: dict[Level, str] = {
    "easy": phrase("easy"),
    "medium": phrase("medium"),
    "hard": phrase("hard"),
    "master": phrase("master"),
}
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
_DRAW = phrase("**It's a draw.**")
_FORFEITS: dict[Ending | None, str] = {
    "resigned": phrase("{loser} resigned."),
    "timed out": phrase("{loser} ran out of time."),
}


def describe(game: Game, chosen: int | None = None) -> str:
    """Say who plays, and show the board, the last moves and what comes next."""
    status: tuple[str, ...]
    if game.ending:
        status = (
            _result(game),
            _lesson(game),
            _what_counts(game),
            _series(game),
            _rematch_offer(game),
        )
    else:
        status = (_turn(game), _where(game, chosen), _series(game), _tip(game, chosen))
    lines = (players(game), variant_line(game), board_block(game, chosen), _last_moves(game))
    return "\n".join(filter(None, (*lines, *status)))


def players(game: Game) -> str:
    """Say who plays which mark."""
    x_side = game.marks.index("X")
    return say("**X** {x}  vs  **O** {o}", x=_player(game, x_side), o=_player(game, other(x_side)))


def variant_line(game: Game) -> str:
    """Name the variant and its rule, unless it is the one that everybody knows."""
    if game.variant == DEFAULT_VARIANT:
        return ""
    return f"-# **{say(game.rules.TITLE)}** · {say(game.rules.SUMMARY)}"


def board_block(game: Game, chosen: int | None = None, *, is_live: bool = True) -> str:
    """Draw the board as a code block. Only a live one, in a game under way, shows where to play."""
    is_live = is_live and not game.ending
    board = draw_board(game.rules, game.moves, game.marks, chosen, is_live=is_live)
    return f"```\n{board}\n```"


def name(game: Game, square: Square) -> str:
    """Name one of a game's squares."""
    return square_name(square, game.rules.SIZE)


def example_square(game: Game) -> str:
    """Name a square that could be played."""
    return name(game, min(game.rules.legal_moves(game.moves), default=0))


def move_played(game: Game, turn: int) -> str:
    """Say what was played on a turn, counted from 0."""
    mark, square = game.marks[turn % 2], name(game, game.moves[turn])
    if is_nested(game.rules) and ultimate.wins_a_board(game.moves[: turn + 1]):
        return say("{mark} played **{square}** and won that board.", mark=mark, square=square)
    return say("{mark} played **{square}**.", mark=mark, square=square)


def mention(user_id: int) -> str:
    """Show a person. Discord fills in the name, so no name is ever ours to escape."""
    return say("A former player") if user_id == FORGOTTEN else f"<@{user_id}>"


def series_score(one_id: int, other_id: int, wins: int, losses: int, draws: int) -> str:
    """Give the score between two people."""
    score = f"{mention(one_id)} **{wins} : {losses}** {mention(other_id)}"
    if not draws:
        return score
    return say_counted("{score}, {count} draw", "{score}, {count} draws", draws, score=score)


def _player(game: Game, side: Side) -> str:
    if game.players[side] == COMPUTER:
        return say("Computer ({level})", level=say(LEVEL_NAMES[game.level]))
    return mention(game.players[side])


def _last_moves(game: Game) -> str:
    """Name the last move and, if that was the computer's answer, the move before it."""
    count = 2 if game.guest_id == COMPUTER != game.player_to_move else 1
    return " ".join([move_played(game, turn) for turn in range(len(game.moves))[-count:]])


def _turn(game: Game) -> str:
    if game.awaits_computer:
        return say("The computer is thinking…")
    side = side_to_move(game.moves)
    turn = say(
        "{player}, your turn as **{mark}**.", player=_player(game, side), mark=game.marks[side]
    )
    if game.deadline:
        turn += " " + say("Time runs out {when}.", when=moment(game.deadline))
    return turn


def _where(game: Game, chosen: int | None) -> str:
    if game.awaits_computer and not game.can_post:  # After a restart, nothing can edit this.
        return say("If it takes long, press **Repost**.")
    if not is_nested(game.rules):
        return ""
    if game.awaits_computer:  # As many lines as before and after, so that the pad stays put.
        return say("Its move follows in a moment.")
    if (small := shown_board(game.moves, chosen)) is None:
        return say("Play in **any open board**. Choose it on the pad.")
    return say(_PLAY_IN[small])


def _tip(game: Game, chosen: int | None) -> str:
    if is_nested(game.rules) and shown_board(game.moves, chosen) is not None:
        tip = say(
            "The pad is the board framed in #. "
            "Arrows show where a square sends the opponent; 🆓 lets them choose."
        )
    elif game.rules.fading(game.moves):
        tip = say("A mark in (parentheses) vanishes at its owner's next move.")
    elif not game.has_begun and not game.series_id and not is_nested(game.rules):
        tip = say("Tap a square, or type `/ttt move {square}`.", square=example_square(game))
    else:
        return ""
    return f"-# {tip}"


def _result(game: Game) -> str:
    if game.ending == "abandoned":
        return say("**Abandoned.** A new game took its place after five idle minutes.")
    if game.ending == "cancelled":
        return say("**Cancelled.** It ended before both players had moved, so nobody loses.")
    if game.ending == "stopped":
        return say("**Stopped.** An admin ended this game, so nobody wins.")
    if game.winner is None:
        return f"{say(_DRAW)} {say(game.rules.DRAWN)}"
    is_earned = game.ending == "played" and not game.lost_to_computer
    headline = phrase("**{mark} wins!**") if is_earned else phrase("**{mark} wins.**")
    why = _FORFEITS.get(game.ending, game.rules.WON)
    winner, loser = _player(game, game.winner), _player(game, other(game.winner))
    return f"{say(headline, mark=game.marks[game.winner])} {say(why, winner=winner, loser=loser)}"


def _lesson(game: Game) -> str:
    """After a loss to the computer, name the move that lost it."""
    if not game.lost_to_computer or game.mistakes is None:
        return ""
    is_exact = is_solvable(game.rules)
    if not (fatal := fatal_mistake(game.mistakes, game.host_side)):
        if game.ending != "played":
            return ""
        if is_exact:
            return say("No move would have held: the computer's opening forces a win.")
        return say("By my estimate no single move lost it: the game slipped away little by little.")
    turn, better, before, _ = fatal
    values = {
        "number": turn + 1,
        "played": name(game, game.moves[turn]),
        "better": name(game, better),
    }
    if is_exact and before == 100:
        return say("Move {number}, **{played}**, lost it. **{better}** would have won.", **values)
    if is_exact:
        return say("Move {number}, **{played}**, lost it. **{better}** would have held.", **values)
    return say(
        "By my estimate move {number}, **{played}**, cost the most. **{better}** looks better.",
        **values,
    )


def _series(game: Game) -> str:
    if not (game.series_id and game.is_duel):
        return ""
    return series_score(game.host_id, game.guest_id, *game.score)


def _what_counts(game: Game) -> str:
    """Show the change in ratings, or say why a result counts for less than players expect."""
    if game.points:
        host_points, host_change, guest_points, guest_change = game.points
        host = f"{mention(game.host_id)} **{host_points}** ({host_change:+})"
        guest = f"{mention(game.guest_id)} **{guest_points}** ({guest_change:+})"
        return say("Ratings: {host}, {guest}", host=host, guest=guest)
    if game.is_duel and game.has_result and game.counted and FORGOTTEN not in game.players:
        return "-# " + say("Not rated: the limit of three rated games in 24 hours is reached.")
    if game.hinted and game.guest_id == COMPUTER and game.winner == game.host_side:
        return "-# " + say("A win with hints stays out of the stats.")
    return ""


def _rematch_offer(game: Game) -> str:
    if not game.rematch_by:
        return ""
    return say(
        "{player} wants a rematch. The offer lapses {when}.",
        player=mention(game.rematch_by),
        when=moment(game.updated_at + game.turn_seconds),
    )
