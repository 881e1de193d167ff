"""Sittings, reviews, tests and changes of rules, on both databases."""

import asyncio

import pytest

from blackjack.rules import AFTER_HOURS, CASINO, CLASSIC
from blackjack.training.cells import CourseCell
from blackjack.training.course import FINAL_MISSES, LESSON_TEST, Lesson
from blackjack.training.grading import Kind, loss_of
from bot.host.audit import audit
from bot.play import Refusal
from cogs.training.service import course
from cogs.training.service.course import FINAL
from cogs.training.service.learner import Status
from tests.cogs.training.learners import DAY, rightly, worst


async def test_a_miss_returns_twice_within_the_sitting_and_is_then_known(student):
    await student.enrol()
    await student.carry_on()
    missed = await student.answer(worst)
    assert student.learner.status(missed) is Status.LEARNING
    sitting = await student.sit()
    assert [at for at, cell in enumerate(student.asked) if cell == missed] == [0, 3, 10]
    assert (student.learner.status(missed), sitting.mended) == (Status.KNOWN, [missed])


async def test_a_miss_on_the_last_question_still_returns(student):
    await student.enrol()
    await student.carry_on(Lesson.LOW_SOFT)
    for _ in range(19):
        await student.answer()
    missed = await student.answer(worst)
    assert await student.answer() != missed  # whose answer is still on the screen
    assert await student.answer(worst) == missed
    assert student.sitting.question is None


async def test_stubborn_misses_hold_up_neither_the_course_nor_a_chosen_lesson(student):
    await student.enrol()
    stubborn = student.learner.course.lessons[Lesson.BASICS][:3]

    def never_learns(puzzle):
        return worst(puzzle) if student.sitting.question[0] in stubborn else rightly(puzzle)

    for _ in range(3):
        assert sum(answer.cell in stubborn for answer in (await student.sit(never_learns)).answers) == 9
    sitting = await student.sit(never_learns, Lesson.DOUBLING)
    assert {student.learner.course.lesson_of(answer.cell) for answer in sitting.answers} == {Lesson.DOUBLING}


async def test_a_row_is_taken_on_trust_only_if_nothing_in_it_was_missed(student):
    await student.enrol(CLASSIC)
    await student.carry_on()
    missed = await student.answer(worst)
    await student.sit()
    asked = [cell for cell in set(student.asked) if student.learner.course.lesson_of(cell) is Lesson.BASICS]
    assert sum(cell.row == missed.row for cell in asked) == 10
    assert sum(cell.row != missed.row for cell in asked) < 4
    assert Lesson.BASICS in student.learner.lessons_done()


async def test_known_cells_return_after_days_and_then_after_more(student):
    await student.enrol()
    first = {answer.cell for answer in (await student.sit()).answers}
    student.clock.now += DAY
    assert not first & {answer.cell for answer in (await student.sit()).answers}
    student.clock.now += 1.5 * DAY
    returned = first & {answer.cell for answer in (await student.sit()).answers}
    assert 4 <= len(returned) <= 5
    assert all(student.learner.memories[cell].due_at > student.clock.now + 7 * DAY for cell in returned)


@pytest.mark.parametrize("misses", [False, True])
async def test_testing_out_takes_every_answer_right(student, misses):
    await student.enrol()
    await student.carry_on(Lesson.LOW_SOFT)
    await student.start(test=True)
    for _ in range(LESSON_TEST - 1):
        await student.answer()
        assert student.progress.tested_out is None
    await student.answer(worst if misses else rightly)
    assert student.progress.tested_out is (Lesson.LOW_SOFT in student.learner.lessons_done()) is (not misses)


async def test_an_answer_counts_once_however_often_it_is_sent(student):
    await student.enrol()
    await student.carry_on()
    token, move = student.sitting.token, worst(student.sitting.question[1])
    await asyncio.gather(*[course.answer(*student.using, token, move) for _ in range(4)])
    await student.carry_on()
    assert (len(student.sitting.answers), student.learner.enrolment.answered) == (1, 1)


async def test_a_change_of_rules_unlearns_only_the_cells_that_differ(student):
    await student.enrol(CASINO)
    await student.finish(tests_out=True)
    before = student.learner.course.cells
    await student.enrol(CLASSIC)
    differing = {cell for cell, facts in student.learner.course.cells.items() if facts.move != before[cell].move}
    assert {CourseCell(Kind.HARD, 11, 1), CourseCell(Kind.HARD, 16, 10)} < differing
    assert (set(student.learner.cells(Status.UNSEEN)), student.progress.unlearnt) == (differing, len(differing))
    assert not student.learner.has_passed
    assert (await student.enrol(CASINO)).learner.has_passed
    await student.enrol(CLASSIC)
    assert {answer.cell for answer in (await student.sit()).answers} == differing
    assert student.learner.is_ready


async def test_going_back_to_the_old_rules_at_once_loses_nothing(student):
    await student.enrol(CASINO)
    await student.sit(choice=Lesson.SURRENDER)
    known = student.count()
    assert (await student.enrol(CLASSIC)).count() < known == (await student.enrol(CASINO)).count()


async def test_pairs_are_kept_through_a_table_that_has_none(student):
    await student.enrol(CLASSIC)
    await student.sit(choice=Lesson.SURE_PAIRS)
    known = student.count()
    await student.carry_on(Lesson.LOW_PAIRS)
    await student.answer(worst)
    await student.enrol(AFTER_HOURS)
    assert not student.count(Status.LEARNING)
    await student.enrol(CLASSIC)
    assert student.count() == known > 10


async def test_the_final_test_opens_only_when_every_cell_is_known(student):
    await student.enrol()
    with pytest.raises(Refusal, match="every cell"):
        await student.carry_on(FINAL)


@pytest.mark.parametrize("misses", [FINAL_MISSES, FINAL_MISSES + 1])
async def test_the_final_test_tells_nothing_until_its_end_and_prices_the_errors(quick_student, misses):
    student = await quick_student.enrol()
    await student.reach_the_final()
    await student.carry_on()
    cost = 0
    for _ in range(misses):
        cell, puzzle = student.sitting.question
        cost += student.learner.course.cells[cell].frequency * loss_of(puzzle.solve().odds, worst(puzzle))
        await student.answer(worst)
        assert student.progress.previous is None
    await student.sit()
    assert student.learner.has_passed is student.sitting.new_badge is (misses == FINAL_MISSES)
    assert student.learner.cost == pytest.approx(cost)
    assert student.count(Status.LEARNING) == misses
    with pytest.raises(Refusal, match="every cell"):
        await student.carry_on(FINAL)
    assert not (await student.sit()).final


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        ("UPDATE courses SET sitting = '{'", "course is damaged"),
        ("UPDATE courses SET rules = 'x'", "course is damaged"),
        ("UPDATE courses SET passed = 1", "lack its badge"),
        ("UPDATE courses SET player_id = 2", "no owner"),
        ("DELETE FROM courses", "no course"),
        ("UPDATE course_cells SET due_at = 0", "impossible schedule"),
    ],
)
async def test_the_audit_finds_a_damaged_course(student, database, damage, problem):
    await student.enrol()
    await student.carry_on()
    await student.answer()
    await database.write(lambda tx: tx.run(damage))
    assert any(problem in line for line in (await audit(database)).problems)
    for table in ("courses", "course_cells"):
        await database.write(lambda tx, table=table: tx.run(f"DELETE FROM {table}"))
