"""Rewrites a SQLite file after deletions, since its unused space can keep a copy of a deleted row."""

import logging

from db.database import Database, Transaction, Unavailable

log = logging.getLogger(__name__)

WAIT_SECONDS = 23 * 3_600  # play pauses for a compaction, so one serves a day's deletions


async def schedule(tx: Transaction) -> None:
    """Note that rows have been deleted, so that a compaction falls due."""
    await tx.run("INSERT INTO compactions_due (since) VALUES ($1) ON CONFLICT DO NOTHING", float(tx.now))


async def _due_deletions(tx: Transaction, now: bool) -> list[float]:
    """Return the times of all waiting deletions if it is time to compact, and otherwise []."""
    waiting = [since for (since,) in await tx.rows("SELECT since FROM compactions_due")]
    return waiting if now or any(abs(tx.now - since) >= WAIT_SECONDS for since in waiting) else []


async def _unschedule(tx: Transaction, due: list[float]) -> None:
    for since in due:
        await tx.write("DELETE FROM compactions_due WHERE since = $1", since)


async def compact_if_due(database: Database, *, now: bool = False) -> None:
    """Compact if a deletion has waited WAIT_SECONDS or, with `now`, if any is waiting. A failure leaves it due."""
    try:
        if due := await database.read(_due_deletions, now):
            await database.compact()
            await database.write(_unschedule, due)
    except Unavailable as error:
        log.warning("Could not clear deleted data out of the database's file yet: %s", error)
