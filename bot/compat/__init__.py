"""Keeps released names importable after they have moved or retired. The bot itself uses none.

`MOVED` says where each name of a release lives now. Those with no successor are in `retired`.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

RETIRED = "bot.compat.retired"

# By released module: the modules to search for its names, in order.
MOVED: dict[str, tuple[str, ...]] = {
    "bot.chat.admin": (RETIRED, "bot.chat.feature"),
    "bot.chat.boards": ("bot.chat.delivery.boards",),
    "bot.chat.callback": ("bot.chat.delivery.replies",),
    "bot.chat.checks": ("bot.chat.gateway.checks",),
    "bot.chat.coaching": (RETIRED,),
    "bot.chat.commands": (RETIRED, "bot.chat.feature"),
    "bot.chat.connection": ("bot.chat.gateway.connection",),
    "bot.chat.courier": ("bot.chat.delivery.courier", RETIRED),
    "bot.chat.flood": ("bot.chat.gateway.flood",),
    "bot.chat.journal": ("bot.chat.features.journal",),
    "bot.chat.presses": (RETIRED,),
    "bot.chat.privacy": ("bot.chat.features.challenges", "bot.chat.features.forgetting"),
    "bot.chat.registration": ("bot.chat.gateway.registration",),
    "bot.chat.replies": ("bot.chat.delivery.replies", "bot.chat.delivery.failures", RETIRED),
    "bot.chat.responder": (RETIRED, "bot.chat.library"),
    "bot.chat.shards": ("bot.chat.gateway.shards",),
    "bot.chat.standings": ("bot.chat.features.standings",),
    "bot.chat.sweeper": (RETIRED,),
    "bot.chat.thinker": (RETIRED,),
    "bot.chat.wire": (RETIRED,),
    "bot.computer.playouts": ("bot.compat.playouts",),
    # These still exist, and have lost only some names.
    "bot.computer.compiling": ("bot.compat.search",),
    "bot.computer.mcts": ("bot.compat.search",),
    "bot.screens.board": (RETIRED,),
    "bot.screens.coach": ("bot.screens.reviews",),
    "bot.screens.commentary": ("bot.screens.words",),
    "bot.screens.notices": ("bot.screens.forgetting", "bot.screens.starting", RETIRED),
    "bot.screens.pad": ("bot.screens.looks",),
    "bot.screens.screen": (RETIRED,),
    "bot.screens.settings": (RETIRED,),
    "bot.sessions.admission": (RETIRED,),
    "bot.sessions.clocks": (RETIRED,),
    "bot.sessions.starting": ("bot.sessions.rematches",),
    "bot.storage.erasing": ("bot.storage.games",),
    "bot.storage.games": ("bot.model",),
    "bot.text.nested": (RETIRED,),
}
_RENAMED = {
    ("bot.chat.admin", "press"): "press_as_admin",
    ("bot.storage.erasing", "unfinished_games"): "unfinished_of",
}


def retired_from(module: str) -> Callable[[str], Any]:
    """Return a `__getattr__` that finds the released names which a module no longer has."""

    def find(name: str) -> Any:
        if not name.startswith("_"):
            present_name = _RENAMED.get((module, name), name)
            for home in map(import_module, MOVED[module]):
                if present_name in vars(home):
                    return vars(home)[present_name]
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    return find


def serve_moved_modules() -> None:
    """Let `import` find the released modules that no longer have a file."""
    sys.meta_path.append(_MovedModules())


class _MovedModules:
    """Python asks this last, so only about modules that it has not found."""

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Leave that to Python."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = retired_from(module.__name__)
