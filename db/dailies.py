"""Each day's ten questions, and each player's run of answers to them."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from blackjack.training.puzzles import Puzzle
from db import Transaction
from db.drills import dump_puzzle, load_puzzle

PERSONAL = {"daily_runs": "day, losses, streak, shared"}
_DIGITS = 6


class Run(NamedTuple):
    losses: tuple[float, ...] = ()  # what each answer gave up, as a share of the bet
    streak: int = 0  # 0 until the run is finished

    @property
    def loss(self) -> float:
        """Return the total loss, rounded as it is stored, so that equal answers tie."""
        return sum(round(loss, _DIGITS) for loss in self.losses)


async def puzzles(tx: Transaction, day: int) -> tuple[Puzzle, ...]:
    text = await tx.value("SELECT puzzles FROM dailies WHERE day = $1", day)
    return tuple(map(load_puzzle, text.splitlines())) if text else ()


async def offer_puzzles(tx: Transaction, day: int, offered: Sequence[Puzzle]) -> None:
    """Store a day's questions, unless it has some already."""
    sql = "INSERT INTO dailies (day, puzzles) VALUES ($1, $2) ON CONFLICT DO NOTHING"
    await tx.run(sql, day, "\n".join(map(dump_puzzle, offered)))


async def run_of(tx: Transaction, player_id: int, day: int) -> Run | None:
    """Return a player's run. It is None until the player has seen that day's first question."""
    row = await tx.row("SELECT losses, streak FROM daily_runs WHERE player_id = $1 AND day = $2", player_id, day)
    return Run(tuple(json.loads(row[0])), row[1]) if row else None


async def finished_runs(tx: Transaction, player_id: int) -> list[Run]:
    rows = await tx.rows("SELECT losses, streak FROM daily_runs WHERE player_id = $1 AND streak > 0", player_id)
    return [Run(tuple(json.loads(losses)), streak) for losses, streak in rows]


async def streaks_since(tx: Transaction, player_id: int, first_day: int) -> dict[int, int]:
    """Return the streak of each finished run, by day."""
    sql = "SELECT day, streak FROM daily_runs WHERE player_id = $1 AND day >= $2 AND streak > 0"
    return {row[0]: row[1] for row in await tx.rows(sql, player_id, first_day)}


async def save_run(tx: Transaction, player_id: int, day: int, run: Run) -> None:
    values = {"losses": json.dumps([round(loss, _DIGITS) for loss in run.losses]), "streak": run.streak}
    await tx.put("daily_runs", {"player_id": player_id, "day": day}, values)


async def set_shared(tx: Transaction, player_id: int, day: int, shared: bool) -> bool:
    """Mark a run as shared, or as not if Discord refused the post. Return False if that changes nothing."""
    sql = "UPDATE daily_runs SET shared = $3 WHERE player_id = $1 AND day = $2 AND shared <> $3"
    return bool(await tx.run(sql, player_id, day, shared))


async def void_from(tx: Transaction, first_day: int) -> None:
    """Drop the questions of this day and later ones, and the unfinished runs at them. Finished runs stand."""
    await tx.run("DELETE FROM dailies WHERE day >= $1", first_day)
    await tx.run("DELETE FROM daily_runs WHERE day >= $1 AND streak = 0", first_day)
