"""What the coach has made of a player's rounds."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from blackjack.rules import Move
from blackjack.training.grading import Grade, Kind, Situation
from db import rounds
from db.database import Row, Transaction, unsigned
from db.rounds import StoredRound

PERSONAL = {
    "report_cards": "best, inaccuracies, mistakes, blunders, cost, expected",
    "habits": "kind, value, upcard, move, times, cost",
}
SKILL_WINDOW = 200
SKILL_MINIMUM = 50

_GRADE_COLUMNS = ("best", "inaccuracies", "mistakes", "blunders")
_CARD = f"losses, cost, expected, {', '.join(_GRADE_COLUMNS)}"
UNGRADED = "SELECT player_id, round_id FROM seats WHERE net IS NOT NULL AND expected IS NULL"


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


class Pupil(NamedTuple):
    history_after: int
    card: ReportCard


def _card(row: Row | None) -> ReportCard:
    if row is None or row[0] is None:
        return ReportCard()
    losses, cost, expected, *grades = row
    return ReportCard(list(struct.unpack(f"<{len(losses) // 4}f", losses)), grades, cost, expected)


async def report_card(tx: Transaction, player_id: int) -> ReportCard:
    return _card(await tx.row(f"SELECT {_CARD} FROM report_cards WHERE player_id = $1", player_id))


async def pupils(tx: Transaction, player_ids: Sequence[int], most: int) -> dict[int, Pupil]:
    """Those of the players who are still stored."""
    slots, args = _padded(player_ids, most)
    sql = (
        f"SELECT id, history_after, {_CARD} FROM players LEFT JOIN report_cards ON player_id = id WHERE id IN ({slots})"
    )
    return {unsigned(row[0]): Pupil(row[1], _card(row[2:])) for row in await tx.rows(sql, *args)}


async def save_report_card(tx: Transaction, player_id: int, card: ReportCard) -> None:
    window = card.losses[-SKILL_WINDOW:]
    values = {"losses": struct.pack(f"<{len(window)}f", *window), "cost": card.cost, "expected": card.expected}
    await tx.put("report_cards", {"player_id": player_id}, values | dict(zip(_GRADE_COLUMNS, card.grades, strict=True)))


async def start_afresh(tx: Transaction, player_id: int) -> None:
    await save_report_card(tx, player_id, ReportCard((await report_card(tx, player_id)).losses))
    await tx.write("DELETE FROM habits WHERE player_id = $1", player_id)


async def add_habit(tx: Transaction, player_id: int, situation: Situation, move: Move, cost: float) -> None:
    sql = (
        "INSERT INTO habits (player_id, kind, value, upcard, move, times, cost) VALUES ($1, $2, $3, $4, $5, 1, $6) "
        "ON CONFLICT (player_id, kind, value, upcard, move) "
        "DO UPDATE SET times = habits.times + 1, cost = habits.cost + excluded.cost"
    )
    await tx.write(sql, player_id, situation.kind.value, situation.value, situation.upcard, move.value, cost)


async def costliest_habits(tx: Transaction, player_id: int, limit: int) -> list[Habit]:
    sql = "SELECT kind, value, upcard, move, times, cost FROM habits WHERE player_id = $1 ORDER BY cost DESC LIMIT $2"
    return [
        Habit(Situation(Kind(kind), value, upcard), Move(move), times, cost)
        for kind, value, upcard, move, times, cost in await tx.rows(sql, player_id, limit)
    ]


async def ungraded(tx: Transaction, shares: Sequence[int], out_of: int, limit: int) -> list[tuple[int, int]]:
    """Each as (player, round). Players are divided into `out_of` shares, so that processes do not repeat work."""
    ours = ", ".join(str(int(share)) for share in shares)
    sql = f"{UNGRADED} AND ABS(player_id % $1) IN ({ours}) ORDER BY player_id, round_id LIMIT $2"
    return [(unsigned(player_id), round_id) for player_id, round_id in await tx.rows(sql, out_of, limit)]


async def ungraded_of(tx: Transaction, player_id: int, limit: int) -> list[tuple[int, int]]:
    rows = await tx.rows(f"{UNGRADED} AND player_id = $1 ORDER BY round_id LIMIT $2", player_id, limit)
    return [(player_id, round_id) for _, round_id in rows]


def _padded(ids: Sequence[int], most: int) -> tuple[str, list[int]]:
    """Slots and arguments in a few sizes up to `most`, so that the database prepares few statements."""
    size = next((size for size in (1, 4, 16) if len(ids) <= size), most)
    return ", ".join([f"${number + 1}" for number in range(size)]), [*ids, *[0] * (size - len(ids))]


async def rounds_by_id(tx: Transaction, ids: Sequence[int], most: int) -> dict[int, StoredRound]:
    slots, args = _padded(ids, most)
    return {stored.id: stored for stored in await rounds.chosen_by(tx, slots, *args)}


async def still_ungraded(tx: Transaction, round_ids: Sequence[int], most: int) -> set[tuple[int, int]]:
    """Each as (round, seat). One may have been graded meanwhile, or its player's data deleted."""
    slots, args = _padded(round_ids, most)
    sql = f"SELECT round_id, seat FROM seats WHERE round_id IN ({slots}) AND expected IS NULL"
    return {(round_id, seat) for round_id, seat in await tx.rows(sql, *args)}


async def mark_graded(tx: Transaction, round_id: int, seat: int, expected: float) -> None:
    await tx.write("UPDATE seats SET expected = $3 WHERE round_id = $1 AND seat = $2", round_id, seat, expected)


async def latest_nets(tx: Transaction, player_id: int, after: int, limit: int) -> list[tuple[int, float]]:
    """Actual and expected net of the wallet's latest rounds, newest first."""
    sql = (
        "SELECT net, COALESCE(expected, 0) FROM seats WHERE player_id = $1 AND round_id > $2 AND net IS NOT NULL "
        "AND tournament_id IS NULL ORDER BY round_id DESC LIMIT $3"
    )
    return [(net, expected) for net, expected in await tx.rows(sql, player_id, after, limit)]
