"""The part that /count takes in an export, an audit and a restore."""

from blackjack.counting.practice_shoe import ShoeLog
from blackjack.record import Json
from bot.play.hooks import Hooks
from cogs.counting import service
from db import counting
from db.database import Session, Transaction


class CountingHooks(Hooks):
    async def export(self, tx: Transaction, player_id: int) -> Json:
        """Give the seed of the player's practice shoe, but only once the shoe has ended."""
        shoe = await counting.progress(tx, player_id, counting.Step.SHOE)
        has_ended = isinstance(shoe.exercise, ShoeLog) and shoe.exercise.ended
        return {"counting_shoe_seed": shoe.seed.hex() if has_ended else None}

    async def audit(self, tx: Session) -> list[str]:
        return await counting.problems(tx)

    async def before_restore(self, tx: Transaction) -> None:
        await service.void_shoes(tx)


HOOKS = CountingHooks()
