"""Stats, leaderboards and being forgotten, as a player sees them."""

from tests.support.league import DRAW, HOST_WINS, duel, everything
from tests.support.simulated import take_turns


async def play(host, guest, played=HOST_WINS, **options):
    board = await host.types("start", opponent=guest, first="me", **options)
    await guest.taps(board, "Accept")
    await take_turns(board, host, guest, played)
    return board


async def beat_easy(player, *, hinted):
    for _ in range(30):
        board = await player.types("start", level="easy", first="me")
        if hinted:
            await player.taps(board, "Hint")
        while board.free_squares:
            await player.taps(board, board.free_squares[0])
        if "X wins" in board.text:
            break
    assert "X wins" in board.text
    return board


async def test_newcomers_get_a_friendly_line(ann):
    assert "no results here yet" in (await ann.types("stats")).text
    assert "top spot is free" in (await ann.types("leaderboard")).text


async def test_the_final_board_and_the_card_show_the_results(ann, bob):
    board = await play(ann, bob)
    assert f"Ratings: {ann.mention} **1579** (+79), {bob.mention} **1421** (-79)" in board.text
    await play(ann, bob)
    await play(ann, bob, DRAW)
    assert "Not rated" in (await play(bob, ann, variant="misere")).text
    card = await bob.types("stats", player=ann)
    assert not card.private
    assert card.block == " W D L\n 2 1 0  WWD    people"
    assert "provisional for at least 2 more rated games" in card.text
    assert "**0** now, **2** at best" in card.text
    assert f"Head to head: {ann.mention} **2 : 0** {bob.mention}, 1 draw" in card.text
    misere = await ann.taps(card, "Misère")
    assert misere.private
    assert misere.block == " W D L\n 1 0 0  W      people"


async def test_beating_the_computer_shows_in_stats_but_not_with_hints_and_is_never_rated(ann, bob):
    assert "stays out of the stats" in (await beat_easy(bob, hinted=True)).text
    assert "beaten" not in (await bob.types("stats")).text
    await beat_easy(ann, hinted=False)
    card = await ann.types("stats")
    assert "Strongest level beaten: **easy**" in card.text
    assert "Rating" not in card.text


async def test_playing_yourself_and_games_that_never_began_count_for_nothing(ann, bob):
    board = await ann.types("start", opponent=ann)
    for square in HOST_WINS.split():
        await ann.taps(board, square)
    await bob.taps(await play(ann, bob, "A1"), "Resign")
    await bob.taps(await ann.types("start", opponent=bob), "Decline")
    await ann.taps(await ann.types("start", first="opponent"), "Resign")
    assert "no results" in (await ann.types("stats")).text


async def test_resigning_and_walking_away_are_losses(server, ann, bob):
    await ann.taps(await play(ann, bob, "A1 B2"), "Resign")
    await play(ann, bob, "A1 B2")
    await server.wait(310)
    await ann.taps(await ann.types("start", first="me"), "A1")
    await server.wait(310)
    await bob.types("start")
    assert (
        await ann.types("stats")
    ).block == " W D L\n 0 0 2  LL     people\n 0 0 1  L      medium"


async def test_the_leaderboard_pages_shows_your_place_and_stays_in_its_server(server, ann):
    def season(db):
        for guild_id, first in ((server.guild.id, 500), (9, 900)):
            ids = [*range(first, first + 12), ann.member.id if first == 500 else 999]
            for place, winner in enumerate(ids):
                for loser in ids[place + 1 :]:
                    duel(db, winner, loser, guild_id=guild_id)

    await server.directly(season)
    top = await ann.types("leaderboard")
    assert top.text.splitlines()[1].endswith("<@500> 🥇")
    assert top.text.count("<@5") == 10
    assert "<@9" not in top.text
    assert "in place **13**" in top.text
    rest = await ann.taps(top, "Next")
    assert rest.private
    assert rest.text.splitlines()[3].startswith("`13`")
    assert rest.button("Next")["disabled"]
    assert (await ann.taps(rest, "Previous")).text == top.text
    assert "top spot" in (await ann.types("leaderboard", variant="misere")).text


async def test_forgetting_asks_first_and_then_leaves_no_trace(server, ann, bob):
    finished = await play(ann, bob)
    await ann.taps(finished, "Play again")
    live = await play(bob, ann, "A1 B2")
    elsewhere = server.new_channel()
    challenge = await bob.inside(elsewhere).types("start", opponent=ann)
    alone = await ann.inside(elsewhere).types("start")
    await ann.types("challenges", allow=False)

    question = await ann.types("forget")
    assert question.private
    assert question.button("Erase my data")["style"] == 4
    assert "Nothing was erased" in (await ann.taps(question, "Keep it")).text
    assert str(ann.member.id) in await server.directly(everything)

    assert "Done" in (await ann.taps(await ann.types("forget"), "Erase my data")).text
    assert str(ann.member.id) not in await server.directly(everything)
    assert "resigned" in live.text
    assert "resigned" in alone.text
    assert "declined" in challenge.text
    assert (await bob.types("stats")).block == " W D L\n 1 0 1  LW     people"
    assert "opponent has left" in (await bob.taps(finished, "Play again")).text
    assert "A former player" in (await bob.taps(finished, "Review")).text
    assert "no results" in (await ann.types("stats")).text
