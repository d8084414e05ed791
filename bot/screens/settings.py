"""A server's settings as a message."""

import re

from bot.compat import retired_from
from bot.game import VARIANTS
from bot.language import name_of, phrase, say, say_counted
from bot.screens.buttons import ID, VARIANT, Form, optional
from bot.screens.pad import SIGNS, USUAL_MARKS
from bot.screens.refusals import Explanations, saying
from bot.screens.screen import Button, Colour, Picker, Screen, mentions
from bot.screens.words import LEVEL_NAMES, duration
from bot.sessions.admission import MOST_GAMES
from bot.storage.servers import Server

__getattr__ = retired_from(__name__)

CHANNELS = Form("admin:channels")
ROLES = Form("admin:roles")
RESET = Form("admin:reset")
RESET_RATINGS = Form("admin:ratings", variant=optional(VARIANT), user_id=optional(ID))
CANCEL = Form("admin:keep")

REFUSALS: Explanations = {
    "no game to stop": saying(
        phrase(
            "There is no such game in this channel. Use this command in the game's channel. "
            "To stop an arena, press **End** on its message."
        )
    ),
    "which game": saying(
        phrase("Several games are being played here. Name a `player` in the one to end.")
    ),
}

# Emojis in Discord but not in Unicode's list: a server's own, and a regional letter on its own.
_DISCORD_EMOJI = re.compile(r"<a?:\w{2,32}:\d{17,19}>|[🇦-🇿]", re.ASCII)
_INVISIBLE = re.compile(r"[\ufe0e\ufe0f\u200b\u200c\u200e\u200f\u2060\ufeff]")


def draw_settings(server: Server) -> Screen:
    """Draw every setting, each after the subcommand that changes it."""
    listed = (f"`{name}` {text}" for name, text in _lines(server).items())
    return Screen("\n".join(("### " + say("This server's settings"), *listed)))


def draw_change(name: str, old: Server, new: Server) -> Screen:
    """Say what one subcommand's setting is now, and what it was if that differs."""
    was, now = _lines(old)[name], _lines(new)[name]
    before = "" if was == now else "\n-# " + say("Before: {setting}", setting=was)
    return Screen(say("**Saved.** {setting}", setting=now) + before)


def draw_channel_picker(server: Server) -> Screen:
    """Draw the choice of channels."""
    picker = Picker(CHANNELS.id(), "channel", say("Any channel"), server.channel_ids)
    advice = say(
        "Pick where games may start. Threads follow their channel. Pick none to allow all."
    )
    return Screen(f"{_channels(server)}\n-# {advice}", ((picker,),))


def draw_role_picker(server: Server) -> Screen:
    """Draw the choice of roles."""
    picker = Picker(ROLES.id(), "role", say("Everyone"), server.role_ids)
    advice = say("Pick who may play. Any one of the roles is enough. Pick none to allow everyone.")
    return Screen(f"{_roles(server)}\n-# {advice}", ((picker,),))


def ask_to_reset(question: str, confirming_id: str) -> Screen:
    """Ask before a reset."""
    confirm = Button(confirming_id, say("Reset"), colour=Colour.RED)
    return Screen(question, ((confirm, Button(CANCEL.id(), say("Cancel"))),))


def draw_emoji_trial(marks: list[str]) -> Screen:
    """Draw buttons with two emojis, which only Discord can say are usable."""
    buttons = (Button(f"ttt:trial:{n}", emoji=e, disabled=True) for n, e in enumerate(marks))
    return Screen(say("Trying these emojis…"), (tuple(buttons),))


def could_be_marks(marks: list[str]) -> bool:
    """Say whether these are two emojis that differ from each other and from the pad's signs."""
    from emoji import is_emoji  # Its table takes 5 MiB, and is rarely needed.

    # A custom emoji is its id, whatever its name.
    looks = {_bare(emoji).split(":")[-1] for emoji in (*marks, *SIGNS)}
    are_emojis = all(is_emoji(mark) or _DISCORD_EMOJI.fullmatch(mark) for mark in map(_bare, marks))
    return are_emojis and len(looks) == len(marks) + len(SIGNS)


def standard_spelling(mark: str) -> str:
    """Return an emoji as Unicode lists it. Keyboards add and omit the invisible selectors."""
    from emoji import demojize, emojize, is_emoji

    bare = _bare(mark)
    return emojize(demojize(bare)) if is_emoji(bare) else bare


def _bare(mark: str) -> str:
    return _INVISIBLE.sub("", mark)


def _lines(server: Server) -> dict[str, str]:
    """Describe each setting, by the name of the subcommand that changes it."""
    x, o = (server.emojis or USUAL_MARKS).split()
    level, variant = say(LEVEL_NAMES[server.level]), say(VARIANTS[server.variant].TITLE)
    return {
        "channels": _channels(server),
        "roles": _roles(server),
        "cooldown": _cooldown(server.cooldown_seconds),
        "clock": _clock(server),
        "defaults": say(
            "Default level: {level}. Default variant: {variant}.", level=level, variant=variant
        ),
        "emojis": say("The pad shows X as {x} and O as {o}.", x=x, o=o),
        "language": _language(server.language),
        "games": _games(server.games_per_channel),
    }


def _clock(server: Server) -> str:
    if server.is_clock_set:
        text = phrase("Time for each turn: {duration}. Players may choose less.")
    else:
        text = phrase("Time for each turn: {duration}. Players may choose more or less.")
    return say(text, duration=duration(server.turn_seconds))


def _games(count: int) -> str:
    if not count:
        text = phrase("A channel has one game, or up to {most} if players ask for more.")
        return say(text, most=MOST_GAMES)
    return say_counted(
        "A channel holds {count} game at a time.", "A channel holds {count} games at a time.", count
    )


def _channels(server: Server) -> str:
    if not server.channel_ids:
        return say("Games may start in any channel.")
    return say("Games may start in: {channels}", channels=mentions("#", server.channel_ids))


def _roles(server: Server) -> str:
    if not server.role_ids:
        return say("Everyone may play.")
    return say("These roles may play: {roles}", roles=mentions("@&", server.role_ids))


def _cooldown(seconds: int) -> str:
    if not seconds:
        return say("Nobody waits between starts.")
    return say_counted(
        "A member waits {count} second between starts.",
        "A member waits {count} seconds between starts.",
        seconds,
    )


def _language(language: str) -> str:
    if not language:
        return say("Shared messages follow the server's Discord language.")
    return say("Language of shared messages: {language}.", language=name_of(language))
