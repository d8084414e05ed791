"""What the lobby needs in order to offer somebody their choices."""

from typing import NamedTuple

from bot.sessions.request import Request
from bot.storage import Connection, mutes, opt_outs, servers
from bot.storage.servers import Server


class Visitor(NamedTuple):
    """Somebody at the lobby, and the settings that apply to them there."""

    user_id: int
    server: Server
    takes_challenges: bool
    takes_pings: bool
    is_alone: bool


def visit(db: Connection, request: Request) -> Visitor:
    """Describe the user."""
    return Visitor(
        request.user_id,
        servers.load(db, request.guild_id),
        not opt_outs.has(db, request.user_id),
        not mutes.has(db, request.user_id),
        request.is_alone,
    )
