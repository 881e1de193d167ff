"""How many interactions one player may send."""

import time
from collections.abc import Iterator
from itertools import count

from cachetools import TTLCache

WINDOW_SECONDS = 10
_PLAYERS_TRACKED = 20_000


class RateLimit:
    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._windows = TTLCache[int, Iterator[int]](_PLAYERS_TRACKED, WINDOW_SECONDS, lambda: time.monotonic())

    def admits(self, player_id: int) -> bool:
        """Count an interaction, and say whether it is within the player's limit. A limit of 0 admits everything."""
        return not self.limit or next(self._windows.setdefault(player_id, count(1))) <= self.limit
