"""Everything stored under one player's ID, to be handed over or erased."""

from typing import Any

from db.database import Transaction, unsigned

# Every table with a player_id besides seats and the ledger, with the columns that an export shows.
OWNED = {
    "standings": "guild_id, net, skill",
    "report_cards": "best, inaccuracies, mistakes, blunders, cost, expected",
    "habits": "kind, value, upcard, move, times, cost",
    "trainees": "answered",
    "drills": "puzzle, passes, due",
    "daily_runs": "day, losses, streak",
    "daily_standings": "day, guild_id, score, loss",
    "table_bets": "table_id, amount, placed, last_bet",
    "tickets": "",
}


async def collect(tx: Transaction, player_id: int) -> dict[str, list[dict[str, Any]]]:
    queries = {table: (columns, table, "") for table, columns in OWNED.items() if columns}
    queries["fresh_starts"] = ("amount", "ledger", "AND kind = 'start'")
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


async def erase(tx: Transaction, player_id: int) -> None:
    """Rounds that other players sat in stay, with this player's seat left nameless."""
    alone = (
        "SELECT mine.round_id FROM seats mine WHERE mine.player_id = $1 AND NOT EXISTS "
        "(SELECT 1 FROM seats other WHERE other.round_id = mine.round_id AND other.player_id <> $1)"
    )
    await tx.run(f"DELETE FROM rounds WHERE id IN ({alone})", player_id)
    await tx.run(f"DELETE FROM seats WHERE round_id IN ({alone})", player_id)
    await tx.run("UPDATE seats SET player_id = NULL, expected = 0 WHERE player_id = $1", player_id)
    await tx.run("UPDATE shared_tables SET opener_id = NULL WHERE opener_id = $1", player_id)
    for table in (*OWNED, "ledger"):
        await tx.run(f"DELETE FROM {table} WHERE player_id = $1", player_id)
    await tx.run("DELETE FROM players WHERE id = $1", player_id)
