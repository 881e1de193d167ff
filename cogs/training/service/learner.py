"""What one player knows of their course, and how each decision of theirs changes that."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import Enum, auto
from typing import Self

from cachetools import LRUCache
from fsrs import Card, Rating, Scheduler, State

from blackjack.rules import Move, Rules
from blackjack.training.cells import CourseCell, cell_of
from blackjack.training.course import Course, Lesson, build_course
from blackjack.training.grading import NEAR_EQUAL, Decision, loss_of, situation_of
from bot.play import Refusal, gameplay
from bot.play.exercises import MistakeQueue
from bot.workers import Worker
from db import Transaction, courses
from db.courses import Enrolment, Memory

MISSED_CELLS = MistakeQueue(CourseCell, ["cell"], lambda _: "cell")
# It has no steps within a day, as MISSED_CELLS brings a miss back. It gives the days until a cell is asked again.
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), maximum_interval=180, enable_fuzzing=False)

_courses = LRUCache[Rules, Course](16)  # of about 140 KB each


async def course_for(worker: Worker, player_id: int, rules: Rules) -> Course:
    """Return the course of some rules. Only one that has to be solved waits for the worker."""
    if (course := _courses.get(rules)) is None:
        course = _courses[rules] = await worker.run(player_id, build_course, rules)
    return course


class Status(Enum):
    UNSEEN = auto()
    LEARNING = auto()  # missed, and not yet right twice running since
    KNOWN = auto()


@dataclass
class Learner:
    """A locked player's course, as one transaction sees it. Changes are stored by `save`."""

    player_id: int
    course: Course
    enrolment: Enrolment
    memories: dict[CourseCell, Memory]
    learning: set[CourseCell]
    outdated: set[CourseCell] = field(default_factory=set)  # learnt with another move, under other rules
    _changed: set[CourseCell] = field(default_factory=set)

    @classmethod
    async def lock(cls, tx: Transaction, player_id: int, course: Course) -> Self:
        await gameplay.lock_existing(tx, player_id)
        enrolment = await courses.find(tx, player_id)
        if enrolment is None or enrolment.rules != course.rules:
            raise Refusal("Your course changed just then, so nothing was counted. `/train` shows it as it is now.")
        met = {cell: each for cell, each in (await courses.memories(tx, player_id)).items() if cell in course.cells}
        memories = {cell: memory for cell, memory in met.items() if memory.move is course.cells[cell].move}
        learning = set(await MISSED_CELLS.waiting(tx, player_id))
        return cls(player_id, course, enrolment, memories, learning, met.keys() - memories.keys())

    async def save(self, tx: Transaction) -> None:
        await courses.save(tx, self.player_id, self.enrolment)
        for cell in sorted(self._changed):
            await courses.remember(tx, self.player_id, cell, self.memories[cell])

    def status(self, cell: CourseCell) -> Status:
        return Status.LEARNING if cell in self.learning else Status.KNOWN if cell in self.memories else Status.UNSEEN

    def cells(self, status: Status, lesson: Lesson | None = None) -> list[CourseCell]:
        """Return the cells of a lesson, or of the whole course, that have this status, in the order of teaching."""
        lessons = [self.course.lessons[lesson]] if lesson else self.course.lessons.values()
        return [cell for cells in lessons for cell in cells if self.status(cell) is status]

    def lessons_done(self) -> list[Lesson]:
        lessons = self.course.lessons.items()
        return [lesson for lesson, cells in lessons if all(self.status(cell) is Status.KNOWN for cell in cells)]

    @property
    def knows_all(self) -> bool:
        return len(self.memories) == len(self.course.cells) and not self.learning

    @property
    def has_passed(self) -> bool:
        """Say whether they have passed the final test, and no change of rules has left them cells to learn."""
        return self.enrolment.passed and len(self.memories) == len(self.course.cells)

    @property
    def is_ready(self) -> bool:
        """Say whether all that is left is the final test."""
        return self.knows_all and not self.has_passed

    @property
    def cost(self) -> float:
        """Return the share of a bet that each round would give up, if every cell were played as it last was."""
        return sum(self.course.cells[cell].frequency * memory.loss for cell, memory in self.memories.items())

    async def note_answer(self, tx: Transaction, cell: CourseCell, loss: float) -> None:
        """Count an answer in a sitting. A miss comes back after a few more."""
        self.enrolment.answered += 1
        await self._queue(tx, cell, passed=loss <= NEAR_EQUAL)
        self._review(cell, loss, tx.now)

    async def note_decision(self, tx: Transaction, decision: Decision, move: Move, at: float) -> None:
        """Count a decision from elsewhere, under any rules, if it shows that they do or do not know its cell."""
        position, odds = decision.position, decision.odds
        if (facts := self.course.cells.get(cell := cell_of(position))) is None:
            return
        loss = 0.0 if move is facts.move else loss_of(odds, move)
        plays_alike = facts.move in odds.ev and loss_of(odds, facts.move) <= NEAR_EQUAL
        if loss > NEAR_EQUAL and (plays_alike or (len(position.hand) > 2 and facts.move not in odds.ev)):
            await MISSED_CELLS.add(tx, self.player_id, cell)
            self.learning.add(cell)
            self._review(cell, loss, at)
        elif loss <= NEAR_EQUAL and plays_alike and facts.rival in odds.ev and situation_of(position) == cell[:3]:
            await self._queue(tx, cell, passed=True)
            self._review(cell, loss, at)

    def credit(self, cells: list[CourseCell], at: float) -> None:
        """Count as known those of the cells that were never asked. They come back for review like any other.

        An outdated one has to be asked, as the player has a wrong move to unlearn.
        """
        for cell in cells:
            if cell not in self.memories and cell not in self.outdated:
                self._schedule(cell, Rating.Easy, 0.0, at)

    async def _queue(self, tx: Transaction, cell: CourseCell, *, passed: bool) -> None:
        if cell in self.learning or not passed:
            queued = await MISSED_CELLS.record(tx, self.player_id, cell, self.enrolment.answered, passed=passed)
            self.learning = self.learning | {cell} if queued else self.learning - {cell}

    def _review(self, cell: CourseCell, loss: float, at: float) -> None:
        """Schedule a cell. Whoever has every key cell of its row right, and has missed nothing there, has the row."""
        self._schedule(cell, Rating.Good if loss <= NEAR_EQUAL else Rating.Again, loss, at)
        row = self.course.row_with(cell)
        if not any(
            self.memories[each].misses if each in self.memories else each in self.course.key_cells for each in row
        ):
            self.credit(row, at)

    def _schedule(self, cell: CourseCell, rating: Rating, loss: float, at: float) -> None:
        card, misses = Card(card_id=0), int(rating is Rating.Again)
        if old := self.memories.get(cell):
            at, misses = max(at, old.reviewed_at), misses + old.misses
            card = Card(0, State.Review, None, old.stability, old.difficulty, last_review=_utc(old.reviewed_at))
        else:
            self.enrolment.passed = False  # that was for a chart without this move
        card, _ = _SCHEDULER.review_card(card, rating, _utc(at))
        assert card.stability and card.difficulty
        move = self.course.cells[cell].move
        self.memories[cell] = Memory(move, card.stability, card.difficulty, at, card.due.timestamp(), misses, loss)
        self._changed.add(cell)


def _utc(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
