"""What the course does in an audit."""

from bot.play.hooks import Hooks
from db import courses
from db.database import Session
from db.upkeep.audit import player_problems


class TrainingHooks(Hooks):
    async def audit(self, tx: Session) -> list[str]:
        found = await player_problems(tx, courses.CHECKS)
        async for player_id, row in courses.all_rows(tx):
            try:
                courses.load(row)
            except ValueError as error:
                found.append(f"player {player_id}: their course is damaged ({str(error).splitlines()[0]})")
        return found
