"""Counts a learner's rounds towards their course. That waits for /train, so that playing costs nothing more."""

from blackjack.training.course import Course
from blackjack.training.grading import Graded, grade_seat
from bot.workers import Worker
from cogs.training.service.learner import Learner
from db import Database, Transaction, rounds
from db.courses import Counted
from db.rounds import StoredRound

MOST_ROUNDS = 300  # of those since the last time, the latest so many count


async def catch_up(database: Database, worker: Worker, player_id: int, course: Course, before: Counted) -> None:
    after, played = await database.read(_uncounted, player_id, before)
    if played:
        decisions = await worker.run(player_id, _unaided, player_id, played)
        await database.write(_count, player_id, course, before, after, decisions)


async def _uncounted(tx: Transaction, player_id: int, before: Counted) -> tuple[Counted, list[StoredRound]]:
    """Return what will have counted, and the rounds that lie between `before` and that."""
    late = [stored for each in before.still_open if (stored := await rounds.find(tx, each)) and stored.finished]
    played = late + await rounds.latest_of_all(tx, player_id, before.last, MOST_ROUNDS)
    last = max([before.last, *[stored.id for stored in played]])
    still_open = tuple(each for each in await rounds.open_ids(tx, player_id) if each < last)
    return Counted(last, still_open), played


def _unaided(player_id: int, played: list[StoredRound]) -> list[tuple[Graded, int]]:
    """Grade the decisions that the player made alone, and give each the time of its round."""
    return [
        (graded, stored.dealt_at)
        for stored in played
        if (seat := stored.seat_of(player_id)) is not None
        for graded, how in zip(grade_seat(stored.steps(), seat), stored.seats[seat].moves, strict=True)
        if not (how.hinted or how.timed_out or how.removed)
    ]


async def _count(
    tx: Transaction, player_id: int, course: Course, before: Counted, after: Counted, made: list[tuple[Graded, int]]
) -> None:
    learner = await Learner.lock(tx, player_id, course)
    if learner.enrolment.counted == before:  # or another press has counted them meanwhile
        for graded, at in made:
            await learner.note_decision(tx, graded.decision, graded.move, at)
        learner.enrolment.counted = after
        await learner.save(tx)
