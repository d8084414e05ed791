import pytest

from bench.ultimate import sequences
from bot.game import ultimate


def moves(places):
    """Reads "40" as small board 4, cell 0."""
    return tuple(ultimate.join(int(small), int(cell)) for small, cell in places.split())


def played(places):
    game = moves(places)
    assert all(square in ultimate.legal_moves(game[:turn]) for turn, square in enumerate(game))
    return game


def boards_with_a_legal_move(game):
    return {ultimate.split(square)[0] for square in ultimate.legal_moves(game)}


@pytest.mark.parametrize(
    ("length", "known"), [(1, 81), (2, 720), (3, 6_336), (4, 55_080), (5, 473_256)]
)
def test_playing_every_opening_gives_the_known_counts(length, known):
    assert sequences((), length) == known


def test_squares_are_counted_row_by_row_across_the_big_board():
    assert moves("00 02 10 22 03 30 44 88") == (0, 2, 3, 8, 9, 27, 40, 80)
    assert all(ultimate.join(*ultimate.split(square)) == square for square in range(81))


def test_the_cell_taken_sends_the_opponent_to_the_matching_board():
    assert ultimate.legal_moves(played("42")) == moves("20 21 22 23 24 25 26 27 28")


def test_a_taken_square_is_not_offered_again():
    assert ultimate.legal_moves(played("44")) == moves("40 41 42 43 45 46 47 48")


def test_three_in_a_row_wins_a_small_board_and_not_the_game():
    game = played("03 30 04 40 05")
    assert ultimate.big_board(game) == (0, *[None] * 8)
    assert ultimate.winner(game) is None


def test_being_sent_to_a_won_board_gives_a_choice_of_the_others():
    assert boards_with_a_legal_move(played("03 30 04 40 05 50")) == set(range(1, 9))


def test_being_sent_to_a_full_board_gives_a_choice_of_the_others():
    game = played("05 50 00 07 72 20 06 67 70 08 80 03 30 01 10 02 21 17 76 60 04 40")
    assert set(moves("00 01 02 03 04 05 06 07 08")) <= set(game)
    assert ultimate.big_board(game) == (None,) * 9
    assert boards_with_a_legal_move(game) == set(range(1, 9))


def test_three_small_boards_in_a_row_end_the_game():
    game = played("26 62 28 82 27 72 18 80 06 60 07 70 08 81 17 71 16")
    assert ultimate.big_board(game)[:3] == (0, 0, 0)
    assert ultimate.winner(game) == 0
    assert ultimate.line(game) == moves("04 14 24")
    assert ultimate.legal_moves(game) == ()


def test_with_no_move_left_it_is_a_draw_whoever_has_more_boards():
    game = played(
        "54 45 51 17 77 70 04 46 61 16 68 87 76 66 64 48 80 07 78 "
        "88 84 42 24 86 60 00 06 18 57 30 02 25 22 20 26 33 32 36"
    )
    assert ultimate.legal_moves(game) == ()
    assert ultimate.big_board(game).count(0) != ultimate.big_board(game).count(1)
    assert ultimate.winner(game) is None
    assert ultimate.line(game) == ()
