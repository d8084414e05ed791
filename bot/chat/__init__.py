"""All that speaks to Discord: `gateway` receives, `features` decide, and `delivery` sends."""

from bot.compat import serve_moved_modules

serve_moved_modules()
