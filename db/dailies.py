"""Each day's ten decisions, and the players' runs at them."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from blackjack.coach.grading import NEAR_EQUAL
from blackjack.coach.puzzles import Puzzle
from db.columns import dump_puzzle, load_puzzle
from db.database import Transaction, unsigned
from db.standings import PLACES


class Run(NamedTuple):
    losses: tuple[float, ...] = ()
    streak: int = 0

    @property
    def score(self) -> int:
        return sum(loss <= NEAR_EQUAL for loss in self.losses)


class Place(NamedTuple):
    player_id: int
    score: int
    loss: float


async def puzzles(tx: Transaction, day: int) -> tuple[Puzzle, ...]:
    text = await tx.value("SELECT puzzles FROM dailies WHERE day = $1", day)
    return tuple(map(load_puzzle, text.splitlines())) if text else ()


async def offer_puzzles(tx: Transaction, day: int, offered: Sequence[Puzzle]) -> None:
    """The first offer for a day stands."""
    sql = "INSERT INTO dailies (day, puzzles) VALUES ($1, $2) ON CONFLICT DO NOTHING"
    await tx.run(sql, day, "\n".join(map(dump_puzzle, offered)))


async def run_of(tx: Transaction, player_id: int, day: int) -> Run:
    row = await tx.row("SELECT losses, streak FROM daily_runs WHERE player_id = $1 AND day = $2", player_id, day)
    return Run(tuple(json.loads(row[0])), row[1]) if row else Run()


async def save_run(tx: Transaction, player_id: int, day: int, run: Run) -> None:
    values = {"losses": json.dumps([round(loss, 6) for loss in run.losses]), "streak": run.streak}
    await tx.put("daily_runs", {"player_id": player_id, "day": day}, values)


async def enter_ranking(tx: Transaction, player_id: int, day: int, guild_id: int, run: Run) -> None:
    key = {"player_id": player_id, "day": day, "guild_id": guild_id}
    await tx.put("daily_standings", key, {"score": run.score, "loss": round(sum(run.losses), 5)})


async def ranking(tx: Transaction, guild_id: int, day: int) -> list[Place]:
    sql = (
        "SELECT player_id, score, loss FROM daily_standings WHERE guild_id = $1 AND day = $2 "
        f"ORDER BY score DESC, loss, player_id LIMIT {PLACES}"
    )
    return [Place(unsigned(player_id), *rest) for player_id, *rest in await tx.rows(sql, guild_id, day)]
