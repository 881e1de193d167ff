"""The part that badges take in an export and an audit."""

from blackjack.record import Json
from bot.play.hooks import Hooks
from db import badges, players
from db.badges import Badge
from db.database import Session, Transaction
from db.upkeep.audit import player_problems


class StatsHooks(Hooks):
    async def export(self, tx: Transaction, player_id: int) -> Json:
        held = (await players.find(tx, player_id)).badges
        return {"badges": [name.lower() for name, badge in Badge.__members__.items() if held & badge.value]}

    async def audit(self, tx: Session) -> list[str]:
        return await player_problems(tx, badges.CHECKS)
