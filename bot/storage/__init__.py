"""The database, which is the only record of a game."""

from sqlalchemy import Connection, Engine

__all__ = ["Connection", "Engine"]
