"""A challenge as a message."""

from discord import ButtonStyle

from bot.chat.screen import Button, Screen, button_id
from bot.storage.games import ANYONE, Game


def draw_challenge(game: Game) -> Screen:
    """Draw a challenge that is waiting, or one that came to nothing."""
    host, guest = f"<@{game.host_id}>", f"<@{game.guest_id}>"
    is_open = game.guest_id == ANYONE
    computer = Button(button_id("computer", game.id), "Play the computer")
    match game.ending:
        case "declined":
            return Screen(f"{guest} declined the challenge from {host}.")
        case "withdrawn":
            return Screen(f"{host} withdrew their challenge.")
        case "lapsed" if is_open:
            return Screen(
                f"Nobody took up the challenge. {host}, the computer will.", ((computer,),)
            )
        case "lapsed":
            return Screen(f"The challenge from {host} to {guest} has lapsed.")

    accept = Button(button_id("accept", game.id), "Accept", style=ButtonStyle.success)
    decline = Button(button_id("decline", game.id), "Decline")
    withdraw = Button(button_id("withdraw", game.id), "Withdraw")
    first = {
        "random": "A coin toss decides who starts.",
        "me": f"{host} starts.",
        "opponent": f"{guest} starts.",
    }[game.first]
    terms = f"-# {first} The challenge lapses <t:{game.deadline}:R>."
    if is_open:
        text = f"{host} challenges anyone here to tic-tac-toe!\n{terms}"
        return Screen(text, ((accept, withdraw, computer),))
    text = f"{guest}, {host} challenges you to tic-tac-toe!\n{terms}"
    return Screen(text, ((accept, decline, withdraw),), game.guest_id if game.pinged_at else None)
