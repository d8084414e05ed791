"""Scores each level against an opponent that wins if it can, blocks if it must, else guesses."""

from collections import Counter
from random import Random

from bot.computer.levels import LEVELS, Level, choose_move
from bot.game import classic
from bot.game.rules import Moves, Square, side_to_move

GAMES = 10_000


def fixed_opponent(moves: Moves, rng: Random) -> Square:
    """Choose from the lines alone, sharing no judgement with the computer under test."""
    free = classic.legal_moves(moves)
    for held in (moves[-2::-2], moves[::-2]):  # Own marks, then the other side's.
        completing = [
            square
            for square in free
            if any(set(line) - set(held) == {square} for line in classic.LINES)
        ]
        if completing:
            return rng.choice(completing)
    return rng.choice(free)


def results(level: Level, games: int) -> Counter[str]:
    """Count the level's wins, draws and losses, with sides alternating."""
    rng, tally = Random(1), Counter[str]()
    for number in range(games):
        side, moves = number % 2, ()
        while classic.legal_moves(moves):
            if side_to_move(moves) == side:
                moves += (choose_move(classic, moves, level, rng),)
            else:
                moves += (fixed_opponent(moves, rng),)
        tally[{side: "won", None: "drawn"}.get(classic.winner(moves), "lost")] += 1
    return tally


def score(tally: Counter[str]) -> float:
    """Count a win as 1 and a draw as a half."""
    return (tally["won"] + tally["drawn"] / 2) / tally.total()


if __name__ == "__main__":
    print("| Level | Won | Drawn | Lost | Score |\n|---|---|---|---|---|")
    for level in LEVELS:
        tally = results(level, GAMES)
        shares = " | ".join(f"{tally[key] / GAMES:.1%}" for key in ("won", "drawn", "lost"))
        print(f"| `{level}` | {shares} | {score(tally):.1%} |")
