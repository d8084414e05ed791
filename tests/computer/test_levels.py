from fractions import Fraction
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from bench.levels import SOLVABLE, beginner, computer, fixed_opponent, ladder, results, score
from bot.computer.levels import LEVELS, best_moves, choose_move
from bot.computer.solver import score_moves
from bot.game import classic
from bot.game.rules import side_to_move
from bot.game.squares import parse_square, square_name


def choices(level, names):
    moves = tuple(map(parse_square, names.split()))
    return {square_name(choose_move(classic, moves, level, Random(seed))) for seed in range(100)}


def test_every_opening_draws():
    assert score_moves(classic, ()) == dict.fromkeys(range(9), 0)


@pytest.mark.parametrize(("side", "wins"), [(0, Fraction(191, 192)), (1, Fraction(866, 945))])
def test_master_never_loses_and_beats_random_play_as_often_as_anyone_can(side, wins):
    @cache
    def chance_of_winning(moves):
        if not (legal := classic.legal_moves(moves)):
            assert classic.winner(moves) in {side, None}
            return Fraction(classic.winner(moves) == side)
        options = best_moves(classic, moves) if side_to_move(moves) == side else legal
        return sum(chance_of_winning((*moves, square)) for square in options) / len(options)

    assert chance_of_winning(()) == wins


def test_master_varies_its_play_among_ties():
    assert choices("master", "") == {"A1", "C1", "A3", "C3"}


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_wins_at_once_rather_than_later(level):
    assert choices(level, "A1 B1 B2 C2") == {"C3"}


def test_easy_overlooks_a_threat_that_the_others_block():
    assert choices("easy", "A1 B2 B1") > {"C1"}
    assert [choices(level, "A1 B2 B1") for level in LEVELS[1:]] == [{"C1"}] * 3


def test_medium_falls_for_a_fork_that_master_sees():
    edges = {"B1", "A2", "C2", "B3"}
    assert choices("master", "A1 B2 C3") <= edges
    assert choices("medium", "A1 B2 C3") > edges


def test_each_level_scores_clearly_more_than_the_one_below():
    scores = [score(results(classic, computer(level), fixed_opponent, 600)) for level in LEVELS]
    assert all(higher > lower + 0.04 for lower, higher in pairwise(scores))


@pytest.mark.parametrize("rules", SOLVABLE.values(), ids=SOLVABLE)
def test_in_every_variant_each_level_beats_the_one_below_and_a_beginner_can_beat_easy(rules):
    assert min(ladder(rules, 400)) > 0.53
    assert results(rules, beginner, computer("easy"), 100)["won"] > 25
