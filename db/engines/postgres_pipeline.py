"""A connection that queues statements and sends them in one round trip, in libpq's pipeline mode.

It calls libpq through `psycopg.pq`. With psycopg's cursors, the whole bot takes almost half as much CPU again.
"""

import asyncio
from collections.abc import Sequence
from typing import Any

import psycopg
from psycopg import pq
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq.abc import PGresult

from db.database import Row, signed

_MAX_PREPARED = 300
_SUCCEEDED = (pq.ExecStatus.COMMAND_OK, pq.ExecStatus.TUPLES_OK)


class Pipeline:
    def __init__(self, connection: psycopg.AsyncConnection[Any], *, prepare: bool) -> None:
        self.connection = connection
        self.queued: list[tuple[str, Sequence[Any], Exception | None]] = []
        self._libpq = connection.pgconn
        self._values = Transformer(connection)
        self._max_prepared = _MAX_PREPARED if prepare else 0
        self._prepared: dict[str, bytes] = {}
        self._all_succeeded = True  # after a failure, the server may lack some of `_prepared`

    @property
    def reusable(self) -> bool:
        return self._all_succeeded and self._libpq.transaction_status == pq.TransactionStatus.IDLE

    def queue(self, sql: str, args: Sequence[Any] = (), or_else: Exception | None = None) -> None:
        """Add a statement to the next `send`, which raises `or_else` if it changes no row."""
        # As text with no type, so that the server takes each value's type from its column.
        self.queued.append((sql, self._values.dump_sequence(signed(args), [PyFormat.TEXT] * len(args)), or_else))

    async def send(self) -> PGresult:
        """Run the queued statements, of which there must be one, and return the result of the last."""
        queued, self.queued = self.queued, []
        guards: list[Exception | None] = []  # the `or_else` of each result to come
        all_succeeded, self._all_succeeded = self._all_succeeded, False
        self._libpq.enter_pipeline_mode()
        for sql, values, or_else in queued:
            if sql not in self._prepared and len(self._prepared) < self._max_prepared:
                self._prepared[sql] = b"s%d" % len(self._prepared)
                self._libpq.send_prepare(self._prepared[sql], sql.encode())
                guards.append(None)
            if name := self._prepared.get(sql):
                self._libpq.send_query_prepared(name, values, result_format=pq.Format.BINARY)
            else:
                self._libpq.send_query_params(sql.encode(), values, result_format=pq.Format.BINARY)
            guards.append(or_else)
        self._libpq.pipeline_sync()
        *results, _sync = await self._receive(len(guards) + 1)
        self._libpq.exit_pipeline_mode()
        self._all_succeeded = all_succeeded and results[-1].status in _SUCCEEDED  # a failure skips the rest
        for result, or_else in zip(results, guards, strict=True):
            if result.status == pq.ExecStatus.FATAL_ERROR:
                raise psycopg.errors.error_from_result(result)
            if or_else and not result.command_tuples:
                raise or_else
        return results[-1]

    def rows_of(self, result: PGresult) -> Sequence[Row]:
        self._values.set_pgresult(result)
        return self._values.load_rows(0, result.ntuples, tuple)

    async def aclose(self) -> None:
        await self.connection.close()

    async def _receive(self, count: int) -> list[PGresult]:
        results: list[PGresult] = []
        while len(results) < count:
            if (unsent := self._libpq.flush()) or self._libpq.is_busy():
                await _ready(self._libpq.socket, to_write=bool(unsent))
                self._libpq.consume_input()
            elif (result := self._libpq.get_result()) is not None:
                results.append(result)
            elif self.connection.closed:
                raise psycopg.OperationalError("the connection was lost")
        return results


async def _ready(socket: int, *, to_write: bool) -> None:
    """Wait until the socket can be read or, with `to_write`, written."""
    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(socket, ready.set)
    if to_write:
        loop.add_writer(socket, ready.set)
    try:
        await ready.wait()
    finally:
        loop.remove_reader(socket)
        if to_write:
            loop.remove_writer(socket)
