"""The `/ttt-admin` slash commands, and their pickers and buttons."""

from collections.abc import Callable
from itertools import product
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.chat.delivery.replies import INVALID_BODY, defer, edit, replace_next, tell
from bot.chat.feature import LEVEL_CHOICES, VARIANT_CHOICES, Feature, admins, choices, picked_ids
from bot.chat.features import crowd
from bot.chat.responding import Responder
from bot.computer.levels import Level
from bot.game import VARIANTS
from bot.language import languages, name_of, phrase, say
from bot.screens import settings
from bot.screens.pad import USUAL_MARKS
from bot.screens.screen import Screen, mention
from bot.sessions import admin
from bot.sessions.admission import MOST_GAMES
from bot.sessions.request import Refused
from bot.storage.servers import Server

feature = Feature(refusals=settings.REFUSALS)

_BAD_EMOJIS = phrase(
    "Nothing was changed. Each mark must be one standard emoji, or one of this server's. "
    "The two must differ from each other, and from the pad's own signs."
)
_LONGEST_EMOJI = 64
_AUTOMATIC = "automatic"


@feature.command("ttt-admin show", phrase("Show the settings."), who=admins)
async def show(responder: Responder, interaction: discord.Interaction) -> None:
    await tell(
        interaction, settings.draw_settings(await responder.run(interaction, admin.settings))
    )


@feature.command("ttt-admin channels", phrase("Choose where games may start."), who=admins)
async def channels(responder: Responder, interaction: discord.Interaction) -> None:
    await _offer(responder, interaction, settings.draw_channel_picker)


@feature.command("ttt-admin roles", phrase("Choose who may play."), who=admins)
async def roles(responder: Responder, interaction: discord.Interaction) -> None:
    await _offer(responder, interaction, settings.draw_role_picker)


@feature.command(
    "ttt-admin cooldown", phrase("Set the pause between one member's starts."), who=admins
)
@app_commands.describe(seconds=phrase("0 for no pause"))
async def cooldown(
    responder: Responder, interaction: discord.Interaction, seconds: Range[int, 0, 3600]
) -> None:
    await _change(responder, interaction, "cooldown", cooldown_seconds=seconds)


@feature.command(
    "ttt-admin clock", phrase("Set how long a turn may take between people."), who=admins
)
@app_commands.describe(minutes=phrase("No turn may be longer. Name none to let players choose"))
async def clock(
    responder: Responder,
    interaction: discord.Interaction,
    minutes: Range[int, 1, 1440] | None = None,
) -> None:
    seconds = minutes * 60 if minutes else Server._field_defaults["turn_seconds"]
    await _change(responder, interaction, "clock", turn_seconds=seconds, is_clock_set=bool(minutes))


@feature.command(
    "ttt-admin defaults", phrase("Set the level and variant for those who name none."), who=admins
)
@app_commands.describe(
    level=phrase("How well the computer plays"), variant=phrase("The rules to play by")
)
@app_commands.choices(level=LEVEL_CHOICES, variant=VARIANT_CHOICES)
async def defaults(
    responder: Responder,
    interaction: discord.Interaction,
    level: Level | None = None,
    variant: str | None = None,
) -> None:
    named = {"level": level, "variant": variant}
    changes = {name: value for name, value in named.items() if value}
    await _change(responder, interaction, "defaults", **changes)


@feature.command(
    "ttt-admin emojis", phrase("Set the pad's marks. Name none for the usual ones."), who=admins
)
@app_commands.describe(x=phrase("The emoji for X"), o=phrase("The emoji for O"))
async def emojis(
    responder: Responder,
    interaction: discord.Interaction,
    x: Range[str, 1, _LONGEST_EMOJI] | None = None,
    o: Range[str, 1, _LONGEST_EMOJI] | None = None,
) -> None:
    if not (x or o):
        await _change(responder, interaction, "emojis", emojis="")
        return
    server = await responder.run(interaction, admin.settings)
    old_x, old_o = (server.emojis or USUAL_MARKS).split()
    typed = [(x or old_x).strip(), (o or old_o).strip()]
    await defer(interaction)
    if settings.could_be_marks(typed):
        # Discord does not say which spellings of an emoji a button takes, so each is tried.
        spellings = [dict.fromkeys((settings.standard_spelling(m), m)) for m in typed]
        for marks in product(*spellings):
            if await _is_accepted(interaction, settings.draw_emoji_trial(list(marks))):
                await _change(responder, interaction, "emojis", emojis=" ".join(marks))
                return
    await tell(interaction, Screen(say(_BAD_EMOJIS)))


@feature.command("ttt-admin language", phrase("Set the language of shared messages."), who=admins)
@app_commands.describe(language=phrase("Private replies are always in each player's own"))
@app_commands.choices(
    language=choices({_AUTOMATIC: phrase("automatic")} | {c: name_of(c) for c in languages()})
)
async def language(responder: Responder, interaction: discord.Interaction, language: str) -> None:
    code = "" if language == _AUTOMATIC else language
    await _change(responder, interaction, "language", language=code)


@feature.command(
    "ttt-admin games", phrase("Set how many games a channel holds at a time."), who=admins
)
@app_commands.describe(count=phrase("A hard limit. Name none to let players decide"))
async def games(
    responder: Responder,
    interaction: discord.Interaction,
    count: Range[int, 1, MOST_GAMES] | None = None,
) -> None:
    await _change(responder, interaction, "games", games_per_channel=count or 0)


@feature.command(
    "ttt-admin end", phrase("End a stuck game in this channel, without a result."), who=admins
)
@app_commands.describe(player=phrase("Somebody in the game, if there are several"))
async def end(
    responder: Responder, interaction: discord.Interaction, player: discord.User | None = None
) -> None:
    try:
        await responder.act(interaction, admin.stop_game, player.id if player else None)
    except Refused as refused:
        has_no_game = refused.refusal.reason == "no game to stop" and not player
        if not (has_no_game and await crowd.end_here(responder, interaction)):
            raise


@feature.command("ttt-admin reset", phrase("Put every setting back to its default."), who=admins)
async def reset(responder: Responder, interaction: discord.Interaction) -> None:
    question = say("**Put every setting back to its default?** Stats and ratings stay.")
    await tell(interaction, settings.ask_to_reset(question, settings.RESET.id()))


@feature.command("ttt-admin reset-leaderboard", phrase("Erase the ratings here."), who=admins)
@app_commands.describe(
    variant=phrase("Only this variant's (default: all)"),
    player=phrase("Only this player's (default: everybody's)"),
)
@app_commands.choices(variant=VARIANT_CHOICES)
async def reset_leaderboard(
    responder: Responder,
    interaction: discord.Interaction,
    variant: str | None = None,
    player: discord.User | None = None,
) -> None:
    if player:
        question = say("**Erase the ratings of {player} for good?**", player=mention(player.id))
    else:
        question = say("**Erase this server's ratings for good?**")
    titles = [say(rules.TITLE) for name, rules in VARIANTS.items() if variant in {None, name}]
    extent = say(
        "Wins and losses stay in the stats. This affects: {variants}", variants=", ".join(titles)
    )
    if player:
        extent = say("Their points in every month go too.") + " " + extent
    else:
        extent = say("This month's points go too, and past champions stay.") + " " + extent
    confirming = settings.RESET_RATINGS.id(variant=variant, user_id=player and player.id)
    await tell(interaction, settings.ask_to_reset(f"{question} {extent}", confirming))


@feature.button(settings.CHANNELS, who=admins)
async def pick_channels(responder: Responder, interaction: discord.Interaction) -> None:
    server = await responder.run(interaction, admin.change, channel_ids=picked_ids(interaction))
    await edit(interaction, settings.draw_channel_picker(server))


@feature.button(settings.ROLES, who=admins)
async def pick_roles(responder: Responder, interaction: discord.Interaction) -> None:
    server = await responder.run(interaction, admin.change, role_ids=picked_ids(interaction))
    await edit(interaction, settings.draw_role_picker(server))


@feature.button(settings.RESET, who=admins)
async def confirm_reset(responder: Responder, interaction: discord.Interaction) -> None:
    await edit(interaction, settings.draw_settings(await responder.run(interaction, admin.reset)))


@feature.button(settings.RESET_RATINGS, who=admins)
async def confirm_leaderboard_reset(
    responder: Responder, interaction: discord.Interaction, variant: str | None, user_id: int | None
) -> None:
    await responder.run(interaction, admin.reset_leaderboard, variant, user_id)
    if user_id:
        text = say("The rating of {player} starts afresh.", player=mention(user_id))
    else:
        text = say("The leaderboard starts afresh.")
    await edit(interaction, Screen(text))


@feature.button(settings.CANCEL, who=admins)
async def cancel(responder: Responder, interaction: discord.Interaction) -> None:
    await edit(interaction, Screen(say("Nothing was changed.")))


async def _change(
    responder: Responder, interaction: discord.Interaction, setting: str, /, **changes: Any
) -> None:
    old, new = await responder.run(interaction, admin.revise, **changes)
    await tell(interaction, settings.draw_change(setting, old, new))


async def _offer(
    responder: Responder, interaction: discord.Interaction, draw: Callable[[Server], Screen]
) -> None:
    server = await responder.run(interaction, admin.settings)
    await defer(interaction)
    server = await responder.prune(interaction, server)
    if not await _is_accepted(interaction, draw(server)):  # A deletion has gone unnoticed.
        await tell(interaction, draw(server)._replace(rows=draw(Server(server.id)).rows))


async def _is_accepted(interaction: discord.Interaction, screen: Screen) -> bool:
    """Fill in a deferred answer, if Discord takes it. The next one replaces it."""
    try:
        await tell(interaction, screen)
    except discord.HTTPException as error:
        if error.code != INVALID_BODY:
            raise
        return False
    finally:
        replace_next(interaction)
    return True
