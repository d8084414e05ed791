"""A game as a message."""

from bot.language import say
from bot.screens.challenge import draw_challenge
from bot.screens.commentary import describe, mention
from bot.screens.pad import draw_pad
from bot.screens.screen import Button, Colour, Screen, button_id, moment
from bot.storage.games import COMPUTER, Game


def draw(game: Game, chosen: int | None = None) -> Screen:
    """Draw the live board, or the challenge that comes before it."""
    if game.is_challenge or game.came_to_nothing:
        return draw_challenge(game)
    controls = _controls_after(game) if game.ending else _controls_during(game, chosen)
    return Screen(describe(game, chosen), (*draw_pad(game, chosen), controls))


def draw_retired(game: Game) -> Screen:
    """Draw what remains of a board once a newer one has been posted."""
    if game.came_to_nothing:
        return draw_challenge(game)
    return Screen("-# " + say("The board has moved [further down]({link}).", link=link(game)))


def draw_outdated(game: Game) -> Screen:
    """Draw an old board that somebody pressed. The live one may have been deleted."""
    note = say("This was an old board. The live one is [further down]({link}).", link=link(game))
    rows = () if game.ending else ((show_board_button(game),),)
    return Screen(f"{describe(game)}\n-# {note}", rows)


def draw_reminder(game: Game) -> Screen:
    """Draw the ping for a player who is running out of time."""
    text = say(
        "{player}, it's [your turn]({link}). Time runs out {when}.",
        player=mention(game.player_to_move),
        link=link(game),
        when=moment(game.deadline),
    )
    return Screen(text, ping=game.player_to_move)


def link(game: Game) -> str:
    """Return the address of the live board, or of its channel if none is known."""
    channel = f"https://discord.com/channels/{game.guild_id or '@me'}/{game.channel_id}"
    return f"{channel}/{game.message_id}" if game.message_id else channel


def show_board_button(game: Game) -> Button:
    """Return the button that does what `/ttt board` does."""
    return Button(button_id("board", game.id), say("Show the board"), colour=Colour.BLUE)


def _controls_during(game: Game, chosen: int | None) -> tuple[Button, ...]:
    help_ = Button(button_id("rules", game.variant), say("Help"))
    hint = () if game.is_duel else (Button(button_id("hint", game.id), say("Hint")),)
    resign = Button(button_id("resign", game.id), say("Resign"))
    if chosen is None:
        return (help_, *hint, Button(button_id("board", game.id), say("Repost")), resign)
    back = button_id("choose", game.id, len(game.moves))
    return (Button(back, say("Back"), colour=Colour.BLUE), help_, *hint, resign)


def _controls_after(game: Game) -> tuple[Button, ...]:
    if game.guest_id == COMPUTER:  # This one outlives even the database.
        again = button_id("start", game.variant, game.level, game.first)
    else:
        again = button_id("rematch", game.id)
    return (
        Button(again, say("Play again"), colour=Colour.BLUE),
        Button(button_id("review", game.id), say("Review")),
    )
