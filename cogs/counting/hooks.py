"""What /count does in an export, an audit and a restore."""

from blackjack.counting.practice_shoe import ShoeLog, replayed
from blackjack.record import Json
from bot.play.hooks import Hooks
from cogs.counting import scoring, service
from db import counting
from db.database import Session, Transaction


class CountingHooks(Hooks):
    async def export(self, tx: Transaction, player_id: int) -> Json:
        """Give the seed of the player's practice shoe, but only once the shoe has ended."""
        shoe = await counting.progress(tx, player_id, counting.Step.SHOE)
        has_ended = isinstance(shoe.exercise, ShoeLog) and shoe.exercise.ended
        return {"counting_shoe_seed": shoe.seed.hex() if has_ended else None}

    async def audit(self, tx: Session) -> list[str]:
        """Check that every row has an owner and a score that adds up, and that every shoe replays."""
        found = [f"player {each}: their counting practice has no owner" for each in await counting.orphans(tx)]
        async for player_id, step, row in counting.all_progress(tx):
            try:
                _check(counting.load_progress(row))
            except (ValueError, IndexError) as error:
                reason = str(error).splitlines()[0]
                found.append(f"player {player_id}: step {step} of their counting is damaged ({reason})")
        return found

    async def before_restore(self, tx: Transaction) -> None:
        await service.void_shoes(tx)


def _check(progress: counting.StepProgress) -> None:
    if not scoring.adds_up(progress.score):
        raise ValueError("its record does not add up")
    if isinstance(progress.exercise, ShoeLog):
        for played in replayed(progress.exercise, progress.seed):
            if played.entry.question and played.entry.question.right != played.shoe.after(played.now).running:
                raise ValueError("a stored count differs from the replay")
