"""Grades finished rounds after the fact. The queue is the database, so a restart loses none."""

import logging
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from blackjack.solver.solution import keep_long_hands
from blackjack.solver.strategy import house_edge
from blackjack.training.grading import NEAR_EQUAL, Grade, Graded, grade_seat, situation_of
from blackjack.training.puzzles import Puzzle
from bot.play import purses
from bot.play.exercises import MISSED_PUZZLES
from bot.workers import Worker
from db import grades, standings
from db.columns import Played
from db.database import Database, Transaction, Work
from db.rounds import StoredRound

log = logging.getLogger(__name__)

BATCH = 100
BACKGROUND = 0  # stands for a player in the worker's queue

_NextBatch = Work[[], list[tuple[int, int]]]  # each as (player, round)


class _Ungraded(NamedTuple):
    player_id: int
    stored: StoredRound


class _GradedSeat(NamedTuple):
    player_id: int
    stored: StoredRound
    seat: int
    expected: float
    decisions: list[tuple[Graded, Played]]


async def grade_backlog(database: Database, worker: Worker, shares: Sequence[int] = (0,), out_of: int = 1) -> None:
    await grade_all(database, worker, BACKGROUND, lambda tx: grades.ungraded(tx, shares, out_of, BATCH))


async def catch_up(database: Database, worker: Worker, player_id: int) -> None:
    """So that what a player is about to see includes the round that they have just finished."""
    await grade_all(database, worker, player_id, lambda tx: grades.ungraded_of(tx, player_id, BATCH))


async def grade_all(database: Database, worker: Worker, asker: int, next_batch: _NextBatch) -> None:
    while batch := await database.read(_load, next_batch):
        await database.write(_save, await worker.run(asker, _grade_batch, batch))
        if len(batch) < BATCH:
            break


async def _load(tx: Transaction, next_batch: _NextBatch) -> list[_Ungraded]:
    if not (waiting := await next_batch(tx)):
        return []
    found = await grades.rounds_by_id(tx, [round_id for _, round_id in waiting], BATCH)
    return [_Ungraded(player_id, found[round_id]) for player_id, round_id in waiting]


def _grade_batch(batch: list[_Ungraded]) -> list[_GradedSeat]:
    return [_grade(*ungraded) for ungraded in batch]


def _grade(player_id: int, stored: StoredRound) -> _GradedSeat:
    index = stored.seat_of(player_id) or 0
    seat = stored.seats[index]
    try:
        if stored.rules.preset and len(stored.seats) == 1:
            keep_long_hands(stored.rules)
        # The edge comes first: solving the whole table turns most solo decisions into look-ups.
        expected = -house_edge(stored.rules) / 100 * seat.wager.bet
        graded = grade_seat(stored.as_dealt(), stored.moves, index) if seat.moves else []
    except Exception:  # one bad round must not block the queue for ever
        log.exception("Could not grade round=%d", stored.id)
        return _GradedSeat(player_id, stored, index, 0.0, [])
    expected -= sum(decision.cost for decision in graded)
    return _GradedSeat(player_id, stored, index, expected, list(zip(graded, seat.moves, strict=True)))


async def _save(tx: Transaction, batch: list[_GradedSeat]) -> None:
    """It holds many players, so it reads all at once and then only writes."""
    for player_id in sorted({marked.player_id for marked in batch}):
        await tx.lock(player_id)
    waiting = await grades.still_ungraded(tx, [marked.stored.id for marked in batch], BATCH)
    fresh = sorted([each for each in batch if (each.stored.id, each.seat) in waiting], key=attrgetter("player_id"))
    pupils = await grades.pupils(tx, [marked.player_id for marked in fresh], BATCH)
    for marked in fresh:
        await grades.mark_graded(tx, marked.stored.id, marked.seat, marked.expected)
    for player_id, group in groupby(fresh, attrgetter("player_id")):
        if player_id not in pupils:  # a deleted player's rounds may not all be swept away yet
            continue
        theirs = list(group)
        for marked in theirs:
            await _feed_drills(tx, marked)
            seat = marked.stored.seats[marked.seat]
            await purses.kind_of(seat.purse_id).add_grades(tx, seat, [graded.loss for graded, _ in marked.decisions])
        if from_wallet := [each for each in theirs if each.stored.purse_id is None]:
            await _add_to_report_card(tx, player_id, pupils[player_id], from_wallet)


async def _feed_drills(tx: Transaction, marked: _GradedSeat) -> None:
    for graded, played in marked.decisions:
        if graded.loss > NEAR_EQUAL and not played.timed_out:
            await MISSED_PUZZLES.add(tx, marked.player_id, Puzzle.of(graded.decision.position))


async def _add_to_report_card(tx: Transaction, player_id: int, pupil: grades.Pupil, batch: list[_GradedSeat]) -> None:
    history_after, card = pupil
    for marked in batch:
        current = marked.stored.id > history_after  # a fresh start may have come before the grading
        if current:
            card.expected += marked.expected
        for graded, played in marked.decisions:
            grade, position = graded.grade, graded.decision.position
            own = not (played.hinted or played.removed)
            if own and marked.stored.is_ranked(marked.stored.seats[marked.seat]):
                card.losses.append(graded.loss)
            if current:
                card.grades[grade] += own
                card.cost += graded.cost
                if grade is not Grade.BEST and not played.removed:
                    await grades.add_habit(tx, player_id, situation_of(position), graded.move, graded.cost)
    await grades.save_report_card(tx, player_id, card)
    if (skill := card.skill) is not None:
        await standings.set_skill(tx, player_id, skill)
