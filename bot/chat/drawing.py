"""A game as a message."""

from typing import get_args

from discord import ButtonStyle

from bot.chat.invitations import draw_challenge
from bot.chat.screen import Button, Rows, Screen, button_id
from bot.game.rules import Side, other, side_to_move
from bot.game.squares import square_name
from bot.storage.games import COMPUTER, Game, NeverBegan
from bot.text.board import draw_board

# Every square is one emoji, because labels of different letters make buttons of different widths.
# These two are white on colour, so they stay readable on a faded or highlighted button.
_EMOJI = {"X": "❎", "O": "🅾️"}
_FREE = "▫️"


def draw(game: Game) -> Screen:
    """Draw the live board, or the challenge that comes before it."""
    if game.is_challenge or game.ending in get_args(NeverBegan):
        return draw_challenge(game)
    controls = _controls_after(game) if game.ending else _controls_during(game)
    return Screen(describe(game), (*_pad(game), controls))


def draw_retired(game: Game) -> Screen:
    """Draw what remains of a board once a newer one has been posted."""
    if game.ending in get_args(NeverBegan):
        return draw_challenge(game)
    return Screen(f"-# The board has moved [further down]({link(game)}).")


def draw_outdated(game: Game) -> Screen:
    """Draw an old board that somebody pressed. The live one may have been deleted."""
    text = (
        f"{describe(game)}\n-# This was an old board. The live one is [further down]({link(game)})."
    )
    return Screen(text, () if game.ending else ((show_board_button(game),),))


def draw_reminder(game: Game) -> Screen:
    """Draw the ping for a player who is running out of time."""
    player, deadline = game.player_to_move, f"<t:{game.deadline}:R>"
    return Screen(
        f"<@{player}>, it's [your turn]({link(game)}). Time runs out {deadline}.", ping=player
    )


def describe(game: Game) -> str:
    """Say everything about a game: who plays, the board, the last moves and what comes next."""
    x_side = game.marks.index("X")
    lines = (
        f"**X** {_player(game, x_side)}  vs  **O** {_player(game, other(x_side))}",
        board_block(game),
        _last_moves(game),
        _result(game) if game.ending else _turn(game),
        _series(game),
        _rematch_offer(game),
    )
    return "\n".join(filter(None, lines))


def board_block(game: Game) -> str:
    """Draw the board as a code block."""
    return f"```\n{draw_board(game.rules, game.moves, game.marks)}\n```"


def example_square(game: Game) -> str:
    """Name a square that could be played."""
    return square_name(min(game.rules.legal_moves(game.moves), default=0), game.rules.SIZE)


def link(game: Game) -> str:
    """Return the address of the live board, or of its channel if none is known."""
    channel = f"https://discord.com/channels/{game.guild_id or '@me'}/{game.channel_id}"
    return f"{channel}/{game.message_id}" if game.message_id else channel


def show_board_button(game: Game) -> Button:
    """Return the button that does what `/ttt board` does."""
    return Button(button_id("board", game.id), "Show the board", style=ButtonStyle.primary)


def _player(game: Game, side: Side) -> str:
    player = game.players[side]
    return f"Computer ({game.level})" if player == COMPUTER else f"<@{player}>"


def _last_moves(game: Game) -> str:
    """Name the last move and, if that was the computer's answer, the move before it."""
    count = 2 if game.guest_id == COMPUTER != game.player_to_move else 1
    return " ".join(
        f"{game.marks[turn % 2]} played **{square_name(square, game.rules.SIZE)}**."
        for turn, square in list(enumerate(game.moves))[-count:]
    )


def _turn(game: Game) -> str:
    side = side_to_move(game.moves)
    turn = f"{_player(game, side)}, your turn as **{game.marks[side]}**."
    if game.deadline:
        turn += f" Time runs out <t:{game.deadline}:R>."
    if len(game.moves) > 1 or game.series_id:
        return turn
    return f"{turn}\n-# Tap a square, or type `/ttt move {example_square(game)}`."


def _result(game: Game) -> str:
    if game.ending == "abandoned":
        return "**Abandoned.** A new game took its place after five idle minutes."
    if game.ending == "cancelled":
        return "**Cancelled.** It ended before both players had moved, so nobody loses."
    if game.winner is None:
        return "**It's a draw.** Nobody got three in a row."
    winner, loser = _player(game, game.winner), _player(game, other(game.winner))
    mark = game.marks[game.winner]
    if game.ending == "resigned":
        return f"**{mark} wins.** {loser} resigned."
    if game.ending == "timed out":
        return f"**{mark} wins.** {loser} ran out of time."
    if game.players[game.winner] == COMPUTER:
        return f"**{mark} wins.** The computer got three in a row."
    return f"**{mark} wins!** {winner} got three in a row."


def _series(game: Game) -> str:
    if not (game.series_id and game.is_duel):
        return ""
    host_wins, guest_wins, draws = game.score
    score = f"<@{game.host_id}> **{host_wins} : {guest_wins}** <@{game.guest_id}>"
    return f"{score}, {draws} drawn" if draws else score


def _rematch_offer(game: Game) -> str:
    if not game.rematch_by:
        return ""
    lapses = game.updated_at + game.turn_seconds
    return f"<@{game.rematch_by}> wants a rematch. The offer lapses <t:{lapses}:R>."


def _pad(game: Game) -> Rows:
    line, marks = game.rules.line(game.moves), game.marks
    buttons = [
        Button(
            button_id("move", game.id, len(game.moves), square),
            emoji=_FREE if side is None else _EMOJI[marks[side]],
            style=ButtonStyle.primary if square in line else ButtonStyle.secondary,
            disabled=side is not None or game.ending is not None,
        )
        for square, side in enumerate(game.rules.board(game.moves))
    ]
    return tuple(tuple(buttons[left : left + 3]) for left in (0, 3, 6))


def _controls_during(game: Game) -> tuple[Button, ...]:
    return (
        Button(button_id("help"), "Help"),
        Button(button_id("board", game.id), "Repost"),
        Button(button_id("resign", game.id), "Resign"),
    )


def _controls_after(game: Game) -> tuple[Button, ...]:
    if game.guest_id == COMPUTER:  # This one outlives even the database.
        again = button_id("start", game.variant, game.level, game.first)
    else:
        again = button_id("rematch", game.id)
    return (Button(again, "Play again", style=ButtonStyle.primary),)
