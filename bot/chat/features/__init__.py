"""What the bot offers. Every module here has a `feature`, and is found without being listed."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from bot.chat.feature import Feature

_LEADING = ("starting", "lobby", "playing", "coaching", "arena", "crowd", "my_games", "standings")


@cache
def all_features() -> tuple[Feature, ...]:
    """Return the features, in the order in which their commands are listed to players."""
    names = dict.fromkeys((*_LEADING, *(module.name for module in iter_modules(__path__))))
    return tuple(import_module(f"{__name__}.{name}").feature for name in names)
