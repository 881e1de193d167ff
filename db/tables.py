"""Shared tables and the bets at them. A table's row is deleted once its message shows that it has closed."""

from dataclasses import dataclass, field, fields
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from blackjack.rules import Rules
from db import tombstones
from db.columns import dump_rules, load_row
from db.database import Transaction, unsigned

PERSONAL = {"table_bets": "table_id, amount, placed, last_bet, since, timeouts, sits_out, promised"}


class TablePhase(Enum):
    IDLE = auto()  # no bet is placed yet
    BETTING = auto()
    PLAYING = auto()  # even if the table closes after this round
    CLOSED = auto()


class TableNotice(StrEnum):
    """A line that the table's message shows until the next deal."""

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
    round_id: int | None = None  # the round in play, or else the last one
    playing: bool = False
    next_round: int = 0  # this table's rounds are numbered from 0
    version: int = 0  # goes up with each save
    awaited_version: int = 0  # the version that must be on screen before the clock starts, or 0
    closing: bool = False
    notice: TableNotice = TableNotice.NONE
    idle_time_extended: bool = False  # choosing chips puts off an idle table's closing, once in each round
    opened_at: float = 0.0  # when betting last opened
    first_bet_at: float | None = None
    language: str = ""
    message_outdated: bool = False

    @property
    def clock_waiting_for_screen(self) -> bool:
        return self.awaited_version > 0

    @property
    def phase(self) -> TablePhase:
        if self.playing:
            return TablePhase.PLAYING
        if self.closing:
            return TablePhase.CLOSED
        return TablePhase.IDLE if self.first_bet_at is None else TablePhase.BETTING

    @property
    def removals(self) -> tombstones.Scope:
        """Return the scope of the tombstones of players who were removed from this table."""
        return tombstones.Scope(tombstones.TombstoneKind.REMOVED, self.id)

    @property
    def managers_removals(self) -> tombstones.Scope:
        """Return the scope of the removals that only a manager can undo."""
        return tombstones.Scope(tombstones.TombstoneKind.REMOVED_BY_MANAGER, self.id)


class Deadline(NamedTuple):
    table_id: int
    guild_id: int
    at: float


class Bet(NamedTuple):
    """A player's bet on the next round, and their claim to a seat in it."""

    player_id: int
    amount: int = 0
    placed_version: int = 0  # the table's version when the bet was placed, which orders the seats
    last_bet: int = 0
    seated_since: int = 0  # the `placed_version` of their first bet in an unbroken run of rounds
    timeouts: int = 0  # in a row
    sit_out_round: int = 0
    reserved_round: int = 0  # the round in which a seat is reserved for them

    @property
    def is_placed(self) -> bool:
        return self.placed_version > 0


_RENAMED = {
    "next_round": "cycle",
    "awaited_version": "unseen",
    "notice": "news",
    "idle_time_extended": "reprieved",
    "message_outdated": "behind",
}
_COLUMNS = {each.name: _RENAMED.get(each.name, each.name) for each in fields(Table)}  # by field
_BET_COLUMNS = ("amount", "placed", "last_bet", "since", "timeouts", "sits_out", "promised")  # in the order of Bet
_SELECT_BETS = f"SELECT player_id, {', '.join(_BET_COLUMNS)} FROM table_bets WHERE table_id = $1"


async def every(tx: Transaction, where: str = "", *args: int) -> list[Table]:
    rows = await tx.rows(f"SELECT {', '.join(_COLUMNS.values())} FROM shared_tables {where}", *args)
    return [Table(**load_row(Table, list(_COLUMNS), row)) for row in rows]


async def find(tx: Transaction, table_id: int) -> Table | None:
    return next(iter(await every(tx, "WHERE id = $1", table_id)), None)


async def lock(tx: Transaction, table_id: int) -> Table | None:
    await tx.lock(table_id)
    return await find(tx, table_id)


async def in_channel(tx: Transaction, channel_id: int) -> Table | None:
    return next(iter(await every(tx, "WHERE channel_id = $1", channel_id)), None)


async def in_server(tx: Transaction, guild_id: int) -> list[int]:
    return [table_id for (table_id,) in await tx.rows("SELECT id FROM shared_tables WHERE guild_id = $1", guild_id)]


async def mark_outdated(tx: Transaction, guild_id: int) -> None:
    """Mark the messages of a server's tables as outdated, so that a restart draws them again."""
    await tx.write("UPDATE shared_tables SET behind = 1 WHERE guild_id = $1", guild_id)


async def deadlines(tx: Transaction, by: float) -> list[Deadline]:
    """Return the deadlines that have passed by then, those of tables in play first."""
    sql = "SELECT id, guild_id, deadline FROM shared_tables WHERE deadline <= $1 ORDER BY playing DESC, deadline"
    return [Deadline(table_id, unsigned(guild_id), at) for table_id, guild_id, at in await tx.rows(sql, by)]


async def sit_out_deadlines(tx: Transaction, by: float, seconds: float) -> list[Deadline]:
    """Return the tables where someone sits out, and which by then have waited so many seconds for a first bet."""
    sql = (
        "SELECT DISTINCT t.id, t.guild_id, t.opened_at FROM table_bets b JOIN shared_tables t ON t.id = b.table_id "
        "WHERE b.sits_out > 0 AND b.sits_out = t.cycle AND t.playing = 0 AND t.closing = 0 "
        "AND t.first_bet_at IS NULL AND t.opened_at <= $1"
    )
    return [Deadline(each, unsigned(guild_id), at + seconds) for each, guild_id, at in await tx.rows(sql, by - seconds)]


async def save(tx: Transaction, table: Table, *, shown: bool = False) -> None:
    """Save a table as a new version. Say `shown` if its message is known to be up to date."""
    table.version += 1
    table.message_outdated = not shown
    values = {column: getattr(table, name) for name, column in _COLUMNS.items()} | {"rules": dump_rules(table.rules)}
    await tx.put("shared_tables", {"id": values.pop("id")}, values)


async def delete(tx: Transaction, table: Table) -> None:
    await tx.run("DELETE FROM table_bets WHERE table_id = $1", table.id)
    await tx.run("DELETE FROM shared_tables WHERE id = $1", table.id)
    for scope in (table.removals, table.managers_removals):
        await tombstones.drop(tx, scope)


async def bets(tx: Transaction, table: Table) -> list[Bet]:
    """Return the bets of all who have a part in the next round. The placed ones come last, in seat order."""
    concerned = "amount > 0 OR since > 0 OR timeouts > 0 OR $2 IN (NULLIF(sits_out, 0), NULLIF(promised, 0))"
    rows = await tx.rows(f"{_SELECT_BETS} AND ({concerned}) ORDER BY placed, player_id", table.id, table.next_round)
    return [Bet(unsigned(player_id), *rest) for player_id, *rest in rows]


async def bet_of(tx: Transaction, table_id: int, player_id: int) -> Bet:
    row = await tx.row(f"{_SELECT_BETS} AND player_id = $2", table_id, player_id)
    return Bet(player_id, *row[1:]) if row else Bet(player_id)


async def save_bet(tx: Transaction, table_id: int, bet: Bet) -> None:
    values = dict(zip(_BET_COLUMNS, bet[1:], strict=True))
    await tx.put("table_bets", {"table_id": table_id, "player_id": bet.player_id}, values)
