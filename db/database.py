"""The interface that the SQLite and PostgreSQL engines both implement, and its errors."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from functools import lru_cache
from typing import Any, Concatenate, ParamSpec, TypeVar

Row = Sequence[Any]
Clock = Callable[[], float]
Progress = Callable[[int, int], object]  # called with (done, total) during a long job
P = ParamSpec("P")
T = TypeVar("T")
Work = Callable[Concatenate["Transaction", P], Coroutine[Any, Any, T]]

TIMEOUT_SECONDS = 8.0  # how long a transaction waits for a busy database
_SIGN_BIT = 1 << 63


class DatabaseError(Exception):
    """The database cannot be used. The message says why, and never holds stored data or a password."""


class Unavailable(DatabaseError):
    """The database is locked, full or out of reach. The transaction took effect whole or not at all."""


class Unreadable(Unavailable):
    """The database is damaged or from a newer release. Waiting will not help."""


class InUse(DatabaseError):
    """A running bot is using the database, and the job needs it to itself."""


def signed(args: Iterable[Any]) -> list[Any]:
    """Fit integers into BIGINT. Discord's IDs are unsigned, so those from 2**63 up are stored as negative numbers."""
    return [(arg - 2 * _SIGN_BIT if arg >= _SIGN_BIT else int(arg)) if isinstance(arg, int) else arg for arg in args]


def unsigned(stored: int) -> int:
    return stored % (2 * _SIGN_BIT)


class Transaction(ABC):
    """Runs SQL, whose arguments are written $1, $2 and so on. `now` is the time at which the transaction began."""

    def __init__(self, now: float) -> None:
        self.now = now

    @abstractmethod
    async def rows(self, sql: str, *args: Any) -> Sequence[Row]: ...

    @abstractmethod
    async def run(self, sql: str, *args: Any) -> int:
        """Run a statement at once, and return the number of rows that it changed."""

    async def lock(self, key: int) -> None:  # noqa: B027 (on SQLite a writer has the whole database already)
        """Lock an ID until the transaction ends. Lock tables before rounds, and rounds before players."""

    async def write(self, sql: str, *args: Any, or_else: Exception | None = None) -> None:
        """Run a statement, perhaps later with others. If it changes no row, `or_else` is raised before the commit."""
        if not await self.run(sql, *args) and or_else:
            raise or_else

    async def row(self, sql: str, *args: Any) -> Row | None:
        found = await self.rows(sql, *args)
        return found[0] if found else None

    async def value(self, sql: str, *args: Any) -> Any:
        found = await self.rows(sql, *args)
        return found[0][0] if found else None

    async def put(self, table: str, key: Mapping[str, Any], values: Mapping[str, Any]) -> None:
        """Insert a row, or replace the values of the one with this key. Names come from code, never from input."""
        await self.write(_upsert(table, tuple(key), tuple(values)), *key.values(), *values.values())


@lru_cache(maxsize=64)
def _upsert(table: str, key: tuple[str, ...], values: tuple[str, ...]) -> str:
    slots = ", ".join(f"${number + 1}" for number in range(len(key + values)))
    updates = ", ".join(f"{name} = excluded.{name}" for name in values)
    return (
        f"INSERT INTO {table} ({', '.join(key + values)}) VALUES ({slots}) "
        f"ON CONFLICT ({', '.join(key)}) DO UPDATE SET {updates}"
    )


class Session(Transaction):
    """A long transaction on a connection of its own, for migrations, audits and copies."""

    @abstractmethod
    async def define(self, statement: str) -> None:
        """Run a statement that changes the schema, written in SQLite's dialect."""

    @abstractmethod
    async def columns(self, table: str) -> list[str]:
        """Return a table's column names, or [] if there is no such table."""

    async def has_table(self, table: str) -> bool:
        return bool(await self.columns(table))

    @abstractmethod
    def pages(self, sql: str, size: int) -> AsyncIterator[Sequence[Row]]: ...

    @abstractmethod
    async def insert_all(self, table: str, columns: Sequence[str], rows: Sequence[Row]) -> None: ...

    @abstractmethod
    async def last_round_id(self) -> int:
        """Return the highest round ID ever given out, whether or not that round is still stored."""

    @abstractmethod
    async def set_last_round_id(self, last: int) -> None: ...


class Database(ABC):
    """Runs `work(tx, ...)` in a transaction. `work` may await only `tx`, and may be run again after a conflict."""

    @abstractmethod
    async def write(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run the work, commit it, and return its result. If the work raises, none of it is kept."""

    @abstractmethod
    async def read(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run the work on one snapshot, and return its result."""

    @abstractmethod
    def session(self, *, write: bool = False) -> AbstractAsyncContextManager[Session]: ...

    async def scrub(self) -> None:  # noqa: B027 (PostgreSQL leaves this to its own vacuum)
        """Clear deleted rows out of the write-ahead log, if that can be done at once."""

    async def compact(self) -> None:  # noqa: B027 (PostgreSQL leaves this to its own vacuum)
        """Rewrite the database's file, so that nothing is left of deleted rows. Other writes wait for it."""

    async def require_writable(self) -> None:
        """Commit a write that changes nothing in the end, and raise a DatabaseError if that fails."""
        await self.write(_write_and_undo)

    @abstractmethod
    async def close(self) -> None: ...


async def _write_and_undo(tx: Transaction) -> None:
    await tx.run("INSERT INTO migrations (version) VALUES (0)")
    await tx.run("DELETE FROM migrations WHERE version = 0")
