"""Exports and deletes everything that is stored under one player's ID."""

import pkgutil
from importlib import import_module
from typing import Any

import db
from db import players
from db.database import Transaction, unsigned
from db.upkeep import compaction

ROUNDS_A_SWEEP = 200
_ROWS_A_SWEEP = 1_000
_SWEEP_LOCK = -2  # one sweep at a time, or two who shared a round could each leave it for the other to delete

# The tables that grow with every round, besides seats, with their keys.
_LONG = {"ledger": "player_id, ref, kind, step", "tickets": "player_id, ticket"}
_MODULES = [import_module(f"db.{each.name}") for each in pkgutil.iter_modules(db.__path__) if each.name != "personal"]
# Every other table with a player_id, and the columns of it that an export shows. Each SQL module lists its own.
OWNED = {table: columns for module in _MODULES for table, columns in getattr(module, "PERSONAL", {}).items()}


async def collect(tx: Transaction, player_id: int) -> dict[str, list[dict[str, Any]]]:
    queries = {table: (columns, table, "") for table, columns in OWNED.items()}
    queries["fresh_starts"] = ("amount", "ledger", "AND kind = 'start'")
    queries["refills"] = ("amount", "ledger", "AND kind = 'refill'")
    collected = {}
    for name, (columns, table, condition) in queries.items():
        rows = await tx.rows(f"SELECT {columns} FROM {table} WHERE player_id = $1 {condition}", player_id)
        collected[name] = [
            {
                column: str(unsigned(value)) if column == "guild_id" else value
                for column, value in zip(columns.split(", "), row, strict=True)
            }
            for row in rows
        ]
    return collected


async def lock_tables_and_tournaments(tx: Transaction, player_id: int) -> list[int]:
    """Lock those that know the player, and return their IDs. Whoever else held one could write the player's ID back."""
    sql = (
        "SELECT id FROM shared_tables WHERE opener_id = $1 UNION SELECT table_id FROM table_bets WHERE player_id = $1 "
        "UNION SELECT id FROM tournaments WHERE opener_id = $1 "
        "UNION SELECT tournament_id FROM stacks WHERE player_id = $1 ORDER BY 1"
    )
    ids = [each for (each,) in await tx.rows(sql, player_id)]
    for each in ids:
        await tx.lock(each)
    return ids


async def erase(tx: Transaction, player_id: int) -> None:
    """Delete a locked player's rows, and queue their rounds, ledger and tickets in `erasures`, for `sweep`."""
    for table in OWNED:
        await tx.run(f"DELETE FROM {table} WHERE player_id = $1", player_id)
    await tx.run("DELETE FROM players WHERE id = $1", player_id)
    await tx.run("INSERT INTO erasures (player_id) VALUES ($1)", player_id)


async def unswept(tx: Transaction) -> list[int]:
    """Return the deleted players whose rounds are still being swept away."""
    return [unsigned(player_id) for (player_id,) in await tx.rows("SELECT player_id FROM erasures")]


async def sweep(tx: Transaction, player_id: int) -> bool:
    """Delete one batch of a deleted player's remaining rows. Return True once nothing is left."""
    await tx.lock(player_id)
    if not await players.being_erased(tx, player_id):
        return True
    if await _sweep_rounds(tx, player_id) == ROUNDS_A_SWEEP:
        return False
    eras = "SELECT ref FROM ledger WHERE player_id = $1 AND kind = 'start'"  # a restore recognises them by these
    await tx.run(f"INSERT INTO deleted_eras (era) {eras} ON CONFLICT DO NOTHING", player_id)
    for table, key in _LONG.items():
        some = f"SELECT {key} FROM {table} WHERE player_id = $1 LIMIT {_ROWS_A_SWEEP}"
        if await tx.run(f"DELETE FROM {table} WHERE ({key}) IN ({some})", player_id) == _ROWS_A_SWEEP:
            return False
    await tx.run("DELETE FROM erasures WHERE player_id = $1", player_id)
    await compaction.schedule(tx)
    return True


async def _sweep_rounds(tx: Transaction, player_id: int) -> int:
    """Delete a player's oldest rounds and return how many. A round that others sat in stays, with a nameless seat."""
    await tx.lock(_SWEEP_LOCK)
    oldest = f"SELECT round_id FROM seats WHERE player_id = $1 ORDER BY round_id LIMIT {ROUNDS_A_SWEEP}"
    if not (found := await tx.rows(oldest, player_id)):
        return 0
    span = (player_id, found[0][0], found[-1][0])
    theirs = "player_id = $1 AND round_id BETWEEN $2 AND $3"
    alone = (
        f"SELECT round_id FROM seats mine WHERE {theirs} "
        "AND (SELECT COUNT(other.player_id) FROM seats other WHERE other.round_id = mine.round_id) = 1"
    )
    await tx.run(f"DELETE FROM rounds WHERE id IN ({alone})", *span)
    await tx.run(f"DELETE FROM seats WHERE round_id IN ({alone})", *span)
    await tx.run(f"UPDATE seats SET player_id = NULL, expected = 0, badges = 0 WHERE {theirs}", *span)
    entries = "player_id = $1 AND ref BETWEEN $2 AND $3 AND kind IN ('stake', 'return')"
    await tx.run(f"DELETE FROM ledger WHERE {entries}", *span)
    return len(found)
