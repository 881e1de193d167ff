"""The SQLite engine. Writes that arrive together share one trip to its thread and one commit."""

import asyncio
import sqlite3
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

from db.database import (
    TIMEOUT_SECONDS,
    Clock,
    Database,
    DatabaseError,
    P,
    Row,
    Session,
    T,
    Transaction,
    Unavailable,
    Unreadable,
    Work,
    signed,
)
from db.engines import sqlite_files
from db.engines.sqlite_thread import on_thread, run_to_end

_MAX_BATCH = 100
_LOCK_POLL_SECONDS = 0.25
# secure_delete overwrites a deleted row at once. Stray copies of it go when the file is compacted.
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON", "temp_store=MEMORY")


class _Busy(Unavailable):
    """Another connection holds the lock, so another try may succeed."""


_ERRORS = {
    sqlite3.SQLITE_BUSY: _Busy,
    sqlite3.SQLITE_CANTOPEN: Unavailable,
    sqlite3.SQLITE_CORRUPT: Unreadable,
    sqlite3.SQLITE_FULL: Unavailable,
    sqlite3.SQLITE_IOERR: Unavailable,
    sqlite3.SQLITE_NOTADB: Unreadable,
    sqlite3.SQLITE_READONLY: Unavailable,
}


def _translated(error: Exception) -> Exception:
    """Turn a SQLite error that is no bug of the bot's, such as a full disk, into Unavailable or a subclass."""
    if not (kind := _ERRORS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)):
        return error
    translated = kind(str(error))
    translated.__cause__ = error
    return translated


@contextmanager
def _translate_errors() -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise _translated(error)  # noqa: B904 (it has its cause)


async def _call(connection: aiosqlite.Connection, function: Callable[..., T], *args: Any) -> T:
    with _translate_errors():
        return await on_thread(connection, function, *args)


async def _connect(path: Path, busy_seconds: float, read_only: bool) -> aiosqlite.Connection:
    def open_file() -> sqlite3.Connection:
        options = sqlite_files.read_only_options(path) if read_only else "mode=rw"
        connection = sqlite3.connect(
            f"{path.as_uri()}?{options}",
            uri=True,
            timeout=busy_seconds,
            isolation_level=None,
            check_same_thread=False,
        )
        for pragma in ("query_only=ON",) if read_only else _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        return connection

    deadline = time.monotonic() + TIMEOUT_SECONDS
    while True:
        try:
            # Opened before aiosqlite has it, since aiosqlite leaves a stray thread behind when opening fails.
            with _translate_errors():
                raw = await asyncio.to_thread(open_file)
            break
        except _Busy:  # two processes that switch a new file to WAL together do not wait for each other
            if time.monotonic() > deadline:
                raise
            await asyncio.sleep(_LOCK_POLL_SECONDS)
    return await aiosqlite.Connection(lambda: raw, iter_chunk_size=64)


def _checkpoint(connection: sqlite3.Connection) -> None:
    """Move the write-ahead log into the database and empty it."""
    [(blocked, _, _)] = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    if blocked:
        raise _Busy("another connection is still reading it")


def _vacuum(connection: sqlite3.Connection) -> None:
    _checkpoint(connection)  # if a long reader is in the way, find out before the work
    connection.execute("PRAGMA temp_store=FILE")  # VACUUM builds a whole copy there
    try:
        connection.execute("VACUUM")
    finally:
        connection.execute("PRAGMA temp_store=MEMORY")
        _checkpoint(connection)


@lru_cache(512)
def _in_dialect(sql: str) -> str:
    return sql.replace("$", "?")


class SQLiteTransaction(Transaction):
    """A transaction that runs on the connection's own thread, so its coroutines never suspend."""

    def __init__(self, connection: sqlite3.Connection, now: float) -> None:
        super().__init__(now)
        self._cursor = connection.cursor()

    def _execute(self, sql: str, args: Sequence[Any]) -> sqlite3.Cursor:
        try:
            return self._cursor.execute(_in_dialect(sql), args)
        except OverflowError:  # an ID of 2**63 or more, which is too rare to look for first
            return self._cursor.execute(_in_dialect(sql), signed(args))

    async def rows(self, sql: str, *args: Any) -> Sequence[Row]:
        return self._execute(sql, args).fetchall()

    async def run(self, sql: str, *args: Any) -> int:
        return self._execute(sql, args).rowcount

    async def write(self, sql: str, *args: Any, or_else: Exception | None = None) -> None:
        if not self._execute(sql, args).rowcount and or_else:
            raise or_else


class SQLiteSession(Session):
    def __init__(self, connection: aiosqlite.Connection, now: float) -> None:
        super().__init__(now)
        self._connection = connection

    async def rows(self, sql: str, *args: Any) -> Sequence[Row]:
        return list(await self._connection.execute_fetchall(sql.replace("$", "?"), signed(args)))

    async def run(self, sql: str, *args: Any) -> int:
        async with self._connection.execute(sql.replace("$", "?"), signed(args)) as cursor:
            return cursor.rowcount

    async def define(self, statement: str) -> None:
        try:
            with _translate_errors():
                await self.run(statement)
        except sqlite3.OperationalError as error:  # such as another program's table of the same name
            raise DatabaseError(str(error)) from None

    async def columns(self, table: str) -> list[str]:
        return [row[0] for row in await self.rows("SELECT name FROM pragma_table_info($1)", table)]

    async def pages(self, sql: str, size: int) -> AsyncIterator[Sequence[Row]]:
        cursor = await self._connection.execute(sql)
        while page := list(await cursor.fetchmany(size)):
            yield page

    async def insert_all(self, table: str, columns: Sequence[str], rows: Sequence[Row]) -> None:
        sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        await self._connection.executemany(sql, rows)

    async def last_round_id(self) -> int:
        counted = "SELECT seq FROM sqlite_sequence WHERE name = 'rounds'"  # 0 in some backups of PostgreSQL
        return int(await self.value(f"SELECT MAX(seq) FROM ({counted} UNION SELECT MAX(id) FROM rounds)") or 0)

    async def set_last_round_id(self, last: int) -> None:
        await self.run("DELETE FROM sqlite_sequence WHERE name = 'rounds'")
        await self.run("INSERT INTO sqlite_sequence (name, seq) VALUES ('rounds', $1)", last)


class _Job(NamedTuple):
    work: Work[[], Any]
    done: asyncio.Future[Any]
    deadline: float  # until which it waits for a locked database


class SQLite(Database):
    def __init__(
        self, path: Path, clock: Clock, writer: aiosqlite.Connection, reader: aiosqlite.Connection, read_only: bool
    ) -> None:
        self._path = path
        self._read_only = read_only
        self._clock = clock
        self._writer = writer
        self._reader = reader  # under WAL it answers even while a writer holds the file
        self._waiting: deque[_Job] = deque()
        self._flusher: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path, clock: Clock, *, read_only: bool = False) -> "SQLite":
        writer = await _connect(path, _LOCK_POLL_SECONDS, read_only)
        try:
            return cls(path, clock, writer, await _connect(path, TIMEOUT_SECONDS, read_only), read_only)
        except BaseException:
            await writer.close()
            raise

    async def write(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(lambda tx: work(tx, *args, **kwargs), done, time.monotonic() + TIMEOUT_SECONDS))
        if self._flusher is None or self._flusher.done():
            self._flusher = asyncio.create_task(self._flush())
        return await done

    async def _flush(self) -> None:
        """Commit the waiting jobs in batches, and tell each its outcome only after its commit."""
        while self._waiting:
            taken = [self._waiting.popleft() for _ in range(min(len(self._waiting), _MAX_BATCH))]
            batch = [job for job in taken if not job.done.cancelled()]
            try:
                outcomes = await _call(self._writer, self._commit_together, batch)
            except Exception as error:
                again = [job for job in batch if isinstance(error, _Busy) and time.monotonic() < job.deadline]
                self._waiting.extendleft(reversed(again))
                outcomes = [(job, partial(job.done.set_exception, error)) for job in batch if job not in again]
            for job, report in outcomes:
                if not job.done.cancelled():
                    report()

    def _commit_together(self, connection: sqlite3.Connection, batch: list[_Job]) -> list[tuple[_Job, partial[None]]]:
        """Run each job in a savepoint, and commit them all. Return each with the call that reports its outcome."""
        connection.execute("BEGIN IMMEDIATE")
        try:
            tx, outcomes = SQLiteTransaction(connection, self._clock()), []
            for job in batch:
                connection.execute("SAVEPOINT job")
                try:
                    outcomes.append((job, partial(job.done.set_result, run_to_end(job.work(tx)))))
                except Exception as error:
                    if not connection.in_transaction:  # a full disk takes the whole transaction with it
                        raise
                    connection.execute("ROLLBACK TO job")
                    outcomes.append((job, partial(job.done.set_exception, _translated(error))))
                connection.execute("RELEASE job")
            connection.execute("COMMIT")
        finally:
            connection.rollback()
        return outcomes

    async def read(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        def snapshot(connection: sqlite3.Connection) -> T:
            connection.execute("BEGIN")
            try:
                return run_to_end(work(SQLiteTransaction(connection, self._clock()), *args, **kwargs))
            finally:
                connection.rollback()

        return await _call(self._reader, snapshot)

    @asynccontextmanager
    async def session(self, *, write: bool = False) -> AsyncIterator[Session]:
        connection = await _connect(self._path, TIMEOUT_SECONDS, self._read_only)
        try:
            with _translate_errors():
                await connection.execute("PRAGMA temp_store=FILE")  # an audit sorts more than memory should hold
                await connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield SQLiteSession(connection, self._clock())
                await connection.commit()
        finally:
            await connection.close()

    async def scrub(self) -> None:
        with suppress(Unavailable):
            await _call(self._writer, _checkpoint)

    async def compact(self) -> None:
        await _call(self._writer, _vacuum)

    async def require_writable(self) -> None:
        # An open file goes on taking writes after it is deleted or made read-only, but the next start would fail.
        if not self._path.exists():
            raise DatabaseError(f"{self._path} has been moved or deleted")
        sqlite_files.require_writable(self._path)
        await super().require_writable()

    async def close(self) -> None:
        if self._flusher is not None:
            await asyncio.wait([self._flusher])
        await self._reader.close()
        await self._writer.close()
