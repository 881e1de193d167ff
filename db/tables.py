"""Shared tables and the bets being made at them. A closed table has no row."""

from dataclasses import dataclass, field, fields
from typing import NamedTuple

from blackjack.rules import Rules
from db.columns import dump_rules, load_rules
from db.database import Row, Transaction, unsigned, unsigned_or_none


@dataclass(slots=True)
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


class Bet(NamedTuple):
    player_id: int
    amount: int = 0
    placed: int = 0
    last_bet: int = 0


_COLUMNS = [column.name for column in fields(Table)]
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM shared_tables"
_SELECT_BETS = "SELECT player_id, amount, placed, last_bet FROM table_bets WHERE table_id = $1"


def _table(row: Row | None) -> Table | None:
    if row is None:
        return None
    table_id, guild, channel, opener, rules, seats, turn, seed, deadline, message, round_id, playing, *counts = row
    return Table(
        table_id, unsigned(guild), unsigned(channel), unsigned_or_none(opener), load_rules(rules), seats, turn, seed,
        deadline, unsigned_or_none(message), round_id, bool(playing), *counts,
    )  # fmt: skip


async def find(tx: Transaction, table_id: int) -> Table | None:
    return _table(await tx.row(f"{_SELECT} WHERE id = $1", table_id))


async def claim(tx: Transaction, table_id: int) -> Table | None:
    await tx.lock(table_id)
    return await find(tx, table_id)


async def in_channel(tx: Transaction, channel_id: int) -> Table | None:
    return _table(await tx.row(f"{_SELECT} WHERE channel_id = $1", channel_id))


async def due(tx: Transaction, by: float) -> list[tuple[int, int]]:
    """Each as (table, server)."""
    rows = await tx.rows("SELECT id, guild_id FROM shared_tables WHERE deadline <= $1 ORDER BY deadline", by)
    return [(table_id, unsigned(guild_id)) for table_id, guild_id in rows]


async def save(tx: Transaction, table: Table) -> None:
    table.version += 1
    values = {name: getattr(table, name) for name in _COLUMNS[1:]} | {"rules": dump_rules(table.rules)}
    await tx.put("shared_tables", {"id": table.id}, values)


async def close(tx: Transaction, table_id: int) -> None:
    await tx.run("DELETE FROM table_bets WHERE table_id = $1", table_id)
    await tx.run("DELETE FROM shared_tables WHERE id = $1", table_id)


async def bets(tx: Transaction, table_id: int) -> list[Bet]:
    """Those still being chosen, then the placed ones in seat order."""
    rows = await tx.rows(f"{_SELECT_BETS} AND amount > 0 ORDER BY placed, player_id", table_id)
    return [Bet(unsigned(player_id), *rest) for player_id, *rest in rows]


async def bet_of(tx: Transaction, table_id: int, player_id: int) -> Bet:
    row = await tx.row(f"{_SELECT_BETS} AND player_id = $2", table_id, player_id)
    return Bet(player_id, *row[1:]) if row else Bet(player_id)


async def save_bet(tx: Transaction, table_id: int, bet: Bet) -> None:
    values = {"amount": bet.amount, "placed": bet.placed, "last_bet": bet.last_bet}
    await tx.put("table_bets", {"table_id": table_id, "player_id": bet.player_id}, values)


async def clear_bets(tx: Transaction, table_id: int) -> None:
    await tx.run(
        "UPDATE table_bets SET last_bet = CASE WHEN placed > 0 THEN amount ELSE last_bet END, amount = 0, placed = 0 "
        "WHERE table_id = $1 AND amount > 0",
        table_id,
    )
