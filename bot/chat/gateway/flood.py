"""Turns away a user who acts far faster than anyone plays."""

from collections import Counter

WINDOW_SECONDS = 10
MOST_PER_WINDOW = 60


class FloodGate:
    """Counts in fixed windows, so it remembers only the users of the last few seconds."""

    def __init__(self) -> None:
        self._window = 0
        self._counts = Counter[int]()

    def excess(self, user_id: int, now: float) -> int:
        """Count one interaction, and return by how many the user is now over the limit."""
        if (window := int(now // WINDOW_SECONDS)) != self._window:
            self._window = window
            self._counts.clear()
        self._counts[user_id] += 1
        return max(0, self._counts[user_id] - MOST_PER_WINDOW)
