"""Joins a transaction's small writes into few statements, since PostgreSQL costs a round trip for each."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from db.database import signed

_ONE_ROW = re.compile(r"UPDATE (\w+) SET ([^(]+) WHERE ((?:[^(]+ AND )?id = \$1)")


@dataclass(slots=True)
class Write:
    sql: str
    runs: list[tuple[Any, ...]]  # the arguments of each
    or_else: Exception | None  # raised if it changes no row
    changed: int = 0  # how many rows, once it has been sent with one run


@lru_cache(maxsize=512)
def tables_in(sql: str) -> frozenset[str]:
    """Naming too many only costs a round trip. A join with a comma would be missed, so write JOIN."""
    return frozenset(re.findall(r"\b(?:FROM|JOIN|INTO|(?<!DO )UPDATE)\s+(\w+)", sql))


class Writes:
    """The parts of one statement cannot see each other, so writes that share a SQL table go in successive ones."""

    def __init__(self) -> None:
        self._groups: list[list[Write]] = []
        self._free_from: dict[str, int] = {}  # by SQL table, the first group in which it is not used

    def __bool__(self) -> bool:
        return bool(self._groups)

    def add(self, write: Write, *, counted: bool = False) -> None:
        """One whose count of rows matters stays a part of its own."""
        tables = tables_in(write.sql)
        at = max([self._free_from.get(table, 0) for table in tables])
        for earlier in self._groups[at - 1] if at and not (counted or write.or_else) else ():
            if _absorbs(earlier, write):
                return
        if at == len(self._groups):
            self._groups.append([])
        self._groups[at].append(write)
        self._free_from.update(dict.fromkeys(tables, at + 1))

    def bear_on(self, sql: str) -> bool:
        return bool(self._groups) and not tables_in(sql).isdisjoint(self._free_from)

    async def send(self, connection: Any) -> None:
        groups, self._groups, self._free_from = self._groups, [], {}
        for group in groups:
            single = [write for write in group if len(write.runs) == 1]
            if single:
                sql = _joined(tuple([(write.sql, len(write.runs[0])) for write in single]))
                changed = await connection.fetchrow(sql, *signed([arg for write in single for arg in write.runs[0]]))
                for write, count in zip(single, changed, strict=True):
                    write.changed = count
                    if write.or_else and not count:
                        raise write.or_else
            for write in group:
                if len(write.runs) > 1:
                    await connection.executemany(write.sql, [signed(args) for args in write.runs])


def _absorbs(earlier: Write, later: Write) -> bool:
    if earlier.sql == later.sql and not earlier.or_else:
        earlier.runs += later.runs
        return True
    (first, *repeats), (second,) = earlier.runs, later.runs
    if repeats or first[:1] != second[:1]:
        return False
    if sql := _as_one_update(earlier.sql, len(first), later.sql, or_else=bool(earlier.or_else)):
        earlier.sql, earlier.runs = sql, [first + second]
    return bool(sql)


@lru_cache(maxsize=512)
def _as_one_update(earlier: str, arguments: int, later: str, *, or_else: bool) -> str | None:
    """Of one row, if the later neither depends on the earlier nor could take effect without it."""
    first, second = _ONE_ROW.fullmatch(earlier), _ONE_ROW.fullmatch(later)
    if not (first and second and first[1] == second[1]):
        return None
    if " AND " in second[3] or (" AND " in first[3] and not or_else):
        return None
    if set(re.findall(r"(\w+) = ", first[2])) & set(re.findall(r"\w+", f"{second[2]} id")):
        return None
    changes, same_row = _renumbered(second[2], arguments), _renumbered(second[3], arguments)
    return f"UPDATE {first[1]} SET {first[2]}, {changes} WHERE {same_row} AND {first[3]}"


@lru_cache(maxsize=512)
def _joined(writes: tuple[tuple[str, int], ...]) -> str:
    """It gives one row: how many rows each of the writes changed."""
    parts, counts, offset = [], [], 0
    for number, (sql, arguments) in enumerate(writes):
        parts.append(f"w{number} AS ({_renumbered(sql, offset)} RETURNING 1)")
        counts.append(f"(SELECT COUNT(*) FROM w{number})")
        offset += arguments
    return f"WITH {', '.join(parts)} SELECT {', '.join(counts)}"


def _renumbered(sql: str, offset: int) -> str:
    return re.sub(r"\$(\d+)", lambda found: f"${int(found[1]) + offset}", sql)
