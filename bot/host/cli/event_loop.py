"""Runs a command's coroutine, so that a signal stops it tidily."""

import asyncio
import signal
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

import click

T = TypeVar("T")
NewLoop = Callable[[], asyncio.AbstractEventLoop]

_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def run_job(job: Coroutine[Any, Any, T], new_loop: NewLoop | None = None) -> T:
    """Run a coroutine. SIGTERM and a closed terminal cancel it as Ctrl+C does, so it removes its temporary files."""
    caught = [number for number in _STOP_SIGNALS if signal.getsignal(number) == signal.SIG_DFL]

    async def cancellable() -> T:
        task, loop = asyncio.current_task(), asyncio.get_running_loop()
        assert task is not None
        for number in caught:
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(task.cancel))
        return await job

    try:
        # PostgreSQL's driver cannot use Windows' default loop.
        with asyncio.Runner(loop_factory=new_loop or asyncio.SelectorEventLoop) as runner:
            return runner.run(cancellable())
    except asyncio.CancelledError:
        raise click.Abort from None
    finally:
        for number in caught:
            signal.signal(number, signal.SIG_DFL)
