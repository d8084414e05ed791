"""Discord's rate limits, and a recording of the requests that it gets."""

import json
import os
import time
from collections import Counter
from math import ceil
from pathlib import Path

RECORDING = os.environ.get("RECORD_REQUESTS")  # A file to add a line of JSON to for each request.


def record(request, body):
    if RECORDING:
        line = {"method": request.method, "path": request.path, "query": dict(request.query)}
        with Path(RECORDING).open("a") as file:
            file.write(json.dumps(line | {"body": body}) + "\n")


class RateLimits:
    """Fifty requests a second as the bot, and five in five seconds to one channel or token."""

    def __init__(self):
        self.as_bot = Counter()  # By second.
        self._buckets = {}

    def count(self, line, *, is_as_bot):
        """Return a request's rate-limit headers, and how long it must wait if it is refused."""
        now = time.monotonic()
        if is_as_bot:
            self.as_bot[int(now)] += 1
            if self.as_bot[int(now)] > 50:
                return {"X-RateLimit-Global": "true"}, ceil(now) - now
        if line.endswith("callback") or "/applications" in line:
            return {}, 0
        name = line.partition("/messages/")[0]
        left, resets = self._buckets.get(name, (0, 0))
        if resets <= now:
            left, resets = 5, now + 5
        self._buckets[name] = (max(0, left - 1), resets)
        headers = {"Limit": 5, "Remaining": max(0, left - 1), "Reset-After": resets - now}
        return {f"X-RateLimit-{k}": str(v) for k, v in headers.items()}, 0 if left else resets - now
