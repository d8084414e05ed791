"""Stats and leaderboards as messages. Anyone sees the first; its buttons answer privately."""

from bot.computer.levels import LEVELS
from bot.game import VARIANTS
from bot.language import phrase, say, say_counted
from bot.screens.buttons import ID, INDEX, VARIANT, Form
from bot.screens.commentary import series_score
from bot.screens.screen import Button, Screen, mention, rows_of
from bot.screens.words import LEVEL_NAMES
from bot.sessions.rating import GAMES_TO_RANK
from bot.sessions.standings import PAGE_SIZE, Leaderboard, Stats
from bot.storage.ratings import Rating
from bot.storage.records import PEOPLE, Record

STATS = Form("stats", user_id=ID, variant=VARIANT)
LEADERBOARD = Form("leaderboard", variant=VARIANT, page=INDEX)

_OPPONENTS = {PEOPLE: phrase("people")} | {str(level): name for level, name in LEVEL_NAMES.items()}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def draw_stats(stats: Stats) -> Screen:
    """Draw one player's card."""
    player, title = mention(stats.user_id), say(VARIANTS[stats.variant].TITLE)
    if not stats.records:
        text = say("{player} has no results here yet. `/ttt start` begins a game.", player=player)
        return Screen(text)
    lines = (
        f"### {player} · {title}",
        _standing(stats.rating, stats.place),
        _card(stats.records),
        *_feats(stats.records),
        _head_to_head(stats.against_asker),
    )
    buttons = [
        Button(STATS.id(user_id=stats.user_id, variant=variant), say(VARIANTS[variant].TITLE))
        for variant in stats.variants_played
        if variant != stats.variant
    ]
    return Screen("\n".join(filter(None, lines)), rows_of(buttons))


def draw_leaderboard(leaderboard: Leaderboard) -> Screen:
    """Draw one page."""
    lines = [
        "### " + say("Leaderboard: {variant}", variant=say(VARIANTS[leaderboard.variant].TITLE))
    ]
    for place, (user_id, points) in enumerate(
        leaderboard.leaders, leaderboard.page * PAGE_SIZE + 1
    ):
        medal = _MEDALS.get(place, "")
        lines.append(f"`{place:>2}` **{points}** {mention(user_id)} {medal}".strip())
    if not leaderboard.leaders:
        lines.append(
            say(
                "The top spot is free! Five rated games, against at least two people, put you here."
            )
        )
    if leaderboard.rating:
        standing = _standing(leaderboard.rating, leaderboard.place)
        lines.append(f"\n{mention(leaderboard.rating.user_id)} · {standing}")

    def turn(label: str, page: int, *, exists: bool) -> Button:
        return Button(
            LEADERBOARD.id(variant=leaderboard.variant, page=page), label, disabled=not exists
        )

    buttons = (
        turn(say("Previous"), leaderboard.page - 1, exists=leaderboard.page > 0),
        turn(say("Next"), leaderboard.page + 1, exists=leaderboard.has_more),
    )
    return Screen("\n".join(lines), (buttons,) if leaderboard.page or leaderboard.has_more else ())


def _standing(rating: Rating | None, place: int | None) -> str:
    if rating is None:
        return ""
    if place:
        return say("Rating **{points}**, in place **{place}**.", points=rating.points, place=place)
    if rating.only_opponent is not None and rating.games >= GAMES_TO_RANK - 1:
        text = phrase("Rating **{points}**, provisional until it rests on two opponents.")
        return say(text, points=rating.points)
    return say_counted(
        "Rating **{points}**, provisional for at least {count} more rated game.",
        "Rating **{points}**, provisional for at least {count} more rated games.",
        GAMES_TO_RANK - rating.games,
        points=rating.points,
    )


def _card(records: dict[str, Record]) -> str:
    """Words come last in a row, where their width in any script shifts nothing."""
    # Translators: one narrow letter each for won, drawn and lost.
    letters = say("WDL")
    width = len(str(max(max(r.wins, r.draws, r.losses) for r in records.values()))) + 1
    rows = ["".join(letter.rjust(width) for letter in letters)]
    for against, record in records.items():
        counts = "".join(str(n).rjust(width) for n in (record.wins, record.draws, record.losses))
        form = record.form[::-1].translate(str.maketrans("WDL", letters))
        rows.append(f"{counts}  {form:<5}  {say(_OPPONENTS[against])}")
    legend = say("Each row: won, drawn, lost, recent form (latest last), and the opponent.")
    return "```\n" + "\n".join(rows) + f"\n```\n-# {legend}"


def _feats(records: dict[str, Record]) -> list[str]:
    lines = []
    if (people := records.get(PEOPLE)) and people.wins:
        text = phrase("Winning streak against people: **{now}** now, **{best}** at best.")
        lines.append(say(text, now=people.streak, best=people.best_streak))
    if beaten := [records[level] for level in LEVELS if level in records and records[level].wins]:
        top = beaten[-1]
        lines.append(
            say("Strongest level beaten: **{level}**.", level=say(_OPPONENTS[top.against]))
        )
        text = phrase("Winning streak at that level: **{now}** now, **{best}** at best.")
        lines.append(say(text, now=top.streak, best=top.best_streak))
    return lines


def _head_to_head(record: Record | None) -> str:
    if record is None:
        return ""
    score = series_score(
        record.user_id, int(record.against), record.wins, record.losses, record.draws
    )
    return say("Head to head: {score}", score=score)
