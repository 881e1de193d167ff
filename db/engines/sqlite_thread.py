"""Runs a whole transaction in one trip to a SQLite connection's thread.

Transactions are coroutines, because on PostgreSQL each statement waits for the network. Through aiosqlite each
statement would be a trip to the thread and back, which costs more than the statement, and the file would stay locked
while the event loop did other work. So the coroutine itself goes to the thread. Its statements never suspend there,
so one step runs it to its end.

That leans on two private names of aiosqlite, `_execute` and `_conn`. tests/db/engines/test_sqlite_thread.py
checks what is assumed of them.
"""

import contextvars
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

import aiosqlite

from db.database import T


async def on_thread(connection: aiosqlite.Connection, function: Callable[..., T], *args: Any) -> T:
    """Run `function(raw connection, *args)` in its turn, with the caller's context variables."""
    run = partial(contextvars.copy_context().run, function, connection._conn, *args)
    result: T = await connection._execute(run)  # type: ignore[no-untyped-call]
    return result


def run_to_end(coroutine: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine that never suspends, with no event loop, and return its result."""
    try:
        coroutine.send(None)
    except StopIteration as done:
        result: T = done.value
        return result
    coroutine.close()
    raise RuntimeError("a transaction awaited something other than its own statements")
