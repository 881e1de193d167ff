"""Spaces out the requests that count against Discord's global rate limit, discord.py's own retries included."""

import asyncio
import time
from collections import deque
from math import ceil

REQUESTS_A_SECOND = 40  # for the whole bot. Discord allows 50, and requests bunch up on the way
_CATCH_UP_SECONDS = 0.1  # a busy event loop wakes late, and that much of the loss is made good


class Pace:
    def __init__(self, share: float = 1) -> None:
        """`share` is this process's part of the whole bot's limit."""
        self.rate = REQUESTS_A_SECOND * share
        self._line = asyncio.Lock()
        self._next_slot = 0.0
        self._passed = deque[float](maxlen=ceil(self.rate))

    async def wait_for_slot(self) -> None:
        """Wait until one more request may be sent."""
        async with self._line:
            slot = self._next_slot
            if len(self._passed) == self._passed.maxlen:  # catching up must not crowd any one second
                slot = max(slot, self._passed[0] + len(self._passed) / self.rate)
            while (early := slot - time.monotonic()) > 0:  # noqa: ASYNC110  # uvloop's timers can fire early
                await asyncio.sleep(early)
            now = time.monotonic()
            self._passed.append(now)
            self._next_slot = max(self._next_slot, now - _CATCH_UP_SECONDS) + 1 / self.rate

    async def wait_until_clear(self) -> None:
        """Wait until every request that is waiting now has been let through."""
        async with self._line:
            pass
