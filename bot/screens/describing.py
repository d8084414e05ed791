"""A game in words alone, with its moves by name, for somebody who uses a screen reader."""

from bot.language import say
from bot.model import Game
from bot.screens.buttons import ID, INDEX, Form, number
from bot.screens.commentary import last_moves, players, status
from bot.screens.gathering import next_game_button
from bot.screens.looks import look_of
from bot.screens.playing import draw_offer_button
from bot.screens.screen import Button, Menu, Rows, Screen, rows_of
from bot.screens.starting import play_again_button
from bot.screens.words import name

DESCRIBE = Form("describe", game_id=ID)
REFRESH = Form("refresh", game_id=ID)
NAMED_MOVE = Form("named", game_id=ID, stamp=INDEX, square=number(0, 80))

_MOST_BUTTONS = 20  # Four rows, which leaves one for Refresh.
_MOST_OPTIONS = 25


def draw_in_words(game: Game, user_id: int) -> Screen:
    """Say what is new first, as a screen reader begins at the top after every move."""
    position = look_of(game.rules).in_words(game)
    lines = (last_moves(game), *status(game), *position, say(game.rules.TITLE), players(game))
    text = "\n".join(filter(None, lines))
    if game.ending:
        way_on = next_game_button(game.arena_id) if game.arena_id else play_again_button(game)
        return Screen(text, ((way_on,),))
    stem = NAMED_MOVE.stem(game_id=game.id, stamp=game.stamp)
    moves = moves_by_name(game, stem) if user_id == game.player_to_move else ()
    controls = [Button(REFRESH.id(game_id=game.id), say("Refresh"))]
    if game.can_be_agreed and user_id in game.players:
        controls.append(draw_offer_button(game))
    return Screen(text, (*moves, controls))


def moves_by_name(game: Game, stem: str) -> Rows:
    """Return the legal moves as buttons or, if they are many, as menus. A square ends each id."""
    moves = [
        Button(f"{stem}{square}", name(game, square))
        for square in sorted(game.rules.legal_moves(game.moves))
    ]
    if len(moves) <= _MOST_BUTTONS:
        return rows_of(moves)
    parts = [moves[left : left + _MOST_OPTIONS] for left in range(0, len(moves), _MOST_OPTIONS)]
    return tuple((_menu_of(part),) for part in parts)


def _menu_of(moves: list[Button]) -> Menu:
    first, last = moves[0].label, moves[-1].label
    return Menu(str(first), say("Moves from {first} to {last}", first=first, last=last), moves)
