"""What /daily does in a deletion and a restore."""

from bot.play import MessageRef
from bot.play.hooks import Hooks
from cogs.daily.service import closes_at, open_days
from db import Transaction, dailies, tombstones
from db.tombstones import Scope, TombstoneKind


class DailyHooks(Hooks):
    async def before_deletion(self, tx: Transaction, player_id: int, locked: list[int]) -> list[MessageRef]:
        """Leave a tombstone, so that whoever has seen a day's answers cannot play it again."""
        for day in open_days(tx):
            if (run := await dailies.run_of(tx, player_id, day)) and run.losses:
                await tombstones.add(tx, Scope(TombstoneKind.DAILY, day), player_id, until=closes_at(day))
        return []

    async def before_restore(self, tx: Transaction) -> None:
        """Drop the questions of the days that can still be played, so that new ones are drawn."""
        await dailies.void_from(tx, open_days(tx)[0])
