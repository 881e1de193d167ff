"""Makes a backup fit to play on. Whatever it holds as secret may have been revealed since it was made."""

from collections.abc import Collection

from cogs.counting import service as counting
from cogs.daily import service as daily
from cogs.privacy import service as privacy
from cogs.tables.service import seating
from cogs.tables.service.playing import give_back, start_clock
from db import players, rounds, tables
from db.database import Database, Transaction


async def prepare(backup: Database, deleted: Collection[int]) -> int:
    """Void all that is unfinished in a copy of a backup, and erase these players. Returns how many rounds were void."""
    voided = await backup.write(_void_unfinished)
    for player_id in deleted:
        await backup.write(_erase, player_id)
    await privacy.tidy_up(backup)
    return voided


async def _void_unfinished(tx: Transaction) -> int:
    unfinished = await rounds.unfinished(tx)
    for stored in unfinished:
        await rounds.void(tx, stored)
    for table in await tables.every(tx):
        if table.playing:
            table.playing, table.round_id = False, None
        for bet in seating.placed(await tables.bets(tx, table)):  # or they would be dealt to players who have left
            await give_back(tx, table, bet)
        await start_clock(tx, table)  # which also has its message drawn again
    await counting.void_shoes(tx)
    await daily.void_open_days(tx)
    return len(unfinished)


async def _erase(tx: Transaction, player_id: int) -> None:
    await privacy.erase(tx, player_id, (await players.find(tx, player_id)).era, replayed=True)
