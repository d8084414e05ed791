"""Puzzles, and attempts at them. All that must be known was worked out by `puzzle_maker`."""
