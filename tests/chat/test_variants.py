"""The variants and the coach, as a player sees them."""

import re

import pytest

from bot.game import VARIANTS
from bot.storage.games import GAMES
from tests.support.seen import marks_in
from tests.support.simulated import take_turns


async def both_sides(player, variant, played):
    board = await player.types("start", variant=variant, opponent=player)
    for square in played.split():
        board = await player.types("move", square=square)
        assert not board.private, board.text
    return board


@pytest.mark.parametrize("variant", VARIANTS)
async def test_a_whole_game_against_the_computer_and_its_review(server, ann, bob, variant):
    board = await ann.types("start", variant=variant, level="easy")
    while board.free_squares:
        await server.wait(1)
        await ann.taps(board, board.free_squares[0])
    assert board.labels == ["Play again", "Next level", "Review"]
    review = await bob.taps(board, "Review")
    assert review.private
    assert "**Move 1 of" in review.text
    assert ("estimates" if variant == "ultimate" else "exact") in review.text
    again = await bob.taps(board, "Play again")
    assert again.text.splitlines()[1] == board.text.splitlines()[1]


async def test_a_challenge_names_its_variant_and_the_loser_of_misere_made_the_line(ann, bob):
    board = await ann.types("open", variant="misere")
    assert "Three in a row loses" in board.text
    await bob.taps(board, "Accept")
    first, second = (ann, bob) if f"{ann.mention}, your turn" in board.text else (bob, ann)
    assert "Hint" not in board.labels
    assert "no hints against another person" in (await first.types("hint")).text
    await take_turns(board, first, second, "A1 A2 B1 B2 C1")
    assert f"**O wins!** {first.mention} made three in a row, which loses" in board.text


async def test_vanishing_shows_which_marks_go_next(ann):
    board = await both_sides(ann, "vanishing", "A1 A2 B1 B2 C3 A3")
    assert re.findall(r"(\d)  \((.)\)", board.block) == [("1", "X"), ("2", "O")]
    assert [name for name, button in board.pad.items() if button.get("disabled")] == ["A1", "A2"]
    assert "is taken" in (await ann.types("move", square="A1")).text
    assert "A1" in (await ann.taps(board, "C1")).free_squares


async def test_a_drawn_game_says_which_rule_drew_it(ann):
    board = await both_sides(ann, "vanishing", "A1 B2 C3 B1 B3 A3 C1 C2 " * 2 + "A1 B2 C3 B1 B3 A3")
    assert "**It's a draw.** The same position came up three times." in board.text


async def test_a_free_choice_of_board_can_be_taken_back(ann, bob):
    board = await ann.types("start", variant="ultimate", opponent=ann)
    choosing = board.text
    assert (board.faces, len(marks_in(board.block, "*"))) == ("🔍" * 9, 81)
    assert "isn't your game" in (await bob.taps(board, "C1")).text
    await ann.taps(board, "C1")
    assert "**top right** board" in board.text
    assert marks_in(board.block, "*").keys() == {c + r for c in "GHI" for r in "123"}
    assert board.faces == "↖️⬆️↗️⬅️⏺️➡️↙️⬇️↘️"
    assert (await ann.taps(board, "Back")).text == choosing
    await ann.taps(board, "B2")
    await ann.taps(board, "A3")
    assert board.marks == {"D6": "X"}
    assert "**bottom left** board" in board.text
    assert "Back" not in board.labels


async def test_a_won_board_is_one_large_mark_and_frees_whoever_is_sent_there(ann):
    board = await both_sides(ann, "ultimate", "E5 E4 E2 F4 H2 D4")
    assert "O played **D4** and won that board." in board.text
    assert "| | O | |" in board.block
    assert board.faces == "↖️⬆️↗️⬅️🆓➡️↙️⬇️↘️"
    assert await ann.suggestions("a") == ["A1", "A2", "A3"]
    refusal = await ann.types("move", square="I9")
    assert "isn't in play" in refusal.text
    await ann.taps(board, "B2")
    assert board.faces == "🔍🔍🔍🔍🅾️🔍🔍🔍🔍"


@pytest.mark.parametrize("variant", VARIANTS)
async def test_the_help_leads_to_each_variants_rules(ann, variant):
    page = await ann.taps(await ann.types("help"), VARIANTS[variant].TITLE)
    assert page.private
    assert VARIANTS[variant].EXPLANATION in page.text


async def test_a_hint_is_private_and_says_why(ann, bob):
    board = await both_sides(ann, "classic", "A1 B2 B1")
    hint = await ann.taps(board, "Hint")
    assert hint.private
    assert hint.text == (await ann.types("hint")).text
    assert "**C1**. It blocks" in hint.text
    assert "isn't your game" in (await bob.taps(board, "Hint")).text


async def test_an_ultimate_hint_is_an_estimate_of_a_legal_move(ann):
    await both_sides(ann, "ultimate", "D4")
    assert re.search(r"\*\*[ABC][123]\*\*. By my estimate", (await ann.types("hint")).text)


async def test_a_loss_names_the_move_and_the_review_finds_it(ann):
    board = await ann.types("start", level="master", first="me")
    for square in ("A1", "B1", "A2"):
        await ann.taps(board, square)
    assert "Move 5, **A2**, lost it. **A3** would have held." in board.text
    review = await ann.taps(board, "Review")
    assert review.button("Previous")["disabled"]
    await ann.taps(review, "Next mistake")
    assert "**A mistake:** it loses. **A3** holds the draw." in review.text
    assert len(review.marks) == 5
    await ann.taps(review, "Next")
    assert "**Move 6 of 6**" in review.text
    assert review.button("Next")["disabled"]


async def test_an_ultimate_review_does_not_depend_on_how_warm_the_engine_is(server, ann):
    async def reviewed():
        board = await ann.types("start", variant="ultimate", opponent=ann)
        for _ in range(20):
            await ann.taps(board, board.free_squares[0])
        await server.wait(10)
        await ann.taps(await ann.resigns(board), "Review")

    await reviewed()
    await reviewed()
    cold, warm = await server.directly(lambda db: [row.mistakes for row in db.execute(GAMES)])
    assert cold == warm != ()


async def test_a_game_that_was_lost_from_the_start_says_so(ann):
    board = await ann.types("start", variant="vanishing", level="master", first="opponent")
    while board.free_squares:
        await ann.taps(board, board.free_squares[0])
    assert "No move would have held" in board.text


async def test_a_game_without_moves_has_nothing_to_review(ann):
    await ann.types("start", first="me")
    assert "nothing to review" in (await ann.taps(await ann.types("resign"), "Review")).text
