"""The course's cells, lessons and tests, under named and generated rules."""

from collections import Counter
from random import Random

import pytest

from blackjack.rules import AFTER_HOURS, CASINO, CLASSIC, HOUSE_RULES, TABLES, Move, Rules
from blackjack.solver.strategy import CHART_ORDER, chart
from blackjack.training.cells import INSURANCE, CourseCell, cell_of, puzzle_for
from blackjack.training.course import CLOSE_CALL, FINAL_TEST, LESSON_TEST, Lesson, build_course
from blackjack.training.grading import Kind

_chance = Random(0)
GENERATED = [Rules("classic", **{rule.field: _chance.choice(rule.values) for rule in HOUSE_RULES}) for _ in range(8)]
each_course = pytest.mark.parametrize("rules", [*TABLES.values(), *GENERATED], ids=lambda rules: rules.spelling)


@each_course
def test_every_question_is_on_its_cell_and_its_exact_answer_is_the_charts(rules):
    course, drawn, chance = build_course(rules), chart(rules), Random(1)
    for cell, facts in course.cells.items():
        puzzle = puzzle_for(chance, rules, cell, facts)
        assert (cell_of(puzzle.position), puzzle.solve().odds.best) == (cell, facts.move)
        assert facts.rival in puzzle.moves
        if cell != INSURANCE:
            rows = {Kind.HARD: drawn.hard, Kind.SOFT: drawn.soft, Kind.PAIR: drawn.pairs}[cell.kind]
            best, otherwise = rows[cell.value][CHART_ORDER.index(cell.upcard)]
            assert facts.move is ((otherwise or best) if cell.long else best)


@each_course
def test_the_lessons_share_out_the_cells_and_the_tests_cover_what_they_should(rules):
    course = build_course(rules)
    assert Counter(cell for cells in course.lessons.values() for cell in cells) == Counter(list(course.cells))
    assert len(course.key_cells) * 4 / 3 + FINAL_TEST < 300  # a review can follow every three
    assert {cell.row for cell in course.key_cells} == {cell.row for cell in course.cells}
    assert {CourseCell(Kind.HARD, total, 10) for total in range(8, 18)} <= course.key_cells
    for lesson, cells in course.lessons.items():
        test = course.lesson_test(lesson)
        assert len(test) == min(LESSON_TEST, len(cells))
        assert {cell.row for cell in test} == {cell.row for cell in cells}
    final = course.final_test(Random(2))
    assert len(set(final)) == FINAL_TEST
    assert {course.lesson_of(cell) for cell in final} == set(course.lessons)
    assert {cell for cell, facts in course.cells.items() if facts.margin <= CLOSE_CALL} <= set(final)
    assert len(set(final) - course.key_cells) >= 15
    assert set(final) != set(course.final_test(Random(3)))


def test_a_table_has_only_the_lessons_that_can_come_up():
    assert list(build_course(CASINO).lessons) == list(Lesson)
    lacking = {Lesson.SURRENDER, Lesson.INSURANCE, Lesson.SURE_PAIRS, Lesson.HIGH_PAIRS, Lesson.LOW_PAIRS}
    assert set(Lesson) - set(build_course(AFTER_HOURS).lessons) == lacking


def test_common_and_costly_cells_come_first_in_a_lesson():
    order = build_course(CLASSIC).lessons[Lesson.STIFF_HANDS].index
    assert order(CourseCell(Kind.HARD, 13, 10)) < order(CourseCell(Kind.HARD, 13, 7))  # four times as common
    assert order(CourseCell(Kind.HARD, 16, 6)) < order(CourseCell(Kind.HARD, 13, 2))  # far more costly


def test_a_pair_comes_up_as_often_as_it_is_dealt():
    facts = build_course(CLASSIC).cells[CourseCell(Kind.PAIR, 8, 6)]
    assert facts.frequency == pytest.approx(24 * 23 * 24 / (312 * 311 * 310))


def test_16_against_a_ten_depends_on_the_number_of_cards():
    cells = build_course(CLASSIC).cells
    assert [cells[CourseCell(Kind.HARD, 16, 10, long)].move for long in (False, True)] == [Move.HIT, Move.STAND]
