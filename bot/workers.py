"""Threads for solving and drawing, which keep both off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")


class Locks:
    """A lock for each key. A lock is kept only while it is held or awaited."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: int) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


class Worker:
    """One thread. Each player can have one job in its queue, so nobody can delay the others by more than one job."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=name)
        self._turns = Locks()

    async def run(self, player_id: int, job: Callable[..., T], *args: object) -> T:
        async with self._turns[player_id]:
            return await self.start(job, *args)

    def start(self, job: Callable[..., T], *args: object) -> "asyncio.Future[T]":
        """Queue a job that waits for no player's turn. The caller keeps the queue short."""
        return asyncio.get_running_loop().run_in_executor(self._thread, job, *args)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)


class Workers:
    def __init__(self) -> None:
        self.quick = Worker("quick")  # hints, reviews, drills and graphs
        self.slow = Worker("slow")  # charts and the daily ten
        self.counting = Worker("counting")  # indices, and the edge of a dealt shoe
        self.simulating = Worker("simulating")  # millions of rounds, which take seconds
        self.grading = Worker("grading")
        self.pictures = Worker("pictures")  # of rounds

    def close(self) -> None:
        for worker in (self.quick, self.slow, self.counting, self.simulating, self.grading, self.pictures):
            worker.close()
