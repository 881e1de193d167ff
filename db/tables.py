"""Shared tables and the bets being made at them. A table has no row once it is shown as closed."""

from dataclasses import dataclass, field, fields
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from blackjack.rules import Rules
from db import tombstones
from db.columns import dump_rules, load_rules
from db.database import Readers, Row, Transaction, load_row, unsigned

PERSONAL = {"table_bets": "table_id, amount, placed, last_bet, since, timeouts, sits_out, promised"}


class TablePhase(Enum):
    IDLE = auto()
    BETTING = auto()
    PLAYING = auto()
    CLOSED = auto()


class News(StrEnum):
    """What the table has to tell its players, until the next deal."""

    NONE = ""
    IDLED = "idled"
    CLOSED = "closed"
    CLOSED_WITH_BETS = "closed-bets"
    CHANGED = "changed"
    CHANGED_WITH_BETS = "changed-bets"
    REMOVED_WITH_BET = "removed-bet"


@dataclass(slots=True, kw_only=True)
class Table:
    id: int
    guild_id: int
    channel_id: int
    opener_id: int | None
    rules: Rules
    seats: int
    turn_seconds: int
    next_seed: bytes = field(repr=False)
    deadline: float
    message_id: int | None = None
    round_id: int | None = None
    playing: bool = False
    cycle: int = 0
    version: int = 0
    unseen: int = 0
    closing: bool = False
    news: News = News.NONE
    reprieved: bool = False
    opened_at: float = 0.0
    first_bet_at: float | None = None
    language: str = ""
    behind: bool = False

    @property
    def phase(self) -> TablePhase:
        if self.playing:
            return TablePhase.PLAYING
        if self.closing:
            return TablePhase.CLOSED
        return TablePhase.IDLE if self.first_bet_at is None else TablePhase.BETTING

    @property
    def removals(self) -> tombstones.Scope:
        return tombstones.Scope(tombstones.TombstoneKind.REMOVED, self.id)

    @property
    def managers_removals(self) -> tombstones.Scope:
        """Those of the removals that only a manager can undo."""
        return tombstones.Scope(tombstones.TombstoneKind.REMOVED_BY_MANAGER, self.id)


class Deadline(NamedTuple):
    table_id: int
    guild_id: int
    at: float


class Bet(NamedTuple):
    """A player's bet on the next round, and their claim to a seat in it."""

    player_id: int
    amount: int = 0
    placed: int = 0
    last_bet: int = 0
    since: int = 0
    timeouts: int = 0
    sits_out: int = 0
    promised: int = 0


_COLUMNS = [column.name for column in fields(Table)]
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM shared_tables"
_SELECT_BETS = f"SELECT {', '.join(Bet._fields)} FROM table_bets WHERE table_id = $1"
_READERS: Readers = {
    **dict.fromkeys(("guild_id", "channel_id", "opener_id", "message_id"), unsigned),
    **dict.fromkeys(("playing", "closing", "reprieved", "behind"), bool),
    "rules": load_rules,
    "news": News,
}


def _table(row: Row | None) -> Table | None:
    return Table(**load_row(_COLUMNS, row, _READERS)) if row else None


async def find(tx: Transaction, table_id: int) -> Table | None:
    return _table(await tx.row(f"{_SELECT} WHERE id = $1", table_id))


async def lock(tx: Transaction, table_id: int) -> Table | None:
    await tx.lock(table_id)
    return await find(tx, table_id)


async def in_channel(tx: Transaction, channel_id: int) -> Table | None:
    return _table(await tx.row(f"{_SELECT} WHERE channel_id = $1", channel_id))


async def every(tx: Transaction) -> list[Table]:
    return [Table(**load_row(_COLUMNS, row, _READERS)) for row in await tx.rows(_SELECT)]


async def in_server(tx: Transaction, guild_id: int) -> list[int]:
    return [table_id for (table_id,) in await tx.rows("SELECT id FROM shared_tables WHERE guild_id = $1", guild_id)]


async def mark_behind(tx: Transaction, guild_id: int) -> None:
    """So that a restart draws the server's tables again."""
    await tx.write("UPDATE shared_tables SET behind = 1 WHERE guild_id = $1", guild_id)


async def deadlines(tx: Transaction, by: float) -> list[Deadline]:
    """Those of tables in play first."""
    sql = "SELECT id, guild_id, deadline FROM shared_tables WHERE deadline <= $1 ORDER BY playing DESC, deadline"
    return [Deadline(table_id, unsigned(guild_id), at) for table_id, guild_id, at in await tx.rows(sql, by)]


async def lapsed_sit_outs(tx: Transaction, seconds: float, by: float) -> list[Deadline]:
    """The tables at which someone sits out, and which by then have waited so many seconds for a first bet."""
    sql = (
        "SELECT DISTINCT t.id, t.guild_id, t.opened_at FROM table_bets b JOIN shared_tables t ON t.id = b.table_id "
        "WHERE b.sits_out > 0 AND b.sits_out = t.cycle AND t.playing = 0 AND t.closing = 0 "
        "AND t.first_bet_at IS NULL AND t.opened_at <= $1"
    )
    return [Deadline(each, unsigned(guild_id), at + seconds) for each, guild_id, at in await tx.rows(sql, by - seconds)]


async def save(tx: Transaction, table: Table, *, shown: bool = False) -> None:
    """`shown` if its message is known to be up to date."""
    table.version += 1
    table.behind = not shown
    values = {name: getattr(table, name) for name in _COLUMNS[1:]} | {"rules": dump_rules(table.rules)}
    await tx.put("shared_tables", {"id": table.id}, values)


async def delete(tx: Transaction, table: Table) -> None:
    await tx.run("DELETE FROM table_bets WHERE table_id = $1", table.id)
    await tx.run("DELETE FROM shared_tables WHERE id = $1", table.id)
    for scope in (table.removals, table.managers_removals):
        await tombstones.drop(tx, scope)


async def bets(tx: Transaction, table: Table) -> list[Bet]:
    """Of all who have a part in the next round. The placed ones come last, in seat order."""
    concerned = "amount > 0 OR since > 0 OR timeouts > 0 OR $2 IN (NULLIF(sits_out, 0), NULLIF(promised, 0))"
    rows = await tx.rows(f"{_SELECT_BETS} AND ({concerned}) ORDER BY placed, player_id", table.id, table.cycle)
    return [Bet(unsigned(player_id), *rest) for player_id, *rest in rows]


async def bet_of(tx: Transaction, table_id: int, player_id: int) -> Bet:
    row = await tx.row(f"{_SELECT_BETS} AND player_id = $2", table_id, player_id)
    return Bet(player_id, *row[1:]) if row else Bet(player_id)


async def save_bet(tx: Transaction, table_id: int, bet: Bet) -> None:
    values = bet._asdict()
    await tx.put("table_bets", {"table_id": table_id, "player_id": values.pop("player_id")}, values)
