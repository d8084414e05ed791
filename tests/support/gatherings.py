"""Reads an arena's standings and a crowd's tally, and takes part in them, as people do."""

import re

from tests.support.league import HOST_WINS
from tests.support.payloads import User


def people(count, first=1000):
    return [User(number) for number in range(first, first + count)]


def standings(message):
    """Each player's points by id, the leader first."""
    lines = re.findall(r"(?m)^`.\d` \*\*(\d+)\*\* <@(\d+)>", message.text)
    return {int(user): int(points) for points, user in lines}


def tally(board):
    """Each square's votes, the leader first."""
    return {name: int(count) for name, count in re.findall(r"\*\*([A-I]\d)\*\* (\d+)", board.text)}


def players(board):
    """X and O."""
    return tuple(User(int(each)) for each in re.findall(r"<@(\d+)>", board.text.split("\n")[0]))


def public_answer(sent):
    """The new message that everybody was shown, if any."""
    said = (sent.message, *sent.followups)
    return next((each for each in said if not each.private and each is not sent.pressed), None)


async def press(client, user, message, name):
    """Press a button, wait for all that follows at once, and return the interaction."""
    sent = await client.fake.tap(user, message, name)
    await client.idle()
    return sent


async def win(client, board, winner):
    """Play a 3x3 game in which three in a row wins."""
    x, o = players(board)
    await client.fake.take_turns(board, x, o, HOST_WINS if winner == x else "A3 A1 A2 B1 C3 C1")
    await client.idle()
