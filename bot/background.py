"""Work that no interaction waits for."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from discord.ext import tasks

from db.database import Unavailable

log = logging.getLogger(__name__)


class Tasks(set["asyncio.Task[None]"]):
    """Holds each task until it ends, and logs its failure."""

    def start(self, job: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
        task = asyncio.create_task(job)
        self.add(task)
        task.add_done_callback(self._ended)
        return task

    def _ended(self, task: "asyncio.Task[None]") -> None:
        self.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed", exc_info=error)


async def _nothing() -> None:
    pass


def pause(seconds: float) -> Awaitable[None]:
    """A sleep that the simulated Discord knows for idleness.

    A lasting tasks.loop would not do: it keeps to the wall clock, so it freezes when that is stepped back.
    """
    return tasks.loop(seconds=seconds, count=1)(_nothing).start()


async def repeat(name: str, seconds: float, job: Callable[[], Awaitable[object]]) -> None:
    while True:
        try:
            await job()
        except Unavailable as error:
            log.warning("%s is waiting for the database: %s", name, error)
        except Exception:  # which must not end it
            log.exception("%s failed", name)
        await pause(seconds)
