"""The text of a board message. A reader who sees only this knows everything."""

from bot.compat import retired_from
from bot.computer.coach import fatal_mistake
from bot.computer.player import is_exact
from bot.game import DEFAULT_VARIANT
from bot.game.rules import Side, other, side_to_move
from bot.language import phrase, say, say_counted
from bot.model import COMPUTER, CROWD, FORGOTTEN, Ending, Game
from bot.screens.looks import look_of
from bot.screens.screen import mention, moment
from bot.screens.words import computer_at, name
from bot.text.board import draw_board

__getattr__ = retired_from(__name__)

_DRAW = phrase("**It's a draw.**")
_AGREED = phrase("Both players agreed to it.")
_FORFEITS: dict[Ending | None, str] = {
    "resigned": phrase("{loser} resigned."),
    "timed out": phrase("{loser} ran out of time."),
}
# By the loser's prospects before the move, where those are certain.
_LESSONS = {
    100: phrase(
        "Your **{played}**, the game's move {number}, lost it. **{better}** would have won."
    ),
    50: phrase(
        "Your **{played}**, the game's move {number}, lost it. **{better}** would have held."
    ),
    None: phrase(
        "By my estimate your **{played}**, the game's move {number}, cost the most. "
        "**{better}** looks better."
    ),
}


def describe(game: Game, chosen: int | None = None) -> str:
    """Say who plays, and show the board, the last moves and what comes next."""
    lines = (*heading(game), board_block(game, chosen), last_moves(game))
    return "\n".join(filter(None, (*lines, *status(game), *guidance(game, chosen))))


def heading(game: Game) -> tuple[str, str]:
    """Say who plays, and by which rules while there is room for that."""
    return players(game), variant_line(game) if look_of(game.rules).has_room(game) else ""


def guidance(game: Game, chosen: int | None = None) -> tuple[str, ...]:
    """Say where and how to move, if the game is under way. Some of the lines may be empty."""
    if game.ending:
        return ()
    invitation = game.arena_id and "-# " + say("An arena game. To join, press **Arena**.")
    return _where(game, chosen), _tip(game, chosen), invitation or ""


def status(game: Game) -> tuple[str, ...]:
    """Say whose turn it is, or how the game ended. Some of the lines may be empty."""
    if not game.ending:
        return _series(game), _draw_offer(game), _turn(game)
    standings = _arena_scores(game), _what_counts(game), _series(game)
    return result(game), _lesson(game), *standings, _rematch_offer(game)


def players(game: Game) -> str:
    """Say who plays which mark, and which of the server's own emojis stands for it."""
    x_side = game.marks.index("X")
    x, o = _player(game, x_side), _player(game, other(x_side))
    if game.emojis:
        x_emoji, o_emoji = game.emojis.split()
        x, o = f"{x_emoji} {x}", f"{o_emoji} {o}"
    return say("**X** {x}  vs  **O** {o}", x=x, o=o)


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


def link(game: Game) -> str:
    """Return the address of the live board, or of its channel if none is known."""
    channel = f"https://discord.com/channels/{game.guild_id or '@me'}/{game.channel_id}"
    return f"{channel}/{game.message_id}" if game.message_id else channel


def move_played(game: Game, turn: int) -> str:
    """Say what was played on a turn, counted from 0."""
    mark, square = game.marks[turn % 2], name(game, game.moves[turn])
    if look_of(game.rules).wins_a_board(game.moves[: turn + 1]):
        return say("{mark} played **{square}** and won that board.", mark=mark, square=square)
    return say("{mark} played **{square}**.", mark=mark, square=square)


def last_moves(game: Game) -> str:
    """Name the last move and, if that was the computer's answer, the move before it."""
    computer_moved_last = game.guest_id == COMPUTER and game.player_to_move != COMPUTER
    count = 2 if computer_moved_last else 1
    return " ".join([move_played(game, turn) for turn in range(len(game.moves))[-count:]])


def series_score(one_id: int, other_id: int, wins: int, losses: int, draws: int) -> str:
    """Give the score between two people."""
    score = f"{mention(one_id)} **{wins} : {losses}** {mention(other_id)}"
    if not draws:
        return score
    return say_counted("{score}, {count} draw", "{score}, {count} draws", draws, score=score)


def _player(game: Game, side: Side) -> str:
    if game.players[side] == COMPUTER:
        return computer_at(game.level)
    return say("The crowd") if game.players[side] == CROWD else mention(game.players[side])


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
    return look_of(game.rules).where(game, chosen)


def _tip(game: Game, chosen: int | None) -> str:
    tip = look_of(game.rules).tip(game, chosen)
    return f"-# {tip}" if tip else ""


def result(game: Game) -> str:
    """Say how a game ended."""
    if game.ending == "cancelled" and game.winner is not None and game.arena_scores:
        winner, loser = _player(game, game.winner), _player(game, other(game.winner))
        text = phrase("**No game.** {loser} dropped out at the start, so {winner} gets the points.")
        return say(text, winner=winner, loser=loser)
    if game.ending == "abandoned":
        return say("**Abandoned.** A new game took its place after five idle minutes.")
    if game.ending == "cancelled" and game.has_begun:
        return say("**Cancelled.** I couldn't show the last move here, so nobody loses on time.")
    if game.ending == "cancelled":
        return say("**Cancelled.** It ended before both players had moved, so nobody loses.")
    if game.ending == "stopped":
        return say("**Stopped.** An admin ended this game, so nobody wins.")
    if game.ending == "made way":
        return say("**No result.** This game was idle, and made way for a new one.")
    if game.winner is None:
        why = _AGREED if game.ending == "agreed" else game.rules.why_drawn(game.moves)
        return f"{say(_DRAW)} {say(why)}"
    is_earned = game.ending == "played" and not game.lost_to_computer
    headline = phrase("**{mark} wins!**") if is_earned else phrase("**{mark} wins.**")
    why = _FORFEITS.get(game.ending, game.rules.WON)
    winner, loser = _player(game, game.winner), _player(game, other(game.winner))
    return f"{say(headline, mark=game.marks[game.winner])} {say(why, winner=winner, loser=loser)}"


def _lesson(game: Game) -> str:
    """After a loss to the computer, name the move that lost it. Praise a draw with its best."""
    is_drawn = game.ending == "played" and game.winner is None
    if is_drawn and (game.kind, game.level) == ("computer", "master") and not game.is_retry:
        return say("You held the master to a draw. Well played!")
    if not game.lost_to_computer or game.mistakes is None:
        return ""
    is_certain = is_exact(game.rules)
    made_here = [mistake for mistake in game.mistakes if mistake[0] >= game.inherited]
    if not (fatal := fatal_mistake(made_here, game.host_side)):
        if game.ending != "played" or game.is_retry:
            return ""
        if is_certain:
            return say("No move would have held: the computer's opening forces a win.")
        return say("By my estimate no single move lost it: the game slipped away little by little.")
    turn, better, before, _ = fatal
    values = {
        "number": turn + 1,
        "played": name(game, game.moves[turn]),
        "better": name(game, better),
    }
    return say(_LESSONS[before if is_certain else None], **values)


def _arena_scores(game: Game) -> str:
    if not game.arena_id:
        return ""
    if not game.arena_scores:
        return "-# " + say("This game ended too late to score in the arena.")
    scores = game.arena_scores
    return "\n".join(
        say_counted(
            "Arena: {player} has **{count}** point, in place {place}.",
            "Arena: {player} has **{count}** points, in place {place}.",
            points,
            player=mention(user_id),
            place=place,
        )
        for user_id, points, place in zip(game.players, scores[::2], scores[1::2], strict=True)
    )


def _series(game: Game) -> str:
    if not (game.series_id and game.is_duel):
        return ""
    host_wins, guest_wins, draws = game.score
    wins = (guest_wins, host_wins) if game.host_side else (host_wins, guest_wins)
    return say("Series: {score}", score=series_score(*game.players, *wins, draws))


def _draw_offer(game: Game) -> str:
    if game.draw_offered_by is None:
        return ""
    return say("{player} offers a draw.", player=_player(game, game.draw_offered_by))


def _what_counts(game: Game) -> str:
    """Show the change in ratings, or say why a result counts for less than players expect."""
    if game.points:
        host_points, host_change, guest_points, guest_change = game.points
        host = f"{mention(game.host_id)} **{host_points}** ({host_change:+})"
        guest = f"{mention(game.guest_id)} **{guest_points}** ({guest_change:+})"
        x, o = (guest, host) if game.host_side else (host, guest)
        return say("Ratings: {x}, {o}", x=x, o=o)
    if game.is_duel and game.has_result and game.counted and FORGOTTEN not in game.players:
        return "-# " + say(
            "Not rated: a pair gets three rated games in 24 hours. It still counts in the stats."
        )
    if game.is_retry:
        return "-# " + say("A retry stays out of the stats.")
    if game.hinted and game.kind == "computer" and game.winner == game.host_side:
        return "-# " + say("A win with Hint or Undo stays out of the stats.")
    return ""


def _rematch_offer(game: Game) -> str:
    if not (game.rematch_by and game.rematch_until):
        return ""
    offer = say(
        "{player} wants a rematch. The offer lapses {when}.",
        player=mention(game.rematch_by),
        when=moment(game.rematch_until),
    )
    if game.arena_id:
        offer += " " + say("A rematch scores nothing in the arena. **Next game** does.")
    return offer
