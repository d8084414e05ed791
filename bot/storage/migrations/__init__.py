"""Alembic migrations, run at every start. A released one is never edited."""
