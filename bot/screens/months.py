"""A month's leaderboard as a message."""

from bot.game import VARIANTS
from bot.language import say, say_counted
from bot.screens.screen import Screen, mention, moment, page_turners, placing
from bot.screens.standings import MONTH, period_buttons
from bot.sessions.months import MonthBoard
from bot.sessions.standings import PAGE_SIZE
from bot.storage.months import Score


def draw_month(board: MonthBoard) -> Screen:
    """Draw one page, and under the first the champions."""
    variants = say(VARIANTS[board.variant].TITLE) if board.variant else say("All variants")
    lines = [
        "### " + say("Leaderboard: {variant}", variant=variants) + f" · {board.month}",
        "-# " + _rule(board),
        *(
            placing(place, score.points, score.user_id, has_won=score.wins > 0) + _games(score)
            for place, score in enumerate(board.leaders, board.page * PAGE_SIZE + 1)
        ),
    ]
    if not board.leaders:
        lines.append(say("Nobody has played a rated game here in this period."))
    if board.own and board.place and board.own not in board.leaders:
        own = placing(board.place, board.own.points, board.own.user_id, has_won=board.own.wins > 0)
        lines.append(f"\n{own}{_games(board.own)}")
    if board.champions and not board.page:
        lines.append("\n**" + say("Champions") + "**")
        lines += [f"`{month}` 🏆 {mention(user_id)}" for month, user_id in board.champions]
    turners = page_turners(
        lambda page: MONTH.id(period=board.period, page=page, variant=board.variant),
        board.page,
        board.has_more,
    )
    return Screen("\n".join(lines), (*turners, period_buttons(board.period, board.variant)))


def _rule(board: MonthBoard) -> str:
    rule = say("Rated games score 2 for a win and 1 for a draw. Fewer games breaks a tie.")
    if board.period == "last-month":
        return rule
    return rule + " " + say("The month ends {when}.", when=moment(board.ends_at))


def _games(score: Score) -> str:
    return " · " + say_counted("{count} game", "{count} games", score.games)
