"""What db/engines/sqlite_thread.py assumes of aiosqlite and of coroutines."""

import asyncio
import sqlite3
import threading
from contextvars import ContextVar

import aiosqlite
import pytest

from db.engines.sqlite_thread import on_thread, run_to_end


@pytest.fixture
async def connection():
    async with aiosqlite.connect(":memory:") as opened:
        yield opened


async def test_a_call_gets_the_raw_connection_on_its_own_thread_with_the_callers_context(connection):
    caller = ContextVar("caller")
    caller.set("ann")

    def look(raw, number):
        # sqlite3 refuses a connection on any thread but the one that opened it.
        return type(raw), raw.execute("SELECT ?", [number]).fetchone(), caller.get(), threading.current_thread()

    *seen, thread = await on_thread(connection, look, 7)
    assert seen == [sqlite3.Connection, (7,), "ann"]
    assert thread is not threading.current_thread()


async def test_calls_run_whole_and_in_order_even_after_a_failure_or_a_cancellation(connection):
    started, release, ran = threading.Event(), threading.Event(), []

    def slow(raw):
        started.set()
        release.wait(10)
        ran.append("slow")

    first = asyncio.create_task(on_thread(connection, slow))
    await asyncio.to_thread(started.wait)
    failing = asyncio.create_task(on_thread(connection, lambda raw: 1 / 0))
    last = asyncio.create_task(on_thread(connection, lambda raw: ran.append("last")))
    first.cancel()
    await asyncio.sleep(0.02)
    release.set()
    await last
    assert ran == ["slow", "last"]
    assert isinstance(failing.exception(), ZeroDivisionError)


def test_one_step_finishes_a_coroutine_that_never_suspends():
    async def statement(number):
        return 6 // number

    async def work(*numbers):
        return [await statement(number) for number in numbers]

    assert run_to_end(work(1, 2)) == [6, 3]
    with pytest.raises(ZeroDivisionError):
        run_to_end(work(0))


def test_a_coroutine_that_suspends_is_refused_and_unwound():
    unwound = []

    async def work():
        try:
            await asyncio.sleep(0)
        finally:
            unwound.append(True)

    coroutine = work()
    with pytest.raises(RuntimeError, match="awaited something other"):
        run_to_end(coroutine)
    assert unwound
