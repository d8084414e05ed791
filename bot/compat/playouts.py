"""Released rules of thumb for Ultimate. The search has no use for them, as it asks its network."""

from collections.abc import MutableSequence

from bot.computer.bitboards import (
    COMPLETING,
    COUNT,
    IN_PLAY,
    OPEN,
    WINNABLE,
    WON,
    Mask,
    State,
    can_win_now,
    deciding_boards,
    free_cells,
    has_won,
    marks,
    member,
    mover,
    play,
    prefer,
)
from bot.game.rules import Side

Dice = MutableSequence[int]
"""One integer: the state of a generator that rolls the same whether compiled or not."""

DICE_BITS = 32
_MULTIPLIER, _INCREMENT = 1_664_525, 1_013_904_223  # A full-period linear congruential generator.

LOSS, DRAW, WIN = 0, 8, 16  # Points for a game: enough to tell first impressions apart.

# What a move seems to add to an even chance.
_TAKES_A_BOARD = 0.06
_THREATENS_A_BOARD = 0.04
_SAVES_A_BOARD = 0.05
_OFFERS_A_BOARD = -0.02
_OFFERS_FREE_CHOICE = -0.15

_GREED_PERCENT = 50  # How often a playout takes a small board that it could take.


def first_impression(before: State, after: State) -> float:
    """Return the score, strictly between 0 and 1, that a move seems to be worth to its player."""
    side, other = mover(before), mover(after)
    return (
        DRAW / WIN
        + _TAKES_A_BOARD * (after[WON + side] != before[WON + side])
        + _THREATENS_A_BOARD * (after[WINNABLE + side] > before[WINNABLE + side])
        + _SAVES_A_BOARD * (after[WINNABLE + other] < before[WINNABLE + other])
        + _OFFERS_A_BOARD * (after[IN_PLAY] & after[WINNABLE + other] != 0)
        + _OFFERS_FREE_CHOICE * (COUNT[after[IN_PLAY]] > 1)
    )


def play_out(state: State, side: Side, dice: Dice) -> int:
    """Finish the game with plausible moves, and return a side's points."""
    while state[IN_PLAY]:
        if can_win_now(state):
            return WIN if mover(state) == side else LOSS
        small = _pick(prefer(state[IN_PLAY], state[WINNABLE + mover(state)]), dice)
        play(state, small, _pick(_plausible_cells(state, small, dice), dice))
    return WIN if has_won(state, side) else LOSS if has_won(state, 1 - side) else DRAW


def _plausible_cells(state: State, small: int, dice: Dice) -> Mask:
    """Give away neither the game nor a free choice. A cell's number is the board it sends to."""
    side = mover(state)
    cells = prefer(free_cells(state, small), state[OPEN] & ~deciding_boards(state, 1 - side))
    is_greedy = _roll(100, dice) < _GREED_PERCENT
    return prefer(cells, COMPLETING[marks(state, side, small)] * is_greedy)


def _pick(choices: Mask, dice: Dice) -> int:
    return member(choices, _roll(COUNT[choices], dice))


def _roll(faces: int, dice: Dice) -> int:
    dice[0] = (dice[0] * _MULTIPLIER + _INCREMENT) & ((1 << DICE_BITS) - 1)
    return dice[0] * faces >> DICE_BITS  # The high bits are the random ones.
