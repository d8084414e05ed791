"""How a refusal becomes a message. Each feature's screens have a table of its own refusals."""

from collections.abc import Callable, Mapping

from bot.language import say
from bot.screens.commentary import board_block, link
from bot.screens.screen import Button, Screen, mention, mentions, moment, rows_of
from bot.screens.words import example_square
from bot.sessions.admission import free_at
from bot.sessions.request import Reason, Refusal

Explanation = Callable[[Refusal], Screen]
Explanations = Mapping[Reason, Explanation]


def saying(text: str, *next_steps: Callable[[], Button]) -> Explanation:
    """Explain with one phrase, and offer these buttons."""
    return lambda refusal: Screen(fill(text, refusal), rows_of([step() for step in next_steps]))


def saying_over_board(text: str) -> Explanation:
    """Explain with one phrase, and show the position that it is about."""

    def explain(refusal: Refusal) -> Screen:
        assert refusal.game
        return Screen(f"{fill(text, refusal)}\n{board_block(refusal.game)}")

    return explain


def fill(text: str, refusal: Refusal) -> str:
    """Say a phrase, whose placeholders may name anything below that the refusal carries."""
    values = {"when": moment(refusal.until)}
    if server := refusal.server:
        values["channels"] = mentions("#", server.channel_ids)
        values["roles"] = mentions("@&", server.role_ids)
    if game := refusal.game:
        values["link"] = link(game)
        values["example"] = example_square(game)
        values["free"] = moment(free_at(game))
        values["host"] = mention(game.host_id)
        values["guest"] = mention(game.guest_id)
        values["on_turn"] = mention(game.player_to_move)
    return say(text, **values)
