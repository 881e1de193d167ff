"""Work that no interaction waits for."""

import asyncio
import logging
from asyncio import sleep as sleep
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from db.database import Unavailable

log = logging.getLogger(__name__)


class Tasks(set["asyncio.Task[None]"]):
    """A set of running tasks. It keeps each from being garbage-collected, and logs its failure."""

    def start(self, job: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
        task = asyncio.create_task(job)
        self.add(task)
        task.add_done_callback(self._ended)
        return task

    def cancel(self) -> None:
        for task in self:
            task.cancel()

    def _ended(self, task: "asyncio.Task[None]") -> None:
        self.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed", exc_info=error)


async def repeat(name: str, seconds: float, job: Callable[[], Awaitable[object]]) -> None:
    """Run a job for ever, with a pause after each run, and log its failures.

    discord.py's `tasks.loop` would not do: it keeps to the wall clock, so it freezes when that is set back.
    """
    while True:
        try:
            await job()
        except Unavailable as error:
            log.warning("%s is waiting for the database: %s", name, error)
        except Exception:  # one failure must not end the loop
            log.exception("%s failed", name)
        await sleep(seconds)
