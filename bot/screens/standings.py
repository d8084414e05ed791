"""Stats and leaderboards as messages. Anyone sees the first; its buttons answer privately."""

from typing import get_args

from bot.computer.levels import LEVELS
from bot.game import VARIANTS
from bot.language import phrase, say, say_counted
from bot.screens.buttons import ID, INDEX, VARIANT, Form, one_of, optional
from bot.screens.commentary import series_score
from bot.screens.invitations import more, play_computer
from bot.screens.screen import Button, Screen, mention, page_turners, placing, rows_of
from bot.screens.words import computer_at
from bot.sessions.months import Period
from bot.sessions.rating import GAMES_TO_RANK
from bot.sessions.standings import PAGE_SIZE, Leaderboard, Stats
from bot.storage.ratings import Rating
from bot.storage.records import PEOPLE, Record

STATS = Form("stats", user_id=ID, variant=optional(VARIANT))
LEADERBOARD = Form("leaderboard", variant=optional(VARIANT), page=INDEX)
MONTH = Form("month", period=one_of(get_args(Period)), page=INDEX, variant=optional(VARIANT))

PERIODS = {
    "rating": phrase("Ratings"),
    "month": phrase("This month"),
    "last-month": phrase("Last month"),
}

_SIGNS = {"W": "🏆", "D": "🤝", "L": "💔"}


def draw_stats(stats: Stats) -> Screen:
    """Draw one player's card."""
    player, title = mention(stats.user_id), say(VARIANTS[stats.variant].TITLE)
    if not stats.records:
        text = say("{player} has no results here yet.", player=player)
        return Screen(text, ((play_computer(), more()),))
    lines = (
        f"### {player} · {title}",
        _standing(stats.rating, stats.place),
        *_card(stats.records),
        _head_to_head(stats.against_asker),
        "-# " + say("Beside each heading: the last five games, the latest on the right."),
    )
    buttons = [
        Button(STATS.id(user_id=stats.user_id, variant=variant), say(VARIANTS[variant].TITLE))
        for variant in stats.variants_played
        if variant != stats.variant
    ]
    return Screen("\n".join(filter(None, lines)), rows_of(buttons))


def draw_leaderboard(leaderboard: Leaderboard) -> Screen:
    """Draw one page. Its buttons lead to months over all variants, unless one was named."""
    named_variant = leaderboard.variant if leaderboard.is_variant_named else None
    lines = [
        "### " + say("Leaderboard: {variant}", variant=say(VARIANTS[leaderboard.variant].TITLE))
    ]
    for place, (user_id, points) in enumerate(
        leaderboard.leaders, leaderboard.page * PAGE_SIZE + 1
    ):
        lines.append(placing(place, points, user_id, has_won=user_id not in leaderboard.winless))
    if not leaderboard.leaders:
        lines.append(
            say(
                "The top spot is free! Five rated games, against at least two people, put you here."
            )
        )
    if leaderboard.rating:
        standing = _standing(leaderboard.rating, leaderboard.place)
        lines.append(f"\n{mention(leaderboard.rating.user_id)} · {standing}")
    turners = page_turners(
        lambda page: LEADERBOARD.id(variant=named_variant, page=page),
        leaderboard.page,
        leaderboard.has_more,
    )
    return Screen("\n".join(lines), (*turners, period_buttons("rating", named_variant)))


def period_buttons(shown: str, variant: str | None) -> list[Button]:
    """Return the buttons that lead to the other leaderboards."""
    ids = {period: MONTH.id(period=period, page=0, variant=variant) for period in get_args(Period)}
    ids["rating"] = LEADERBOARD.id(variant=variant, page=0)
    return [Button(ids[period], say(PERIODS[period])) for period in PERIODS if period != shown]


def _standing(rating: Rating | None, place: int | None) -> str:
    if rating is None:
        return ""
    if place:
        return say("Rating **{points}**, in place **{place}**.", points=rating.points, place=place)
    if rating.only_opponent is None and rating.games >= GAMES_TO_RANK:  # They had left the server.
        text = phrase("Rating **{points}**, off the leaderboard until the next game here.")
        return say(text, points=rating.points)
    if rating.only_opponent is not None and rating.games >= GAMES_TO_RANK - 1:
        text = phrase("Rating **{points}**, provisional until it rests on two opponents.")
        return say(text, points=rating.points)
    return say_counted(
        "Rating **{points}**, provisional for at least {count} more rated game.",
        "Rating **{points}**, provisional for at least {count} more rated games.",
        GAMES_TO_RANK - rating.games,
        points=rating.points,
    )


def _card(records: dict[str, Record]) -> list[str]:
    """Give a few lines for each opponent. Streaks are against people and the top level beaten."""
    lines = _record(say("Against people"), records[PEOPLE]) if PEOPLE in records else []
    if PEOPLE in records and records[PEOPLE].wins:
        lines.append(_streak(records[PEOPLE]))
    played = [level for level in LEVELS if level in records]
    beaten = [level for level in played if records[level].wins]
    for level in played:
        lines += _record(computer_at(level), records[level])
        if level in beaten[-1:]:
            lines += ["-# " + say("The strongest level beaten."), _streak(records[level])]
    return lines


def _record(heading: str, record: Record) -> list[str]:
    form = "".join(_SIGNS[result] for result in reversed(record.form))
    # Translators: the three parts should fit on one line of a phone.
    totals = say(
        "Won **{wins}** · Drawn **{draws}** · Lost **{losses}**",
        wins=record.wins,
        draws=record.draws,
        losses=record.losses,
    )
    return [f"**{heading}**  {form}", totals]


def _streak(record: Record) -> str:
    text = phrase("Wins in a row: {now} now, {best} at best.")
    return "-# " + say(text, now=record.streak, best=record.best_streak)


def _head_to_head(record: Record | None) -> str:
    if record is None:
        return ""
    score = series_score(
        record.user_id, int(record.against), record.wins, record.losses, record.draws
    )
    return say("Head to head: {score}", score=score)
