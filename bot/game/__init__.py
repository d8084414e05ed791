"""The rules, as plain functions over the list of moves played so far."""

from bot.game import classic, misere, ultimate, vanishing
from bot.game.rules import Rules

LONG_VARIANTS = {"vanishing", "ultimate"}  # Only in these is a draw worth offering.
DEFAULT_VARIANT = "classic"
VARIANTS: dict[str, Rules] = {
    "classic": classic,
    "misere": misere,
    "vanishing": vanishing,
    "ultimate": ultimate,
}
