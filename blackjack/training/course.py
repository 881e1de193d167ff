"""Sorts the chart's cells into lessons, and chooses the questions of a lesson's test and of the final one."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import groupby, pairwise
from random import Random
from typing import NamedTuple

from blackjack.cards import ACE, TEN
from blackjack.rules import Move, Rules
from blackjack.solver.strategy import CHART_ORDER, house_edge
from blackjack.training.cells import CellFacts, CourseCell, solve_cells
from blackjack.training.grading import Kind

CLOSE_CALL = 0.03  # of the bet: the next best move gives up no more
LESSON_TEST = 8  # questions, at most
FINAL_TEST, FINAL_MISSES = 60, 2  # questions, and the most that a pass can miss
_DRAWN = 15  # of the final test's questions
# With a review for every three and the final test, this many keep a faultless learner under 300 questions.
KEY_CELLS = 175
_TEMPTING = 0.25  # a margin within which people do go wrong


class Lesson(StrEnum):
    """The lessons, in the order in which they are taught. Sittings and menus store the values."""

    BASICS = "basics"
    STIFF_HANDS = "stiff"
    SURRENDER = "surrender"
    TWELVE = "twelve"
    DOUBLING = "doubling"
    INSURANCE = "insurance"
    SURE_PAIRS = "surepairs"
    HIGH_SOFT = "highsoft"
    LOW_SOFT = "lowsoft"
    LONG_HANDS = "long"
    HIGH_PAIRS = "highpairs"
    LOW_PAIRS = "lowpairs"


class Course(NamedTuple):
    rules: Rules
    edge_percent: float
    cells: dict[CourseCell, CellFacts]
    lessons: dict[Lesson, tuple[CourseCell, ...]]  # those that these rules have, each in the order of asking
    key_cells: frozenset[CourseCell]  # every learner is asked these. The rest of a row follow from them

    def lesson_of(self, cell: CourseCell) -> Lesson:
        return _lesson_of(self.rules, cell, self.cells[cell].move)

    def row_with(self, cell: CourseCell) -> list[CourseCell]:
        """Return the cells that share this one's row and lesson."""
        return [each for each in self.lessons[self.lesson_of(cell)] if each.row == cell.row]

    def lesson_test(self, lesson: Lesson) -> list[CourseCell]:
        """Return the closest call of each of a lesson's rows and moves, then the closest of the rest."""
        cells = self._closest_first(self.lessons[lesson])
        rows = {cell.row: cell for cell in reversed(cells)}
        moves = {self.cells[cell].move: cell for cell in reversed(cells)}
        return list(dict.fromkeys([*rows.values(), *moves.values(), *cells]))[:LESSON_TEST]

    def final_test(self, random: Random) -> list[CourseCell]:
        """Return the closest calls of each lesson and of the whole chart, and a draw of cells taken on trust."""
        chosen = [self._closest_first(cells)[0] for cells in self.lessons.values()]
        chosen = list(dict.fromkeys([*chosen, *self._closest_first(self.cells)]))[: FINAL_TEST - _DRAWN]
        trusted = [cell for cell in self.cells if cell not in self.key_cells and cell not in chosen]
        trusted.sort(key=lambda cell: random.expovariate(self.cells[cell].frequency))  # the commoner, the likelier
        return chosen + trusted[:_DRAWN]

    def _closest_first(self, cells: Iterable[CourseCell]) -> list[CourseCell]:
        return sorted(cells, key=lambda cell: self.cells[cell].margin)


def build_course(rules: Rules) -> Course:
    """Solve the rules and lay out their course."""
    cells = solve_cells(rules)
    lesson_of = {cell: _lesson_of(rules, cell, facts.move) for cell, facts in cells.items()}
    taught = {lesson: {cell: cells[cell] for cell in cells if lesson_of[cell] is lesson} for lesson in Lesson}
    needed = [cell for each in taught.values() for cell in _key_cells(each)]
    tempting = sorted(
        [cell for cell in cells if cells[cell].margin <= _TEMPTING], key=lambda cell: -cells[cell].frequency
    )
    key_cells = frozenset(list(dict.fromkeys(needed + tempting))[:KEY_CELLS])
    lessons = {
        lesson: tuple(sorted(each, key=lambda cell: (cell not in key_cells, -_weight(cells[cell]))))
        for lesson, each in taught.items()
        if each
    }
    return Course(rules, house_edge(rules), cells, lessons, key_cells)


def _weight(facts: CellFacts) -> float:
    """Return how much a cell matters. A common one matters even if a wrong move there costs little."""
    return facts.frequency * (facts.margin + CLOSE_CALL)


def _key_cells(taught: dict[CourseCell, CellFacts]) -> Iterator[CourseCell]:
    """Yield each row's close calls, its closest and weightiest cells, its 6, and both sides of a change of move."""
    in_order = sorted(taught, key=lambda cell: (cell.row, CHART_ORDER.index(cell.upcard)))
    for _, cells in groupby(in_order, lambda cell: cell.row):
        row = list(cells)
        yield from (cell for cell in row if taught[cell].margin <= CLOSE_CALL or cell.upcard == 6)
        yield min(row, key=lambda cell: taught[cell].margin)
        yield max(row, key=lambda cell: _weight(taught[cell]))
        for left, right in pairwise(row):
            if taught[left].move is not taught[right].move:
                yield from (left, right)


def _lesson_of(rules: Rules, cell: CourseCell, move: Move) -> Lesson:
    kind, value, upcard, long = cell
    if long:
        return Lesson.LONG_HANDS
    if kind is Kind.INSURANCE:
        return Lesson.INSURANCE
    if kind is Kind.PAIR:
        return Lesson.SURE_PAIRS if value in (ACE, 5, 8, TEN) else Lesson.HIGH_PAIRS if value > 5 else Lesson.LOW_PAIRS
    if kind is Kind.SOFT:
        return Lesson.HIGH_SOFT if value >= 18 else Lesson.LOW_SOFT
    # The neighbours that are played on belong with it, or every answer in that lesson would be the same.
    if move is Move.SURRENDER or (rules.surrender and 14 <= value <= 16 and upcard in (9, TEN, ACE)):
        return Lesson.SURRENDER
    if value in (8, 17):
        return Lesson.DOUBLING if move is Move.DOUBLE else Lesson.BASICS
    return Lesson.DOUBLING if value < 12 else Lesson.TWELVE if value == 12 else Lesson.STIFF_HANDS
