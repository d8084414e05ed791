"""The released way into the Ultimate search, as a thin layer over the present one."""

from collections.abc import MutableSequence

from bot.compat.playouts import Dice
from bot.computer.bitboards import State
from bot.computer.compiling import Kernel
from bot.computer.mcts import Node, Tree
from bot.computer.search import run_simulations


def grow(
    tree: Tree,
    start: State,
    state: State,
    scratch: State,
    path: MutableSequence[Node],
    dice: Dice,
    simulations: int,
) -> None:
    """Run simulations from `start`. The search brings its own room, and rolls no dice."""
    run_simulations(memoryview(tree), start, simulations)  # type: ignore[arg-type]


def fastest_kernel() -> Kernel:
    """Return `grow`, which uses the compiled search once that is ready."""
    return grow
