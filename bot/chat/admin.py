"""The `/ttt-admin` slash commands, and their pickers and buttons."""

from collections.abc import Callable
from itertools import product
from typing import Any, cast

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.chat.commands import LEVEL_CHOICES, VARIANT_CHOICES, choices
from bot.chat.replies import INVALID_BODY, defer, edit, take_back, tell
from bot.chat.responder import Responder
from bot.computer.levels import Level
from bot.game import VARIANTS
from bot.language import languages, name_of, phrase, say
from bot.screens import settings
from bot.screens.pad import USUAL_MARKS
from bot.screens.screen import Screen
from bot.sessions import admin
from bot.storage.servers import Server

ADMIN_PERMISSIONS = discord.Permissions(manage_guild=True)

_BAD_EMOJIS = phrase(
    "Nothing was changed. Each mark must be one standard emoji, or one of this server's. "
    "The two must differ from each other, and from the pad's own signs."
)
_LONGEST_EMOJI = 64
_AUTOMATIC = "automatic"


@app_commands.default_permissions(ADMIN_PERMISSIONS)
class Admin(
    commands.GroupCog,
    group_name="ttt-admin",
    group_description=phrase("Set up tic-tac-toe for this server"),
):
    """Hidden from others by default. A server can undo that, so `objection` checks each use."""

    def __init__(self, responder: Responder, *, is_global: bool) -> None:
        self._responder = responder
        if is_global and (group := self.app_command):  # A server's own commands take neither.
            group.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
            group.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=False, private_channel=False
            )

    @app_commands.command(description=phrase("Show the settings."))
    async def show(self, interaction: discord.Interaction) -> None:
        await self._change(interaction)

    @app_commands.command(description=phrase("Choose where games may start."))
    async def channels(self, interaction: discord.Interaction) -> None:
        await self._offer(interaction, settings.draw_channel_picker)

    @app_commands.command(description=phrase("Choose who may play."))
    async def roles(self, interaction: discord.Interaction) -> None:
        await self._offer(interaction, settings.draw_role_picker)

    @app_commands.command(description=phrase("Set the pause between one member's starts."))
    @app_commands.describe(seconds=phrase("0 for no pause"))
    async def cooldown(
        self, interaction: discord.Interaction, seconds: Range[int, 0, 3600]
    ) -> None:
        await self._change(interaction, cooldown_seconds=seconds)

    @app_commands.command(description=phrase("Set how long a turn may take between people."))
    @app_commands.describe(minutes=phrase("For games that start from now on"))
    async def clock(self, interaction: discord.Interaction, minutes: Range[int, 1, 1440]) -> None:
        await self._change(interaction, turn_seconds=minutes * 60)

    @app_commands.command(description=phrase("Set the level and variant for those who name none."))
    @app_commands.describe(
        level=phrase("How well the computer plays"), variant=phrase("The rules to play by")
    )
    @app_commands.choices(level=LEVEL_CHOICES, variant=VARIANT_CHOICES)
    async def defaults(
        self,
        interaction: discord.Interaction,
        level: Level | None = None,
        variant: str | None = None,
    ) -> None:
        named = {"level": level, "variant": variant}
        await self._change(interaction, **{name: value for name, value in named.items() if value})

    @app_commands.command(description=phrase("Set the pad's marks. Name none for the usual ones."))
    @app_commands.describe(x=phrase("The emoji for X"), o=phrase("The emoji for O"))
    async def emojis(
        self,
        interaction: discord.Interaction,
        x: Range[str, 1, _LONGEST_EMOJI] | None = None,
        o: Range[str, 1, _LONGEST_EMOJI] | None = None,
    ) -> None:
        if not (x or o):
            await self._change(interaction, emojis="")
            return
        server = await self._responder.run(interaction, admin.settings)
        old_x, old_o = (server.emojis or USUAL_MARKS).split()
        typed = [(x or old_x).strip(), (o or old_o).strip()]
        await defer(interaction)
        if settings.could_be_marks(typed):
            # Discord does not say which spellings of an emoji a button takes, so each is tried.
            spellings = [dict.fromkeys((settings.standard_spelling(m), m)) for m in typed]
            for marks in product(*spellings):
                if await _is_accepted(interaction, settings.draw_emoji_trial(list(marks))):
                    await self._change(interaction, emojis=" ".join(marks))
                    return
        await tell(interaction, Screen(say(_BAD_EMOJIS)))

    @app_commands.command(description=phrase("Set the language of shared messages."))
    @app_commands.describe(language=phrase("Private replies are always in each player's own"))
    @app_commands.choices(
        language=choices({_AUTOMATIC: phrase("automatic")} | {c: name_of(c) for c in languages()})
    )
    async def language(self, interaction: discord.Interaction, language: str) -> None:
        await self._change(interaction, language="" if language == _AUTOMATIC else language)

    @app_commands.command(description=phrase("Set how many games a channel holds at a time."))
    @app_commands.describe(count=phrase("A player can be in only one of them"))
    async def games(self, interaction: discord.Interaction, count: Range[int, 1, 10]) -> None:
        await self._change(interaction, games_per_channel=count)

    @app_commands.command(description=phrase("End a stuck game in this channel, without a result."))
    @app_commands.describe(player=phrase("Somebody in the game, if there are several"))
    async def end(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        await self._responder.act(interaction, admin.stop_game, player.id if player else None)

    @app_commands.command(description=phrase("Put every setting back to its default."))
    async def reset(self, interaction: discord.Interaction) -> None:
        question = say("**Put every setting back to its default?** Stats and ratings stay.")
        await tell(interaction, settings.draw_question(question, "reset"))

    @app_commands.command(name="reset-leaderboard", description=phrase("Erase the ratings here."))
    @app_commands.describe(variant=phrase("Only this variant's (default: all)"))
    @app_commands.choices(variant=VARIANT_CHOICES)
    async def reset_leaderboard(
        self, interaction: discord.Interaction, variant: str | None = None
    ) -> None:
        titles = [say(rules.TITLE) for name, rules in VARIANTS.items() if variant in {None, name}]
        question = say(
            "**Erase this server's ratings for good?** Wins and losses stay in the stats. "
            "This affects: {variants}",
            variants=", ".join(titles),
        )
        await tell(interaction, settings.draw_question(question, "ratings", variant or ""))

    async def _change(self, interaction: discord.Interaction, **changes: Any) -> None:
        server = await self._responder.run(interaction, admin.change, **changes)
        await tell(interaction, settings.draw_settings(server))

    async def _offer(
        self, interaction: discord.Interaction, draw: Callable[[Server], Screen]
    ) -> None:
        server = await self._responder.run(interaction, admin.settings)
        await defer(interaction)
        server = await self._responder.prune(interaction, server)
        if not await _is_accepted(interaction, draw(server)):  # A deletion has gone unnoticed.
            await tell(interaction, draw(server)._replace(rows=draw(Server(server.id)).rows))


async def press(responder: Responder, interaction: discord.Interaction, what: list[str]) -> None:
    """Act on an admin's picker or button."""
    picked = tuple(map(int, cast(list[str], dict(interaction.data or {}).get("values", []))))
    match what:
        case ["channels"]:
            server = await responder.run(interaction, admin.change, channel_ids=picked)
            await edit(interaction, settings.draw_channel_picker(server))
        case ["roles"]:
            server = await responder.run(interaction, admin.change, role_ids=picked)
            await edit(interaction, settings.draw_role_picker(server))
        case ["reset"]:
            server = await responder.run(interaction, admin.reset)
            await edit(interaction, settings.draw_settings(server))
        case ["ratings", variant]:
            await responder.run(interaction, admin.reset_leaderboard, variant or None)
            await edit(interaction, Screen(say("The leaderboard starts afresh.")))
        case _:
            await edit(interaction, Screen(say("Nothing was changed.")))


def objection(interaction: discord.Interaction) -> str | None:
    """If this is an admin's command or press that cannot go ahead, say why."""
    data = dict(interaction.data or {})
    if data.get("name") != "ttt-admin" and not str(data.get("custom_id")).startswith("ttt:admin:"):
        return None
    if not interaction.permissions.is_superset(ADMIN_PERMISSIONS):
        return say("That takes the Manage Server permission.")
    for option in getattr(interaction.command, "parameters", ()):
        value = getattr(interaction.namespace, option.name)
        least, most = option.min_value, option.max_value
        if isinstance(value, int) and not least <= value <= most:
            text = phrase("Nothing was changed. `{option}` must be from {least} to {most}.")
            return say(text, option=option.name, least=least, most=most)
    return None


async def _is_accepted(interaction: discord.Interaction, screen: Screen) -> bool:
    """Fill in a deferred answer, if Discord takes it. The next one replaces it."""
    try:
        await tell(interaction, screen)
    except discord.HTTPException as error:
        if error.code != INVALID_BODY:
            raise
        return False
    finally:
        take_back(interaction)
    return True
