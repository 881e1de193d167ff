"""Simulated learners go through the whole course."""

from dataclasses import replace
from random import Random

import pytest

from blackjack.rules import CASINO, CLASSIC, TABLES
from blackjack.training.cells import CourseCell
from blackjack.training.course import FINAL_TEST
from blackjack.training.grading import Kind
from cogs.training.service.course import FINAL
from db import players
from db.badges import Badge
from tests.cogs.training.learners import DAY, rightly, worst

MOST_KEY_CELLS = replace(CASINO, decks=1)


async def badges_of(student):
    return (await student.using[0].read(players.find, student.player_id)).badges


@pytest.mark.parametrize(
    ("rules", "days_between"),
    [*[(rules, 1) for rules in TABLES.values()], (CLASSIC, 0), (MOST_KEY_CELLS, 30)],
    ids=lambda each: getattr(each, "spelling", each),
)
async def test_one_who_is_always_right_is_through_in_under_300_questions(quick_student, rules, days_between):
    student = await quick_student.enrol(rules)
    await student.finish(days_between)
    course, before_the_final = student.learner.course, student.asked[:-FINAL_TEST]
    assert len(student.asked) < 300
    assert {cell.row for cell in before_the_final} == {cell.row for cell in course.cells}
    assert course.key_cells | {CourseCell(Kind.HARD, 16, 10)} <= set(before_the_final)
    assert student.count() == len(course.cells)
    assert await badges_of(student) == Badge.TABLE_READY


async def test_testing_out_is_shorter_and_still_meets_every_row(quick_student):
    student = await quick_student.enrol()
    await student.finish(tests_out=True)
    assert len(student.asked) < 170
    assert {cell.row for cell in student.asked} == {cell.row for cell in student.learner.course.cells}


async def test_one_who_guesses_never_passes(quick_student):
    student, chance = await quick_student.enrol(), Random(1)

    def guess(puzzle):
        return chance.choice(puzzle.moves)

    for _ in range(25):
        sitting = await student.sit(guess)
        assert not sitting.final
        assert 17 <= len(sitting.answers) <= 28
        student.clock.now += DAY
    for _ in range(3):
        await student.reach_the_final()  # with a friend at their shoulder
        final = await student.sit(guess, FINAL)
        assert sum(answer.passed for answer in final.answers) < FINAL_TEST * 0.7
    assert not student.learner.has_passed
    assert not await badges_of(student)


async def test_one_who_learns_from_each_miss_gets_through(quick_student):
    student, chance, met = await quick_student.enrol(), Random(2), set()

    def half_known(puzzle):
        cell = student.sitting.question[0]
        is_new = cell not in met
        met.add(cell)
        return worst(puzzle) if is_new and chance.random() < 0.3 else rightly(puzzle)

    await student.finish(1, choose=half_known)
    assert 300 < len(student.asked) < 900


async def test_every_cell_is_asked_sooner_or_later(quick_student):
    student = await quick_student.enrol()
    await student.finish(tests_out=True)
    for _ in range(30):
        await student.sit()
        student.clock.now += DAY
    assert set(student.asked) == set(student.learner.course.cells)
