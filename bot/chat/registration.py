"""Tells Discord about the commands, and the operator how to install them."""

import logging

import discord
from discord import app_commands

from bot.chat.boards import UNDELIVERED

log = logging.getLogger(__name__)


def install_types(application: discord.AppInfo) -> app_commands.AppInstallationType:
    """Return the ways in which the app can be installed. Commands may list no others."""
    guild, user = application.guild_integration_config, application.user_integration_config
    if guild is None and user is None:  # Discord did not say.
        return app_commands.AppInstallationType(guild=True, user=True)
    return app_commands.AppInstallationType(guild=guild is not None, user=user is not None)


def install_links(application: discord.AppInfo, *, for_users: bool) -> str:
    """Return the links that add the app to a server and to a user."""
    allowed = install_types(application)
    base = f"https://discord.com/oauth2/authorize?client_id={application.id}"
    portal = f"https://discord.com/developers/applications/{application.id}/installation"
    server = f"{base}&scope=bot+applications.commands&permissions=0&integration_type=0"
    user = f"{base}&scope=applications.commands&integration_type=1"
    server = server if allowed.guild else f"First tick Guild Install at {portal} and restart."
    user = user if allowed.user else f"First tick User Install at {portal} and restart."
    links = f"Add the bot to a server:\n  {server}"
    if for_users:
        links += f"\nAdd it to your account, for DMs and group chats:\n  {user}"
    return links


async def register_commands(tree: app_commands.CommandTree, dev_guild_id: int | None) -> None:
    """Register the commands. If that fails, those registered before keep working."""
    guild = discord.Object(dev_guild_id) if dev_guild_id else None
    if guild:
        tree.copy_global_to(guild=guild)
    try:
        await tree.sync(guild=guild)
    except UNDELIVERED as error:
        advice = (
            "Check that the bot is in DEV_GUILD_ID's server, then restart."
            if guild
            else "Restart to try again."
        )
        log.warning("could not register the commands: %r. %s", error, advice)
    else:
        log.info("registered the commands %s", f"in server {guild.id}" if guild else "everywhere")
