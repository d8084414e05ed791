"""The database, which is the only record of a game."""

from sqlalchemy import Connection

__all__ = ["Connection"]
