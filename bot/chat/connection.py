"""Logs in, stays connected until told to stop, and explains why if it cannot."""

import asyncio

import discord

from bot.chat.boards import UNDELIVERED
from bot.chat.client import Bot
from bot.chat.registration import install_links
from bot.config import TOKEN_ADVICE, SetupError

_DRAIN_SECONDS = 20  # Heroku and Render kill the process after 30.
_REJECTED = f"Discord rejected DISCORD_TOKEN. {TOKEN_ADVICE}"


async def serve(bot: Bot, token: str, stop: asyncio.Event) -> None:
    """Run the bot until `stop` is set, then finish the answers under way."""
    async with bot:
        connected = asyncio.create_task(_connect(bot, token))
        stopped = asyncio.create_task(stop.wait())
        await asyncio.wait((connected, stopped), return_when=asyncio.FIRST_COMPLETED)
        stopped.cancel()
        if connected.done():
            await connected
        else:
            connected.cancel()
            await bot.finish(_DRAIN_SECONDS)


async def _connect(bot: Bot, token: str) -> None:
    try:
        await bot.login(token)
        assert bot.application is not None
        if bot.application.interactions_endpoint_url:
            raise SetupError(
                "The app has an Interactions Endpoint URL, so Discord would send this bot nothing. "
                "Clear it on the app's General Information page."
            )
        print(install_links(bot.application, for_users=not bot.settings.dev_guild_id), flush=True)
        await bot.connect()
    except discord.LoginFailure:
        raise SetupError(_REJECTED) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection with code {error.code}. Start the bot again."
        raise SetupError(_REJECTED if error.code == 4004 else closed) from None
    except (discord.GatewayNotFound, *UNDELIVERED) as error:
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        raise SetupError(
            f"Cannot reach Discord: {cause}. Check the network and https://discordstatus.com."
        ) from None
