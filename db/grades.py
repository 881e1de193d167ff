"""What the coach has made of a player's rounds."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from blackjack.coach.grading import Grade, Kind, Situation
from blackjack.rules import Move
from db.database import Transaction, unsigned

SKILL_WINDOW = 200
SKILL_MINIMUM = 50

_GRADE_COLUMNS = ("best", "inaccuracies", "mistakes", "blunders")
_UNGRADED = "SELECT player_id, round_id FROM seats WHERE net IS NOT NULL AND expected IS NULL"


@dataclass(slots=True)
class ReportCard:
    losses: list[float] = field(default_factory=list)  # outlives a fresh start, unlike the rest
    grades: list[int] = field(default_factory=lambda: [0] * len(Grade))
    cost: float = 0.0
    expected: float = 0.0

    @property
    def skill(self) -> float | None:
        """Expected value given up per decision and unit bet. Lower is better."""
        window = self.losses[-SKILL_WINDOW:]
        return sum(window) / len(window) if len(window) >= SKILL_MINIMUM else None


class Habit(NamedTuple):
    situation: Situation
    move: Move
    times: int
    cost: float


async def report_card(tx: Transaction, player_id: int) -> ReportCard:
    sql = f"SELECT losses, cost, expected, {', '.join(_GRADE_COLUMNS)} FROM report_cards WHERE player_id = $1"
    if (row := await tx.row(sql, player_id)) is None:
        return ReportCard()
    losses, cost, expected, *grades = row
    return ReportCard(list(struct.unpack(f"<{len(losses) // 4}f", losses)), grades, cost, expected)


async def save_report_card(tx: Transaction, player_id: int, card: ReportCard) -> None:
    window = card.losses[-SKILL_WINDOW:]
    values = {"losses": struct.pack(f"<{len(window)}f", *window), "cost": card.cost, "expected": card.expected}
    await tx.put("report_cards", {"player_id": player_id}, values | dict(zip(_GRADE_COLUMNS, card.grades, strict=True)))


async def start_afresh(tx: Transaction, player_id: int) -> None:
    await save_report_card(tx, player_id, ReportCard((await report_card(tx, player_id)).losses))
    await tx.run("DELETE FROM habits WHERE player_id = $1", player_id)


async def add_habit(tx: Transaction, player_id: int, situation: Situation, move: Move, cost: float) -> None:
    await tx.run(
        "INSERT INTO habits (player_id, kind, value, upcard, move, times, cost) VALUES ($1, $2, $3, $4, $5, 1, $6) "
        "ON CONFLICT (player_id, kind, value, upcard, move) "
        "DO UPDATE SET times = habits.times + 1, cost = habits.cost + excluded.cost",
        player_id, situation.kind.value, situation.value, situation.upcard, move.value, cost,
    )  # fmt: skip


async def costliest_habits(tx: Transaction, player_id: int, limit: int) -> list[Habit]:
    sql = "SELECT kind, value, upcard, move, times, cost FROM habits WHERE player_id = $1 ORDER BY cost DESC LIMIT $2"
    return [
        Habit(Situation(Kind(kind), value, upcard), Move(move), times, cost)
        for kind, value, upcard, move, times, cost in await tx.rows(sql, player_id, limit)
    ]


async def ungraded(tx: Transaction, shares: Sequence[int], out_of: int, limit: int) -> list[tuple[int, int]]:
    """Each as (player, round). Players are divided into `out_of` shares, so that processes do not repeat work."""
    ours = ", ".join(str(int(share)) for share in shares)
    sql = f"{_UNGRADED} AND ABS(player_id % $1) IN ({ours}) ORDER BY player_id, round_id LIMIT $2"
    return [(unsigned(player_id), round_id) for player_id, round_id in await tx.rows(sql, out_of, limit)]


async def ungraded_of(tx: Transaction, player_id: int, limit: int) -> list[tuple[int, int]]:
    rows = await tx.rows(f"{_UNGRADED} AND player_id = $1 ORDER BY round_id LIMIT $2", player_id, limit)
    return [(player_id, round_id) for _, round_id in rows]


async def mark_graded(tx: Transaction, round_id: int, seat: int, expected: float) -> bool:
    """False if it was graded meanwhile, or its player's data was deleted."""
    sql = "UPDATE seats SET expected = $3 WHERE round_id = $1 AND seat = $2 AND expected IS NULL"
    return bool(await tx.run(sql, round_id, seat, expected))


async def latest_nets(tx: Transaction, player_id: int, after: int, limit: int) -> list[tuple[int, float]]:
    """Actual and expected net of the latest rounds, newest first."""
    sql = (
        "SELECT net, COALESCE(expected, 0) FROM seats WHERE player_id = $1 AND round_id > $2 AND net IS NOT NULL "
        "ORDER BY round_id DESC LIMIT $3"
    )
    return [(net, expected) for net, expected in await tx.rows(sql, player_id, after, limit)]
