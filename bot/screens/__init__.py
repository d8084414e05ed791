"""Every message as a plain value: text and buttons. Nothing here sends, or imports discord.py."""
