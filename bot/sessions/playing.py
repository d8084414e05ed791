"""Acting on a game under way."""

from bot.game import ultimate
from bot.game.rules import Square
from bot.game.squares import parse_square
from bot.model import Game
from bot.sessions import pings
from bot.sessions.finding import find_game, require_player
from bot.sessions.request import Outcome, Refusal, Refused, Request
from bot.sessions.results import store
from bot.sessions.thinking import answer_if_known
from bot.sessions.turns import clock_alarm, end, forfeit, place, touch
from bot.storage import Connection, games


def tap(
    db: Connection, request: Request, game_id: int, moves_seen: int, square: Square, message_id: int
) -> Outcome:
    """Play a square that was pressed on a board with the stamp `moves_seen`."""
    game = find_game(db, request, game_id)
    if square >= game.rules.SIZE**2:
        raise Refused("unknown button")
    if not _press_counts(game, request, moves_seen, message_id):
        return Outcome(game)
    return _move(db, request, game, square)


def choose_board(
    db: Connection,
    request: Request,
    game_id: int,
    moves_seen: int,
    small: int | None,
    message_id: int,
) -> Outcome:
    """Put a small board on the pad. It is not stored, so the choice can be taken back."""
    game = find_game(db, request, game_id)
    if not _press_counts(game, request, moves_seen, message_id):
        return Outcome(game)
    if small is not None and small not in ultimate.boards_in_play(game.moves):
        raise Refused("out of play", game)
    return Outcome(_note_presence(db, request, game), chosen=small)


def type_move(db: Connection, request: Request, entry: str) -> Outcome:
    """Play a square given by name."""
    game = find_game(db, request)
    if game.ending:
        return Outcome(game)
    require_player(game, request)
    # Ids grow with time, so this move was already played, or typed before the latest one.
    if request.id <= game.interaction_id:
        return Outcome(game)
    _require_turn(game, request)
    if game.interaction_id in request.unseen:
        raise Refused("raced", game)
    square = parse_square(entry, game.rules.SIZE)
    if square is None:
        raise Refused("not a square", game)
    return _move(db, request, game, square)


def resign(db: Connection, request: Request, game_id: int | None = None) -> Outcome:
    """Give up a game or, with none to give up, withdraw one's challenges."""
    if game_id is None and (withdrawn := _withdraw_challenges(db, request)):
        return Outcome(withdrawn[0], others=withdrawn[1:])
    game = find_game(db, request, game_id)
    if game.ending:
        return Outcome(game)
    require_player(game, request)
    game = answer_if_known(forfeit(game, request.user_id, "resigned"), request.now)
    news = pings.news_from(db, game, request.user_id, request.now)
    return Outcome(store(db, touch(game, request, **news)))


def own_live_game(db: Connection, request: Request, game_id: int | None) -> Game:
    """Return a game that the user is playing, or refuse."""
    game = find_game(db, request, game_id)
    if game.ending:
        raise Refused("game over", game)
    require_player(game, request)
    return game


def agree_to_draw(db: Connection, request: Request, game_id: int, *, may_offer: bool) -> Outcome:
    """Take up the opponent's offer of a draw, or else make one. The clock runs on."""
    game = find_game(db, request, game_id)
    if not game.can_be_agreed or game.is_challenge:
        raise Refused("unknown button")
    if game.ending or game.interaction_id == request.id:
        return Outcome(game)
    require_player(game, request)
    side = game.players.index(request.user_id)
    if game.draw_offered_by == side:
        raise Refused("draw on offer", game)
    if game.draw_offered_by is not None:
        game = end(game, "agreed" if game.has_begun else "cancelled")
        news = pings.news_from(db, game, request.user_id, request.now)
        return Outcome(store(db, touch(game, request, **news)))
    if not may_offer:
        return Outcome(game, aside=Refusal("draw lapsed"))
    news = pings.news_from(db, game, request.user_id, request.now)
    offer = game._replace(draw_offered_by=side, interaction_id=request.id, **news)
    return Outcome(
        store(db, offer._replace(alarm_at=clock_alarm(game, game.deadline, request.now)))
    )


def undo(db: Connection, request: Request, game_id: int, stamp: int, message_id: int) -> Outcome:
    """Take back the user's last move against the computer, and its answer if that has come."""
    game = find_game(db, request, game_id)
    if not _is_current(game, request, stamp, message_id):
        return Outcome(game)
    if not game.can_undo:
        raise Refused("unknown button")
    count = 1 if game.awaits_computer else 2
    earlier = game._replace(moves=game.moves[:-count], undone=game.undone + count, alarm_at=None)
    return Outcome(store(db, touch(earlier, request, hinted=True)))


def take_hint(db: Connection, request: Request, game_id: int | None = None) -> Game:
    """Return the game to give a hint in, and note that it had one."""
    game = own_live_game(db, request, game_id)
    if game.is_duel:
        raise Refused("no hints", game)
    _require_turn(game, request)
    return game if game.hinted else store(db, game._replace(hinted=True), is_visible=False)


def show_board(db: Connection, request: Request, game_id: int | None = None) -> Outcome:
    """Ask for a live game's board in a new message. Anyone may."""
    game = find_game(db, request, game_id)
    return Outcome(game, anew=not game.ending)


def look_at(db: Connection, request: Request, game_id: int) -> Game:
    """Return a game that has a board. A player who looks at it needs no ping just yet."""
    game = find_game(db, request, game_id)
    if game.is_challenge or game.came_to_nothing:
        raise Refused("game over" if game.ending else "unknown button")
    return _note_presence(db, request, game)


def store_board(
    db: Connection, game_id: int, message_id: int, pinged: int | None = None
) -> tuple[Game, int]:
    """Make the newer of two boards the live one. Return the game, and the board to retire."""
    game = games.get(db, game_id)
    if message_id <= game.message_id:
        return game, 0
    told = pings.note_pinged(game, pinged, pings.last_news_at(game)) if pinged else game
    moved = told._replace(message_id=message_id, edition=game.edition + 1)
    return store(db, moved, was=game, is_visible=False), game.message_id


def _note_presence(db: Connection, request: Request, game: Game) -> Game:
    if not pings.is_owed(game, request.user_id):
        return game
    return store(db, pings.postpone(game, request.user_id, request.now), is_visible=False)


def _require_turn(game: Game, request: Request) -> None:
    if request.user_id != game.player_to_move:
        raise Refused("thinking" if game.awaits_computer else "not your turn", game)


def _press_counts(game: Game, request: Request, stamp: int, message_id: int) -> bool:
    """Say whether the pressed board showed the game as it is. Refuse anyone not on turn."""
    if is_current := _is_current(game, request, stamp, message_id):
        _require_turn(game, request)
    return is_current


def _is_current(game: Game, request: Request, stamp: int, message_id: int) -> bool:
    """Say whether the pressed board showed a live game as it is. Refuse a spectator."""
    if game.ending:
        return False
    require_player(game, request)
    # In a duel a press on a replaced board still counts. Otherwise a spectator could run down
    # somebody's clock by reposting the board just before each press.
    return stamp == game.stamp and (message_id >= game.message_id or game.is_duel)


def _withdraw_challenges(db: Connection, request: Request) -> tuple[Game, ...]:
    here = games.in_channel(db, request.channel_id, request.id)
    if any(request.user_id in game.players and not game.is_challenge for game in here):
        return ()
    return tuple(
        store(db, touch(end(game, "withdrawn"), request))
        for game in here
        if game.host_id == request.user_id
    )


def _move(db: Connection, request: Request, game: Game, square: Square) -> Outcome:
    if square not in game.rules.legal_moves(game.moves):
        is_free = game.rules.board(game.moves)[square] is None
        raise Refused("out of play" if is_free else "square taken", game)
    played = answer_if_known(place(game, square), request.now)
    news = pings.news_from(db, played, request.user_id, request.now)
    return Outcome(store(db, touch(played, request, **news), was=game))
