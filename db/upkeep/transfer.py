"""One copy routine between any two databases, behind backup, restore and copy-db."""

from blackjack.shoe import new_seed
from db.database import Database, DatabaseError, Session, Transaction
from db.schema import TABLES
from db.upkeep.audit import Progress

_PAGE = 5_000
# Rounds played after a backup still have buttons in Discord, which must not come to mean other rounds.
_ID_GAP_AFTER_RESTORE = 1_000_000


async def holds_data(tx: Transaction) -> bool:
    for table in TABLES:
        if await tx.row(f"SELECT 1 FROM {table} LIMIT 1"):
            return True
    return False


async def copy(source: Database, target: Database, progress: Progress | None = None) -> None:
    """A snapshot of the source goes into an empty target, whole or not at all."""
    async with source.session() as reading, target.session(write=True) as writing:
        if await holds_data(writing):
            raise DatabaseError("the target already holds data, and a copy needs an empty database")
        await _copy_rows(reading, writing, progress)
        await writing.set_last_round_id(await reading.last_round_id())


async def restore(backup: Database, target: Database, progress: Progress | None = None) -> None:
    """Replace all that the target holds. Seeds that were next at the backup may have been revealed since."""
    async with backup.session() as reading, target.session(write=True) as writing:
        last_round = max(await reading.last_round_id(), await writing.last_round_id())
        for table in TABLES:
            await writing.run(f"DELETE FROM {table}")
        await _copy_rows(reading, writing, progress, renew_seeds=True)
        await writing.set_last_round_id(last_round + _ID_GAP_AFTER_RESTORE)


async def _copy_rows(reading: Session, writing: Session, progress: Progress | None, renew_seeds: bool = False) -> None:
    total, done = sum([await reading.value(f"SELECT COUNT(*) FROM {table}") for table in TABLES]), 0
    for table in TABLES:
        columns = await reading.columns(table)
        async for page in reading.pages(f"SELECT {', '.join(columns)} FROM {table}", _PAGE):
            if renew_seeds and "next_seed" in columns:
                at = columns.index("next_seed")
                page = [(*row[:at], new_seed(), *row[at + 1 :]) for row in page]
            await writing.insert_all(table, columns, page)
            done += len(page)
            if progress:
                progress(done, total)
