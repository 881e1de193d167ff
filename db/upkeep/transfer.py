"""Copies every row between two databases of the same schema, for backup, restore and copy-db."""

from blackjack.shoe import new_seed
from db.database import Database, Progress, Session
from db.schema import TABLES

_PAGE_SIZE = 5_000
# Rounds played after a backup still have buttons in Discord, which must not come to mean other rounds.
ID_GAP_AFTER_RESTORE = 1_000_000


async def _tables(tx: Session) -> list[str]:
    """Return the bot's tables that this database has. An older schema has fewer."""
    return [table for table in TABLES if await tx.has_table(table)]


async def holds_data(database: Database) -> bool:
    async with database.session() as tx:
        return any([await tx.row(f"SELECT 1 FROM {table} LIMIT 1") for table in await _tables(tx)])


async def copy(source: Database, target: Database, progress: Progress | None = None) -> None:
    """Copy a snapshot of the source into the target, whole or not at all. The caller checks that it is empty."""
    async with source.session() as reading, target.session(write=True) as writing:
        await _copy_rows(reading, writing, progress)
        await writing.set_last_round_id(await reading.last_round_id())


async def restore(backup: Database, target: Database, progress: Progress | None = None) -> None:
    """Replace all that the target holds. Each next seed is renewed, as it may have been revealed since the backup."""
    async with backup.session() as reading, target.session(write=True) as writing:
        last_round = max(await reading.last_round_id(), await writing.last_round_id())
        for table in await _tables(writing):
            await writing.run(f"DELETE FROM {table}")
        await _copy_rows(reading, writing, progress, renew_seeds=True)
        await writing.set_last_round_id(last_round + ID_GAP_AFTER_RESTORE)


async def _copy_rows(reading: Session, writing: Session, progress: Progress | None, renew_seeds: bool = False) -> None:
    tables = await _tables(writing)
    total, done = sum([await reading.value(f"SELECT COUNT(*) FROM {table}") for table in tables]), 0
    for table in tables:
        columns = await writing.columns(table)
        async for page in reading.pages(f"SELECT {', '.join(columns)} FROM {table}", _PAGE_SIZE):
            if renew_seeds and "next_seed" in columns:
                at = columns.index("next_seed")
                page = [(*row[:at], new_seed(), *row[at + 1 :]) for row in page]
            await writing.insert_all(table, columns, page)
            done += len(page)
            if progress:
                progress(done, total)
