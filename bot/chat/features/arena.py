"""The arena: an evening of quick duels, for people who do nothing but press buttons."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import discord
from discord import app_commands

from bot.chat.delivery.replies import is_private_press, replace_next, tell, tell_in_place
from bot.chat.feature import VARIANT_CHOICES, Feature, anyone, choices, is_admin
from bot.chat.responding import Responder
from bot.chat.tending import RETRY_SECONDS
from bot.language import phrase, speaking
from bot.model import PACES
from bot.screens import arena as screens
from bot.screens.gathering import JOIN, NEXT_GAME, SHOW_ARENA, START_ARENA
from bot.screens.notices import notice
from bot.screens.screen import Screen
from bot.screens.starting import UNSEEN
from bot.screens.words import PACE_NAMES
from bot.sessions import arenas, gathering
from bot.sessions.arena_scores import Scored
from bot.sessions.arenas import ARENA_PACES, LEAST_MINUTES, MOST_MINUTES, Table, Wait
from bot.sessions.request import Outcome, Refusal, Refused
from bot.storage import gatherings
from bot.storage.deadlines import Shard
from bot.storage.gatherings import Arena

feature = Feature(refusals=screens.REFUSALS)


@feature.command(
    "ttt arena", phrase("Run a tournament of quick games that anybody can join."), who=anyone
)
@app_commands.describe(
    minutes=phrase("How long it lasts (default: 20)"),
    variant=phrase("The rules to play by"),
    pace=phrase("The time for each turn, between people"),
)
@app_commands.choices(
    variant=VARIANT_CHOICES, pace=choices({name: PACE_NAMES[name] for name in ARENA_PACES})
)
async def start(
    responder: Responder,
    interaction: discord.Interaction,
    minutes: app_commands.Range[int, LEAST_MINUTES, MOST_MINUTES] | None = None,
    variant: str | None = None,
    pace: str | None = None,
) -> None:
    table = await responder.run(
        interaction, arenas.start, minutes, variant, pace, is_admin=is_admin(interaction)
    )
    arena = table.arena
    try:
        if not await responder.bulletins.post(interaction, arena, _draw(table)):
            await responder.run(interaction, arenas.end_early, arena.id, is_admin=True)
            replace_next(interaction)
            await tell(interaction, notice(UNSEEN))
        elif pace and arena.turn_seconds < PACES[pace]:
            await responder.explain(interaction, Refusal("pace too slow"))
    finally:
        _tend_soon(responder, arena.id)


feature.button(START_ARENA, who=anyone)(start)


@feature.button(JOIN, who=anyone)
async def join(responder: Responder, interaction: discord.Interaction, arena_id: int) -> None:
    async with _redrawing(responder, interaction, arena_id):
        joined = await responder.run(interaction, arenas.join, arena_id)
    await _show_joined(responder, interaction, joined)


@feature.button(NEXT_GAME, who=anyone)
async def next_game(
    responder: Responder, interaction: discord.Interaction, arena_id: int, leaving: int | None
) -> None:
    try:
        async with responder.running(interaction, arenas.join, arena_id, leaving) as joined:
            await _show_joined(responder, interaction, joined)
    finally:
        _tend_soon(responder, arena_id)


@feature.button(screens.LEAVE, who=anyone)
async def leave(responder: Responder, interaction: discord.Interaction, arena_id: int) -> None:
    async with _redrawing(responder, interaction, arena_id):
        game = await responder.run(interaction, arenas.withdraw, arena_id)
    await tell_in_place(interaction, screens.draw_left(arena_id, game))


@feature.button(SHOW_ARENA, who=anyone)
async def show(responder: Responder, interaction: discord.Interaction, arena_id: int) -> None:
    table = await responder.run(interaction, arenas.visit, arena_id)
    await tell_in_place(interaction, screens.draw_arena(table, interaction.user.id))
    _tend_soon(responder, arena_id)


@feature.button(screens.REPOST, who=anyone)
async def repost(responder: Responder, interaction: discord.Interaction, arena_id: int) -> None:
    table = await responder.run(interaction, arenas.visit, arena_id)
    await responder.bulletins.post(interaction, table.arena, _draw(table))
    _tend_soon(responder, arena_id)


@feature.button(screens.REFRESH, who=anyone)
async def refresh(responder: Responder, interaction: discord.Interaction, arena_id: int) -> None:
    if is_private_press(interaction):
        await show(responder, interaction, arena_id)
        return
    table = await responder.run(interaction, arenas.visit, arena_id)
    try:
        await responder.bulletins.answer(interaction, table.arena, _draw(table))
    finally:
        _tend_soon(responder, arena_id)


@feature.button(screens.ASK_TO_END, who=anyone)
async def ask_to_end(responder: Responder, interaction: discord.Interaction, arena_id: int) -> None:
    async with _redrawing(responder, interaction, arena_id):
        await responder.run(interaction, arenas.may_end, arena_id, is_admin=is_admin(interaction))
    await tell_in_place(interaction, screens.ask_to_end(arena_id))


@feature.button(screens.END, who=anyone)
async def end(responder: Responder, interaction: discord.Interaction, arena_id: int) -> None:
    await responder.run(interaction, arenas.end_early, arena_id, is_admin=is_admin(interaction))
    _tend_soon(responder, arena_id)
    await tell_in_place(interaction, notice(screens.ENDED))


@feature.on(Scored)
def show_score(responder: Responder, event: Scored) -> None:
    _tend_soon(responder, event.arena_id)


@feature.sweep
async def catch_up(responder: Responder, shard: Shard) -> bool:
    ids = await responder.publisher.run(partial(gatherings.unsettled, kind=Arena, shard=shard))
    responder.tender.catch_up(partial(_tend, responder), ids)
    return bool(ids)


@asynccontextmanager
async def _redrawing(
    responder: Responder, interaction: discord.Interaction, arena_id: int
) -> AsyncIterator[None]:
    """After an action, refused or not, answer a press on the arena's message by drawing it."""
    refused = None
    try:
        yield
    except Refused as refusal:
        refused = refusal
    try:
        look = partial(arenas.look, arena_id=arena_id, now=responder.now())
        table = None if is_private_press(interaction) else await responder.publisher.run(look)
        if table and table.arena.channel_id == interaction.channel_id:
            await responder.bulletins.answer(interaction, table.arena, _draw(table))
    finally:
        _tend_soon(responder, arena_id)
    if refused:
        raise refused


async def _show_joined(
    responder: Responder, interaction: discord.Interaction, joined: Outcome | Wait
) -> None:
    if isinstance(joined, Wait):
        await tell_in_place(interaction, screens.draw_wait(joined))
    else:
        await responder.boards.answer(interaction, joined)


def _draw(table: Table) -> Screen:
    with speaking(table.arena.language):
        return screens.draw_arena(table)


def _tend_soon(responder: Responder, arena_id: int) -> None:
    responder.tender.tend_soon(partial(_tend, responder), arena_id)


async def _tend(responder: Responder, arena_id: int) -> int | None:
    """Close the arena if it is time, and show it as it stands."""
    run = responder.publisher.run
    if not (table := await run(partial(arenas.look, arena_id=arena_id, now=responder.now()))):
        return None
    arena = table.arena
    if not await responder.bulletins.show(arena, _draw(table)):
        return responder.now() + RETRY_SECONDS
    if not arena.is_over:
        return arena.ends_at if table.now < arena.ends_at else arena.scores_until + 1
    if table.has_points and not arena.is_announced and not await _post_podium(responder, table):
        return responder.now() + RETRY_SECONDS
    await run(partial(gathering.settle, gathering=arena))
    return None


async def _post_podium(responder: Responder, table: Table) -> bool:
    """Post it once: a post that may have arrived is not repeated. Return False to be retried."""
    run, arena = responder.publisher.run, table.arena
    if not await run(partial(arenas.claim_podium, arena=arena)):
        return True
    delivery, _ = await responder.boards.courier.try_post(arena, _draw(table))
    if delivery in {"held back", "unreachable"}:
        await run(partial(arenas.give_back_podium, arena=arena))
    return delivery != "held back"
