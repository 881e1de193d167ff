"""Audits a database: the checks of wallets and rounds, and each feature's own, all on one snapshot."""

from typing import NamedTuple

from bot.play.hooks import all_hooks
from db.database import Database, Progress
from db.upkeep.audit import count, player_problems, round_problems


class Audit(NamedTuple):
    players: int
    rounds: int
    problems: list[str]


async def audit(database: Database, progress: Progress | None = None) -> Audit:
    async with database.session() as tx:
        players, rounds = await count(tx, "players"), await count(tx, "rounds")
        problems = [problem for hooks in all_hooks() for problem in await hooks.audit(tx)]
        return Audit(players, rounds, problems + await player_problems(tx) + await round_problems(tx, rounds, progress))
