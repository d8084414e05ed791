from collections import Counter

import pytest

from bot.game import classic
from bot.game.squares import parse_square


def moves(names):
    return tuple(map(parse_square, names.split()))


def test_playing_every_game_gives_the_published_counts():
    results = {}

    def results_from(played):
        position = classic.position(played)
        if position not in results:
            following = [results_from((*played, square)) for square in classic.legal_moves(played)]
            results[position] = sum(following, Counter()) or Counter([classic.winner(played)])
        return results[position]

    games = results_from(())
    assert len(results) == 5_478
    assert games == {0: 131_184, 1: 77_904, None: 46_080}
    assert games.total() == 255_168


def test_a_line_made_on_the_last_square_wins():
    game = moves("A1 B1 C1 A2 B2 C2 B3 A3 C3")
    assert classic.winner(game[:-1]) is None
    assert classic.winner(game) == 0
    assert classic.line(game) == moves("A1 B2 C3")


def test_a_full_board_without_a_line_is_a_draw():
    game = moves("A1 B1 C1 B2 A2 C2 B3 A3 C3")
    assert classic.winner(game) is None
    assert classic.legal_moves(game) == ()


@pytest.mark.parametrize(
    ("game", "line"),
    [("A1 A2 B1 B2 C3 C2", "A2 B2 C2"), ("B1 B2 C1 C2 A2 B3 A3 C3 A1", "A1 B1 C1 A2 A3")],
)
def test_the_line_holds_every_square_that_won(game, line):
    assert classic.line(moves(game)) == moves(line)
