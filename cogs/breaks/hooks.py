"""A break's part in an export."""

from blackjack.record import Json
from bot.play import breaks
from bot.play.hooks import Hooks
from db import Transaction


class BreakHooks(Hooks):
    async def export(self, tx: Transaction, player_id: int) -> Json:
        return {"break_until": await breaks.ends_at(tx, player_id) or None}
