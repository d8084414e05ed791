"""The list of one player's games."""

from bot.language import say
from bot.model import ANYONE, COMPUTER, Game
from bot.screens.buttons import INDEX, Form
from bot.screens.commentary import link
from bot.screens.invitations import more, play_computer
from bot.screens.reviews import REVIEW
from bot.screens.screen import Button, Screen, mention, moment, page_turners, rows_of
from bot.screens.words import computer_at
from bot.sessions.my_games import PAGE_SIZE, Listing, waits_for

GAMES = Form("games", page=INDEX)


def draw_games(listing: Listing) -> Screen:
    """Draw one page. A finished game's number is also on the button for its review."""
    if not listing.games:
        return Screen(say("You have no games yet."), ((play_computer(), more()),))
    lines, reviews = ["### " + say("My games")], []
    for number, game in enumerate(listing.games, listing.page * PAGE_SIZE + 1):
        title = f"[{say(game.rules.TITLE)}]({link(game)})"
        lines.append(f"`{number}` {title} · {_opponent(game, listing.user_id)}")
        if game.ending:
            lines.append(f"-# {_result(game, listing.user_id)} · {moment(game.ended_at)}")
        else:
            lines.append(_state(game, listing.user_id))
        if game.ending and game.moves:
            label = say("Review {number}", number=number)
            reviews.append(Button(REVIEW.id(game_id=game.id), label))
    turners = page_turners(lambda page: GAMES.id(page=page), listing.page, listing.has_more)
    return Screen("\n".join(lines), (*rows_of(reviews, 3), *turners))


def _opponent(game: Game, user_id: int) -> str:
    opponent_id = game.opponent_of(user_id)
    if opponent_id == ANYONE:
        return say("Open challenge")
    return computer_at(game.level) if opponent_id == COMPUTER else mention(opponent_id)


def _state(game: Game, user_id: int) -> str:
    if not waits_for(game, user_id):
        return "-# " + say("Waiting for your opponent.")
    if game.is_challenge:
        return say("**You are challenged.** It lapses {when}.", when=moment(game.deadline))
    clock = say("Time runs out {when}.", when=moment(game.deadline)) if game.deadline else ""
    return " ".join((say("**Your turn.**"), clock)).strip()


def _result(game: Game, user_id: int) -> str:
    if not game.has_result or game.kind == "self" or game.is_retry:
        return say("No result")
    if game.winner is None:
        return say("You lost") if game.ending == "abandoned" else say("A draw")
    return say("You won") if game.players[game.winner] == user_id else say("You lost")
