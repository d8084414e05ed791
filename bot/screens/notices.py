"""What the bot says privately: refusals, apologies and confirmations."""

from bot.language import phrase, say
from bot.screens.board import link, show_board_button
from bot.screens.commentary import board_block, describe, example_square, mention
from bot.screens.screen import Button, Colour, Screen, button_id, mentions, moment
from bot.sessions.admission import free_at
from bot.sessions.request import Reason, Refusal

APOLOGY = phrase(
    "Sorry, something went wrong on my side. Try again, or see the game with `/ttt board`."
)
UNAVAILABLE = phrase(
    "I can't reach my saved games just now. Nothing is lost: try again in a moment."
)
TOO_FAST = phrase("That's faster than I can follow. Wait ten seconds, then carry on.")
UNKNOWN = phrase("I don't know that command or button. Reload Discord, then try `/ttt help`.")
UNSEEN = phrase(
    "Discord shows my replies here only to you, so nobody could join this game. "
    "Play in a DM or group chat, or ask an admin to add me to the server."
)
ERASED = phrase("Done. Your id, stats and ratings are erased. Messages already posted stay.")
KEPT = phrase("Nothing was erased.")
GAME_GONE = phrase("I no longer have that game. `/ttt start` begins a new one.")

_REFUSALS: dict[Reason, str] = {
    "a bot": phrase("Other bots can't play. Leave out `opponent` to play me."),
    "already begun": phrase("That challenge has already been accepted."),
    "already offered": phrase(
        "You've offered a rematch. Now your opponent must press **Play again**."
    ),
    "busy": phrase(
        "[A game]({link}) is being played here. Start yours in a thread or a DM, or wait: "
        "if nobody moves, this channel is free {free}."
    ),
    "busy with yours": phrase(
        "You're already playing [a game]({link}) here. To play two at once, start one in a thread."
    ),
    "challenge over": phrase("That challenge is over. `/ttt start` makes a new one."),
    "cooling down": phrase("This server has a pause between games. You can start one {when}."),
    "declined": phrase("Declined. You can also stop all challenges to you."),
    "game gone": GAME_GONE,
    "game over": phrase("That game is over. `/ttt start` begins a new one."),
    "no game": phrase("No game is being played here. `/ttt start` begins one."),
    "no game to stop": phrase(
        "There is no such game in this channel. Use this command in the game's channel."
    ),
    "no hints": phrase("There are no hints against another person. Afterwards, press **Review**."),
    "no room yet": phrase(
        "[Another game]({link}) is being played here. Try again when it has ended."
    ),
    "nobody here": phrase(
        "Only you and I are here. Challenge people in a server, group chat or their DM."
    ),
    "not a square": phrase(
        "That isn't a square. Type a column and a row, such as `{example}`. It's still your turn."
    ),
    "not your challenge": phrase(
        "That challenge is for {guest}. `/ttt open` makes one of your own."
    ),
    "not your game": phrase(
        "That isn't your game, but you're welcome to watch. `/ttt start` begins one of your own."
    ),
    "not your turn": phrase("It isn't your turn yet. We're waiting for {on_turn}."),
    "not yours to withdraw": phrase("Only {host}, who made that challenge, can do that."),
    "opponent gone": phrase("Your opponent has left. `/ttt open` invites anyone here."),
    "opponent's role": phrase("You can only challenge people with one of these roles: {roles}"),
    "opted out": phrase("{guest} has turned challenges off. `/ttt open` invites anyone here."),
    "out of play": phrase("That square isn't in play now. Pick another, such as `{example}`."),
    "own challenge": phrase(
        "That's your own challenge. Wait for an answer, or press **Withdraw**."
    ),
    "raced": phrase("Your last move was still on its way, so I didn't play this one."),
    "square taken": phrase("That square is taken. Pick a free one: it's still your turn."),
    "thinking": phrase("The computer is still thinking. Try again in a second."),
    "which game": phrase("Several games are being played here. Name a `player` in the one to end."),
    "wrong channel": phrase("In this server, games are played in {channels}, and their threads."),
    "wrong role": phrase("In this server, playing takes one of these roles: {roles}"),
}


def notice(text: str) -> Screen:
    """Draw one of the phrases above."""
    return Screen(say(text))


def challenges(*, allowed: bool) -> Screen:
    """Confirm that challenges are on or off."""
    if allowed:
        return Screen(say("People can challenge you."))
    text = say(
        "Nobody can challenge you now, anywhere. "
        "You can still start games and accept open challenges."
    )
    return Screen(text, ((Button(button_id("challenges", "on"), say("Turn challenges on")),),))


def ask_to_forget() -> Screen:
    """Ask before erasing."""
    text = say(
        "**Erase everything stored about you, in every server and chat?** Your stats and ratings "
        "go for good, you resign any game that you are playing, and challenges to you are on "
        "again. Your opponents keep their results, without your id."
    )
    erase = Button(button_id("forget", "yes"), say("Erase my data"), colour=Colour.RED)
    return Screen(text, ((erase, Button(button_id("forget", "no"), say("Keep it"))),))


def explain(refusal: Refusal) -> Screen:
    """Say why nothing was done, and what to do instead."""
    reason, game = refusal.reason, refusal.game
    if reason == "declined":
        off = Button(button_id("challenges", "off"), say("Turn challenges off"))
        return Screen(say(_REFUSALS[reason]), ((off,),))
    if server := refusal.server:
        channels, roles = mentions("#", server.channel_ids), mentions("@&", server.role_ids)
        return Screen(say(_REFUSALS[reason], channels=channels, roles=roles))
    if game is None:
        return Screen(say(_REFUSALS[reason], when=moment(refusal.until)))
    text = say(
        _REFUSALS[reason],
        link=link(game),
        example=example_square(game),
        free=moment(free_at(game)),
        host=mention(game.host_id),
        guest=mention(game.guest_id),
        on_turn=mention(game.player_to_move),
    )
    if reason in {"out of play", "raced", "square taken"}:
        return Screen(f"{text}\n{board_block(game)}")
    if reason == "no game":  # It may have timed out where the bot could not say so.
        last = say("The last one is over:")
        return Screen(f"{text} {last}\n{describe(game)}")
    if reason == "busy with yours" and refusal.setup:
        afresh = button_id("afresh", game.id, *refusal.setup)
        resign = Button(afresh, say("Resign and start afresh"), colour=Colour.RED)
        return Screen(text, ((show_board_button(game), resign),))
    return Screen(text)
