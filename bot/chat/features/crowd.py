"""The crowd: everybody in a channel votes on one side's moves, against the computer."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.chat.delivery.replies import is_private_press, replace_next, tell, tell_in_place
from bot.chat.feature import LEVEL_CHOICES, VARIANT_CHOICES, Feature, anyone, is_admin
from bot.chat.responding import Responder
from bot.chat.tending import PAUSE_SECONDS, RETRY_SECONDS
from bot.computer import player
from bot.computer.levels import Level
from bot.language import phrase
from bot.screens import crowd as screens
from bot.screens.gathering import START_CROWD
from bot.screens.help import draw_rules
from bot.screens.notices import notice
from bot.screens.pad import CHOOSE_TO_VOTE, VOTE
from bot.screens.screen import Screen
from bot.screens.starting import UNSEEN
from bot.sessions import crowds, gathering
from bot.sessions.crowds import LEAST_SECONDS, MOST_SECONDS, Poll
from bot.sessions.request import Refused
from bot.storage import gatherings
from bot.storage.deadlines import Shard
from bot.storage.gatherings import Crowd

T = TypeVar("T")

feature = Feature(refusals=screens.REFUSALS)


@feature.command(
    "ttt crowd", phrase("Everybody here votes on the moves, against the computer."), who=anyone
)
@app_commands.describe(
    level=phrase("How well the computer plays"),
    variant=phrase("The rules to play by"),
    seconds=phrase("How long each vote stays open (default: 15)"),
)
@app_commands.choices(level=LEVEL_CHOICES, variant=VARIANT_CHOICES)
async def start(
    responder: Responder,
    interaction: discord.Interaction,
    level: Level | None = None,
    variant: str | None = None,
    seconds: app_commands.Range[int, LEAST_SECONDS, MOST_SECONDS] | None = None,
) -> None:
    former = await responder.run(interaction, crowds.open_here)
    poll = await responder.run(interaction, crowds.start, level, variant, seconds)
    if former:  # It was idle and has given way, which its board must show.
        responder.tender.tend_soon(partial(_tend, responder), former.id)
    responder.thinker.warm_up(poll.game)
    if not await _post(responder, interaction, poll):
        await responder.run(interaction, crowds.end_early, poll.crowd.id, is_admin=True)
        replace_next(interaction)
        await tell(interaction, notice(UNSEEN))


feature.button(START_CROWD, who=anyone)(start)


@feature.button(VOTE, who=anyone)
async def vote(
    responder: Responder, interaction: discord.Interaction, game_id: int, stamp: int, square: int
) -> None:
    poll = await _act(responder, interaction, crowds.vote, game_id, stamp, square)
    if is_private_press(interaction):
        await tell_in_place(interaction, screens.draw_receipt(poll, interaction.user.id))


@feature.button(screens.NAMED_VOTE, who=anyone)
async def vote_in_words(
    responder: Responder, interaction: discord.Interaction, game_id: int, stamp: int, square: int
) -> None:
    try:
        poll = await _act(responder, interaction, crowds.vote, game_id, stamp, square)
    except Refused:  # The moves on offer may be those of a vote that has closed.
        await describe(responder, interaction, game_id)
        raise
    await tell_in_place(interaction, screens.draw_in_words(poll, interaction.user.id))


async def vote_by_name(responder: Responder, interaction: discord.Interaction, entry: str) -> bool:
    """Answer `/ttt move` from somebody with no game. Say whether there was a crowd to vote in."""
    if game := await responder.run(interaction, crowds.open_here):
        poll = await _act(responder, interaction, crowds.vote_by_name, game.id, entry)
        await tell(interaction, screens.draw_receipt(poll, interaction.user.id))
    return game is not None


@feature.button(CHOOSE_TO_VOTE, who=anyone)
async def choose_board(
    responder: Responder, interaction: discord.Interaction, game_id: int, stamp: int, small: int
) -> None:
    poll = await _act(responder, interaction, crowds.choose_board, game_id, stamp, small)
    await tell_in_place(interaction, screens.draw_small_board(poll, small))


@feature.button(screens.DESCRIBE, who=anyone)
async def describe(responder: Responder, interaction: discord.Interaction, crowd_id: int) -> None:
    poll = await _act(responder, interaction, crowds.visit, crowd_id)
    await tell_in_place(interaction, screens.draw_in_words(poll, interaction.user.id))


@feature.button(screens.HELP, who=anyone)
async def show_rules(responder: Responder, interaction: discord.Interaction, crowd_id: int) -> None:
    poll = await _act(responder, interaction, crowds.visit, crowd_id)
    await tell(interaction, draw_rules(poll.crowd.variant))


@feature.button(screens.REPOST, who=anyone)
async def repost(responder: Responder, interaction: discord.Interaction, crowd_id: int) -> None:
    poll = await responder.run(interaction, crowds.visit, crowd_id)
    await responder.boards.keep_in_reach(interaction, poll.game)  # To delete the old one.
    await _post(responder, interaction, poll)


@feature.button(screens.ASK_TO_END, who=anyone)
async def ask_to_end(responder: Responder, interaction: discord.Interaction, crowd_id: int) -> None:
    await _act(responder, interaction, crowds.may_end, crowd_id, is_admin=is_admin(interaction))
    await tell(interaction, screens.ask_to_end(crowd_id))


@feature.button(screens.END, who=anyone)
async def end(responder: Responder, interaction: discord.Interaction, crowd_id: int) -> None:
    end_early = partial(crowds.end_early, is_admin=is_admin(interaction))
    poll = await _act(responder, interaction, end_early, crowd_id)
    await tell_in_place(interaction, screens.draw_result(poll))


async def end_here(responder: Responder, interaction: discord.Interaction) -> bool:
    """Answer `/ttt-admin end` where there is no other game. Say whether there was a crowd."""
    if game := await responder.run(interaction, crowds.open_here):
        await end(responder, interaction, game.id)
    return game is not None


@feature.sweep
async def catch_up(responder: Responder, shard: Shard) -> bool:
    ids = await responder.publisher.run(partial(gatherings.unsettled, kind=Crowd, shard=shard))
    responder.tender.catch_up(partial(_tend, responder), ids)
    return bool(ids)


async def _act(
    responder: Responder,
    interaction: discord.Interaction,
    action: Callable[..., Poll],
    crowd_id: int,
    *args: Any,
    **kwargs: Any,
) -> Poll:
    """Run an action. Refused or not, answer a press on the shared board by drawing it."""
    refused = None
    try:
        poll = await responder.run(interaction, action, crowd_id, *args, **kwargs)
    except Refused as refusal:
        refused, poll = refusal, await responder.run(interaction, crowds.visit, crowd_id)
    try:
        if interaction.message and not is_private_press(interaction):
            await _draw(responder, poll, partial(responder.bulletins.answer, interaction))
    finally:
        _tend_soon(responder, poll)
    if refused:
        raise refused
    return poll


async def _post(responder: Responder, interaction: discord.Interaction, poll: Poll) -> bool:
    try:
        return await _draw(responder, poll, partial(responder.bulletins.post, interaction))
    finally:
        _tend_soon(responder, poll)


async def _draw(
    responder: Responder, poll: Poll, send: Callable[[Crowd, Screen], Awaitable[T]]
) -> T:
    def draw(emojis: str) -> Awaitable[T]:
        crowd = replace(poll.crowd, emojis=emojis)
        return send(crowd, screens.draw_crowd(poll._replace(crowd=crowd)))

    return await responder.boards.send(poll.game, lambda game: draw(game.emojis))


def _tend_soon(responder: Responder, poll: Poll) -> None:
    pause = 0 if poll.needs_computer else PAUSE_SECONDS
    responder.tender.tend_soon(partial(_tend, responder), poll.crowd.id, pause)


async def _tend(responder: Responder, crowd_id: int) -> int | None:
    """Close the vote if it is time, have the computer answer, and show the board as it stands."""
    run = responder.publisher.run
    back_at = max(
        (shard.connected_at for shard in responder.shards.connected()), default=responder.now()
    )
    poll = await run(partial(crowds.look, crowd_id=crowd_id, now=responder.now(), back_at=back_at))
    while poll and poll.needs_computer:
        if not player.answers_at_once(poll.game.rules):
            await _draw(responder, poll, responder.bulletins.show)
        best, square = await responder.thinker.answer_crowd(poll)
        store = partial(crowds.store_answer, seen=poll.crowd, best=best, square=square)
        poll = await run(partial(store, now=responder.now()))
    if not poll:
        return None
    is_shown = await _draw(responder, poll, responder.bulletins.show)
    times = [] if is_shown else [responder.now() + RETRY_SECONDS]
    times += [] if poll.crowd.is_over else [crowds.due_at(poll.crowd, back_at)]
    if times:
        return min(times)
    await run(partial(gathering.settle, gathering=poll.crowd))
    return None
