"""Each player's place in the course of /train: their rules, their open sitting, and their memory of each cell."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import TypeAdapter

from blackjack.rules import Move, Rules
from blackjack.training.cells import CourseCell
from blackjack.training.course import Lesson
from blackjack.training.grading import Kind
from blackjack.training.puzzles import Puzzle
from db.badges import Badge
from db.database import Row, Session, Transaction, unsigned


class Memory(NamedTuple):
    move: Move  # the one that was learnt
    stability: float  # these four are the state of the FSRS scheduler, with times in Unix seconds
    difficulty: float
    reviewed_at: float
    due_at: float
    misses: int
    loss: float  # of the latest answer, as a share of the bet


class Answered(NamedTuple):
    cell: CourseCell
    move: Move
    passed: bool


@dataclass(slots=True)
class Sitting:
    known_before: int
    done_before: list[Lesson]
    final: bool = False  # it is the final test
    chosen: Lesson | None = None  # the lesson that the player asked for
    token: int = 0
    question: tuple[CourseCell, Puzzle] | None = None  # None once it is over
    introducing: bool = False  # the question waits behind a page about its lesson, or about the final test
    introduced: list[Lesson] = field(default_factory=list)
    test: list[CourseCell] = field(default_factory=list)  # what is left of a test, from the open question on
    answers: list[Answered] = field(default_factory=list)
    mended: list[CourseCell] = field(default_factory=list)
    new_badge: bool = False

    @property
    def is_testing(self) -> bool:
        """Say whether the final test is under way, so that nothing may help."""
        return self.final and self.question is not None and not self.introducing


class Counted(NamedTuple):
    """A player's rounds have counted up to `last`, but for those that were still open then."""

    last: int = 0
    still_open: tuple[int, ...] = ()


@dataclass(slots=True)
class Enrolment:
    rules: Rules
    answered: int = 0
    passed: bool = False
    counted: Counted = field(default_factory=Counted)
    sitting: Sitting | None = None


_COURSE = "rules, answered, passed, counted, sitting"
_CELL_KEY = ("kind", "value", "upcard", "long_hand")
_CELL = ", ".join((*_CELL_KEY, *Memory._fields))
PERSONAL = {"courses": _COURSE, "course_cells": _CELL}
_COUNTED, _SITTING = TypeAdapter(Counted), TypeAdapter(Sitting)

# For the audit. Each query selects the players that fail it.
CHECKS = {
    "their course has no owner": "SELECT player_id FROM courses WHERE player_id NOT IN (SELECT id FROM players)",
    "they have learnt cells but no course": (
        "SELECT DISTINCT player_id FROM course_cells WHERE player_id NOT IN (SELECT player_id FROM courses)"
    ),
    "a cell of their course has an impossible schedule": (
        "SELECT DISTINCT player_id FROM course_cells WHERE due_at <= reviewed_at OR stability <= 0 OR loss < 0"
    ),
    "they passed the course and lack its badge": (
        "SELECT id FROM courses JOIN players ON id = player_id "
        f"WHERE passed = 1 AND (badges & {int(Badge.TABLE_READY)}) = 0"
    ),
}


def load(row: Row) -> Enrolment:
    """Read a row of `courses`. Raise ValueError if it is damaged."""
    rules, answered, passed, counted, sitting = row
    opened = _SITTING.validate_json(sitting) if sitting else None
    return Enrolment(Rules.spelt(rules), answered, bool(passed), _COUNTED.validate_json(counted), opened)


async def find(tx: Transaction, player_id: int) -> Enrolment | None:
    row = await tx.row(f"SELECT {_COURSE} FROM courses WHERE player_id = $1", player_id)
    return load(row) if row else None


async def save(tx: Transaction, player_id: int, enrolment: Enrolment) -> None:
    values = {
        "rules": enrolment.rules.spelling,
        "answered": enrolment.answered,
        "passed": enrolment.passed,
        "counted": _COUNTED.dump_json(enrolment.counted).decode(),
        "sitting": _SITTING.dump_json(enrolment.sitting).decode() if enrolment.sitting else None,
    }
    await tx.put("courses", {"player_id": player_id}, values)


async def all_rows(tx: Session) -> AsyncIterator[tuple[int, Row]]:
    """Yield each player's ID with their row, for `load`."""
    async for page in tx.pages(f"SELECT player_id, {_COURSE} FROM courses", 1_000):
        for player_id, *row in page:
            yield unsigned(player_id), row


async def memories(tx: Transaction, player_id: int) -> dict[CourseCell, Memory]:
    rows = await tx.rows(f"SELECT {_CELL} FROM course_cells WHERE player_id = $1", player_id)
    return {
        CourseCell(Kind(kind), value, upcard, bool(long)): Memory(Move(move), *rest)
        for kind, value, upcard, long, move, *rest in rows
    }


async def remember(tx: Transaction, player_id: int, cell: CourseCell, memory: Memory) -> None:
    key = {"player_id": player_id} | dict(zip(_CELL_KEY, (cell.kind.value, *cell[1:]), strict=True))
    await tx.put("course_cells", key, memory._asdict() | {"move": memory.move.value})


async def forget(tx: Transaction, player_id: int, cell: CourseCell) -> None:
    matches = " AND ".join(f"{column} = ${number}" for number, column in enumerate(("player_id", *_CELL_KEY), 1))
    await tx.write(f"DELETE FROM course_cells WHERE {matches}", player_id, cell.kind.value, *cell[1:])
