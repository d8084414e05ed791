"""Makes the data files in `bot/puzzles/`."""
