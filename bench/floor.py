"""The least that a stock discord.py bot can do: nine buttons, no rules and no storage."""

import os

import discord

client = discord.Client(intents=discord.Intents.none(), max_messages=None)


@client.event
async def on_interaction(interaction):
    """Answer a command with a message, and a tap with one edit."""
    view = discord.ui.View(timeout=None)
    for square in range(9):
        view.add_item(discord.ui.Button(label="-", custom_id=str(square), row=square // 3))
    view.stop()  # Or discord.py keeps it for ever.
    if interaction.message:
        await interaction.response.edit_message(content="Your turn.", view=view)
    else:
        await interaction.response.send_message("Your turn.", view=view)


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
