"""What a server's admins do. `chat` has checked that they may."""

from typing import Any

from bot.game import VARIANTS
from bot.model import Game
from bot.sessions.clocks import settle
from bot.sessions.months import month_of
from bot.sessions.request import Outcome, Refused, Request
from bot.sessions.results import store
from bot.sessions.turns import end, touch
from bot.storage import Connection, games, gatherings, months, ratings, servers
from bot.storage.database import lock
from bot.storage.servers import Server


def settings(db: Connection, request: Request) -> Server:
    """Return the settings that apply here."""
    return servers.load(db, request.guild_id)


def shared_language(db: Connection, request: Request) -> str:
    """Return the language for a message that everyone here sees."""
    return settings(db, request).language or request.language


def change(db: Connection, request: Request, /, **changes: Any) -> Server:
    """Change some settings. Games under way keep their rules, and take on the new looks."""
    lock(db, request.scope_id)
    old = settings(db, request)
    new = old._replace(**changes)
    servers.save(db, new)
    if new.emojis != old.emojis:
        _restyle(db, new.id, emojis=new.emojis)
    if new.language != old.language:
        _restyle(db, new.id, language=new.language or request.language)
    return new


def revise(db: Connection, request: Request, /, **changes: Any) -> tuple[Server, Server]:
    """Change some settings, and return them all as they were and as they are."""
    return settings(db, request), change(db, request, **changes)


def reset(db: Connection, request: Request) -> Server:
    """Put every setting back to its default."""
    return change(db, request, **Server._field_defaults)


def drop_deleted(db: Connection, request: Request, ids: set[int]) -> Server:
    """Take channels or roles that no longer exist off the lists."""
    lock(db, request.scope_id)
    server = settings(db, request)
    return change(
        db,
        request,
        channel_ids=tuple(each for each in server.channel_ids if each not in ids),
        role_ids=tuple(each for each in server.role_ids if each not in ids),
    )


def drop_emojis(db: Connection, game: Game) -> None:
    """Go back to the usual marks, because Discord no longer takes this game's."""
    lock(db, game.scope_id)
    server = servers.load(db, game.guild_id)
    if server.emojis == game.emojis:
        servers.save(db, server._replace(emojis=""))
        _restyle(db, server.id, emojis="")


def stop_game(db: Connection, request: Request, player_id: int | None) -> Outcome:
    """End this channel's game, or one player's, without a result."""
    here = games.in_channel(db, request.channel_id, request.id)
    if stopped := [game for game in here if game.interaction_id == request.id]:
        return Outcome(stopped[0])  # Another worker has stopped it with this same command.
    live = [game for game in here if game.phase == "live" and player_id in {None, *game.players}]
    if len(live) != 1:
        raise Refused("which game" if live else "no game to stop")
    game = settle(db, request, live[0])
    return Outcome(game if game.ending else store(db, touch(end(game, "stopped"), request)))


def reset_leaderboard(
    db: Connection, request: Request, variant: str | None, user_id: int | None = None
) -> None:
    """Erase everybody's ratings and points or one player's, in one variant or all."""
    months.reset(db, request.scope_id, variant, user_id, month_of(request.now))
    ratings.reset(db, request.scope_id, [variant] if variant else list(VARIANTS), user_id)


def _restyle(db: Connection, guild_id: int, **looks: str) -> None:
    games.restyle(db, guild_id, **looks)
    gatherings.restyle(db, guild_id, **looks)
