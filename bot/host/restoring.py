"""Makes a backup fit to play on. Whatever it holds as secret may have been revealed since it was made."""

from collections.abc import Collection

from bot.play import deletion
from bot.play.hooks import all_hooks
from db import Database, Transaction, players, rounds


async def prepare(backup: Database, deleted: Collection[int]) -> int:
    """Void all that is unfinished in a copy of a backup, and erase these players. Return how many rounds were void."""
    voided = await backup.write(_void_unfinished)
    for player_id in deleted:
        await backup.write(_erase, player_id)
    await deletion.tidy_up(backup)
    return voided


async def _void_unfinished(tx: Transaction) -> int:
    unfinished = await rounds.unfinished(tx)
    for stored in unfinished:
        await rounds.void(tx, stored)
    for hooks in all_hooks():
        await hooks.before_restore(tx)
    return len(unfinished)


async def _erase(tx: Transaction, player_id: int) -> None:
    await deletion.erase(tx, player_id, (await players.find(tx, player_id)).era, replayed=True)
