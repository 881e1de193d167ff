"""Each player's report card and costly habits, and the queue of rounds that are not graded yet."""

import struct
from collections import defaultdict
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

_GRADE_COLUMNS = ("best", "inaccuracies", "mistakes", "blunders")
_CARDS = f"SELECT player_id, losses, cost, expected, {', '.join(_GRADE_COLUMNS)} FROM report_cards WHERE player_id"
UNGRADED = "SELECT player_id, round_id FROM seats WHERE net IS NOT NULL AND expected IS NULL"


@dataclass(slots=True)
class ReportCard:
    losses: list[float] = field(default_factory=list)  # of the latest decisions, each as a share of the bet
    grades: list[int] = field(default_factory=lambda: [0] * len(Grade))
    cost: float = 0.0  # of all errors, in tenths of a chip
    expected: float = 0.0  # the net that average luck would have given


class Habit(NamedTuple):
    situation: Situation
    move: Move
    times: int
    cost: float


def _in(ids: Sequence[int]) -> tuple[str, list[int]]:
    """Return the placeholders and arguments of an IN list, in a few sizes so that few statements are prepared."""
    size = next(size for size in (1, 4, 16, 100, len(ids)) if len(ids) <= size)
    return ", ".join([f"${number + 1}" for number in range(size)]), [*ids, *[0] * (size - len(ids))]


async def report_cards(tx: Transaction, player_ids: Sequence[int]) -> defaultdict[int, ReportCard]:
    """Return the players' report cards. A player who has none gets a blank one."""
    slots, args = _in(player_ids)
    rows = await tx.rows(f"{_CARDS} IN ({slots})", *args)
    return defaultdict(ReportCard, {unsigned(row[0]): _card(row) for row in rows})


def _card(row: Row) -> ReportCard:
    return ReportCard(list(struct.unpack(f"<{len(row[1]) // 4}f", row[1])), list(row[4:]), row[2], row[3])


async def report_card(tx: Transaction, player_id: int) -> ReportCard:
    row = await tx.row(f"{_CARDS} = $1", player_id)
    return _card(row) if row else ReportCard()


async def save_report_card(tx: Transaction, player_id: int, card: ReportCard) -> None:
    losses = struct.pack(f"<{len(card.losses)}f", *card.losses)
    values = {"losses": losses, "cost": card.cost, "expected": card.expected}
    await tx.put("report_cards", {"player_id": player_id}, values | dict(zip(_GRADE_COLUMNS, card.grades, strict=True)))


async def start_afresh(tx: Transaction, player_id: int) -> None:
    """Clear a player's habits and report card, but for the latest losses."""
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
    """Return (player, round) pairs. Players are divided into `out_of` shares, so that processes do not repeat work."""
    ours = ", ".join(str(int(share)) for share in shares)
    sql = f"{UNGRADED} AND ABS(player_id % $1) IN ({ours}) ORDER BY player_id, round_id LIMIT $2"
    return [(unsigned(player_id), round_id) for player_id, round_id in await tx.rows(sql, out_of, limit)]


async def ungraded_of(tx: Transaction, player_id: int, limit: int) -> list[tuple[int, int]]:
    rows = await tx.rows(f"{UNGRADED} AND player_id = $1 ORDER BY round_id LIMIT $2", player_id, limit)
    return [(player_id, round_id) for _, round_id in rows]


async def rounds_by_id(tx: Transaction, ids: Sequence[int]) -> dict[int, StoredRound]:
    slots, args = _in(ids)
    return {stored.id: stored for stored in await rounds.chosen_by(tx, slots, *args)}


async def still_ungraded(tx: Transaction, round_ids: Sequence[int]) -> dict[tuple[int, int], int | None]:
    """Map each ungraded (round, seat) to its player's `history_after`, or to None if the player has been deleted."""
    slots, args = _in(round_ids)
    sql = "SELECT round_id, seat, history_after FROM seats LEFT JOIN players ON id = player_id WHERE expected IS NULL"
    return {(row[0], row[1]): row[2] for row in await tx.rows(f"{sql} AND round_id IN ({slots})", *args)}


async def mark_graded(tx: Transaction, round_id: int, seat: int, expected: float) -> None:
    await tx.write("UPDATE seats SET expected = $3 WHERE round_id = $1 AND seat = $2", round_id, seat, expected)


async def latest_nets(tx: Transaction, player_id: int, after: int, limit: int) -> list[tuple[int, float]]:
    """Return the actual and expected net of the wallet's latest rounds, newest first."""
    sql = (
        "SELECT net, COALESCE(expected, 0) FROM seats WHERE player_id = $1 AND round_id > $2 AND net IS NOT NULL "
        "AND tournament_id IS NULL ORDER BY round_id DESC LIMIT $3"
    )
    return [(net, expected) for net, expected in await tx.rows(sql, player_id, after, limit)]
