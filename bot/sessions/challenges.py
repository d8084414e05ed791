"""Answering a challenge, which holds neither its channel nor its guest until it is accepted."""

from bot.model import ANYONE, Game
from bot.sessions.admission import enter, require_welcome
from bot.sessions.finding import find_game
from bot.sessions.request import Outcome, Refusal, Refused, Request, Setup
from bot.sessions.results import store
from bot.sessions.starting import start, take_up
from bot.sessions.turns import end, touch
from bot.storage import Connection, games, opt_outs, servers


def accept(db: Connection, request: Request, game_id: int, leaving: int | None = None) -> Outcome:
    """Begin the game. Its board replaces the challenge, or follows the question about `leaving`."""
    here = enter(db, request)
    game = find_game(db, request, game_id)
    if game.is_challenge:
        _require_guest(game, request)
        server = servers.load(db, request.guild_id)
        require_welcome(request, server)
        outcome = take_up(db, request, server, here, game, leaving)
    else:
        outcome = _too_late(game, request)
    if outcome.aside and leaving:  # The question was pressed, which must not turn into the board.
        raise Refused(outcome.aside.reason)
    return outcome._replace(anew=leaving is not None)


def decline(db: Connection, request: Request, game_id: int) -> Outcome:
    """Turn a challenge down."""
    game = find_game(db, request, game_id)
    if not game.is_challenge:
        return _too_late(game, request)
    _require_guest(game, request)
    # The guest may have no slash commands, so this is where they can opt out.
    return Outcome(store(db, touch(end(game, "declined"), request)), aside=Refusal("declined"))


def withdraw(db: Connection, request: Request, game_id: int) -> Outcome:
    """Take one's own challenge back."""
    game = find_game(db, request, game_id)
    if not game.is_challenge:
        return _too_late(game, request)
    _require_host(game, request)
    return Outcome(store(db, touch(end(game, "withdrawn"), request)))


def play_computer_instead(db: Connection, request: Request, game_id: int) -> Outcome:
    """Give up waiting for somebody to accept an open challenge."""
    game = find_game(db, request, game_id)
    if game.guest_id != ANYONE:
        return _too_late(game, request)
    _require_host(game, request)
    is_unused = game.ending in {None, "lapsed"} and not game.gave_way
    setup = Setup(game.variant, game.level, game.first)
    started = start(db, request, setup, is_paid_for=is_unused, goes_ahead=True)
    game = games.get(db, game.id)  # Beginning a game has ended it, unless it had lapsed.
    if is_unused:
        game = store(db, touch(game._replace(gave_way=True), request))
    return started._replace(others=(*started.others, game))


def call_off(db: Connection, request: Request) -> None:
    """Undo a challenge or rematch that Discord showed only to whoever made it."""
    game = find_game(db, request, request.id)
    if not game.ending:
        store(db, end(game, "withdrawn")._replace(pinged_at=None), is_visible=False)


def call_off_unposted(db: Connection, request: Request) -> None:
    """Undo a challenge whose message could not be posted, so that trying again pings its guest."""
    if (game := games.find(db, request.id)) and game.is_challenge:
        call_off(db, request)


def allow_challenges(db: Connection, request: Request, *, allow: bool) -> None:
    """Turn challenges to oneself on or off, everywhere."""
    (opt_outs.remove if allow else opt_outs.add)(db, request.user_id)


def _require_guest(game: Game, request: Request) -> None:
    if request.user_id == game.host_id:
        raise Refused("own challenge", game)
    if game.guest_id not in {request.user_id, ANYONE}:
        raise Refused("not your challenge", game)


def _require_host(game: Game, request: Request) -> None:
    if request.user_id != game.host_id:
        raise Refused("not yours to withdraw", game)


def _too_late(game: Game, request: Request) -> Outcome:
    """Show what became of the challenge and, unless this very press did that, say so."""
    if game.interaction_id == request.id and game.ending != "lapsed":
        return Outcome(game)
    aside = Refusal("challenge over" if game.came_to_nothing else "already begun", game)
    return Outcome(game, aside=aside)
