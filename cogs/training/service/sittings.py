"""Runs a sitting of the course: which cell it asks next, and when it is over."""

from blackjack.training.cells import CourseCell, puzzle_for
from blackjack.training.course import FINAL_MISSES, Lesson
from bot.play.exercises import new_token
from cogs.training.service import drills
from cogs.training.service.learner import MISSED_CELLS, Learner, Status
from db import Transaction, badges
from db.badges import Badge
from db.courses import Answered, Sitting

QUESTIONS = 20
_TOO_FEW = 3  # questions left, to begin a lesson with
_MOST_TRIES = 3  # at one cell. If the last is a miss, it waits for the next sitting
_REVIEW_EVERY = 4  # questions, while there are new cells too


async def begin(tx: Transaction, learner: Learner, chosen: Lesson | None, *, final: bool) -> None:
    sitting = Sitting(len(learner.cells(Status.KNOWN)), learner.lessons_done(), final, chosen)
    learner.enrolment.sitting = sitting
    if final:
        sitting.test = learner.course.final_test(drills.chance)
        drills.chance.shuffle(sitting.test)
    await ask_next(tx, learner, sitting)
    sitting.introducing |= final


async def test_out(tx: Transaction, learner: Learner, sitting: Sitting) -> None:
    """Swap the lesson that is being introduced for its test."""
    sitting.test = learner.course.lesson_test(sitting.introduced[-1])
    drills.chance.shuffle(sitting.test)
    await ask_next(tx, learner, sitting)


async def record(tx: Transaction, learner: Learner, sitting: Sitting, given: drills.Answer) -> bool | None:
    """Count the answer to the open question. If that ends a lesson's test, return whether the test was passed."""
    assert sitting.question
    cell, passed = sitting.question[0], given.passed
    was_learning = cell in learner.learning
    await learner.note_answer(tx, cell, given.loss)
    sitting.answers.append(Answered(cell, given.move, passed))
    if was_learning and cell not in learner.learning:
        sitting.mended.append(cell)
    if not passed and sum(answer.cell == cell for answer in sitting.answers) >= _MOST_TRIES:
        left = max(QUESTIONS - len(sitting.answers), 0)
        await MISSED_CELLS.add(tx, learner.player_id, cell, due=learner.enrolment.answered + left)
    if not sitting.test:
        return None
    sitting.test = sitting.test[1:] if passed or sitting.final else []
    if sitting.test:
        return None
    if sitting.final:
        if passes_final(sitting):
            learner.enrolment.passed = True
            sitting.new_badge = bool(await badges.award(tx, learner.player_id, Badge.TABLE_READY))
        return None
    if passed:
        learner.credit(learner.cells(Status.UNSEEN, learner.course.lesson_of(cell)), tx.now)
        sitting.chosen = None
    return passed


def passes_final(sitting: Sitting) -> bool:
    return not sitting.test and sum(not answer.passed for answer in sitting.answers) <= FINAL_MISSES


async def ask_next(tx: Transaction, learner: Learner, sitting: Sitting) -> None:
    """Open the next question, behind its lesson's page if that is new to the sitting. Or else end the sitting."""
    cell, new_lesson = None, None
    if sitting.test or sitting.final:
        cell = next(iter(sitting.test), None)
    else:
        if (left := QUESTIONS - len(sitting.answers)) > 0:
            cell, is_taught = await _choose(tx, learner, sitting)
            if cell and is_taught and (lesson := learner.course.lesson_of(cell)) not in sitting.introduced:
                cell, new_lesson = (cell, lesson) if left > _TOO_FEW else (None, None)
        cell = cell or _miss_yet_to_return(sitting)
    if new_lesson:
        sitting.introduced.append(new_lesson)
    sitting.token, sitting.introducing = new_token(drills.chance), bool(new_lesson)
    course = learner.course
    sitting.question = (cell, puzzle_for(drills.chance, course.rules, cell, course.cells[cell])) if cell else None


async def _choose(tx: Transaction, learner: Learner, sitting: Sitting) -> tuple[CourseCell | None, bool]:
    """Choose a miss that is due, a review or a new cell. Say too whether it is asked as part of its lesson."""
    asked = {answer.cell for answer in sitting.answers}
    chosen = [cell for cell in learner.course.lessons[sitting.chosen] if cell not in asked] if sitting.chosen else []
    chosen.sort(key=lambda cell: learner.status(cell) is Status.KNOWN)
    unseen = learner.cells(Status.UNSEEN)
    if not asked and (chosen or unseen):  # a sitting opens with its lesson's page
        return (chosen or unseen)[0], True
    missed = await MISSED_CELLS.next_due(tx, learner.player_id, learner.enrolment.answered)
    if missed and (missed in asked or not chosen):
        return missed, False
    if chosen:
        return chosen[0], True
    reviews = _reviews(learner, asked, tx.now)
    is_reviews_turn = len(sitting.answers) % _REVIEW_EVERY == _REVIEW_EVERY - 1
    if is_reviews_turn and reviews and learner.memories[reviews[0]].due_at <= tx.now:
        return reviews[0], False
    if unseen:
        return unseen[0], True
    if asked and learner.is_ready:
        return None, False
    return next(iter(reviews or learner.cells(Status.LEARNING)), None), False


def _reviews(learner: Learner, asked: set[CourseCell], now: float) -> list[CourseCell]:
    """Return the known cells that the sitting has not asked. First come those that are due, hardest first."""

    def urgency(cell: CourseCell) -> tuple[bool, bool, bool, float]:
        memory = learner.memories[cell]
        due = memory.due_at <= now
        return not due, due and not memory.misses, due and cell not in learner.course.key_cells, memory.due_at

    return sorted([cell for cell in learner.cells(Status.KNOWN) if cell not in asked], key=urgency)


def _miss_yet_to_return(sitting: Sitting) -> CourseCell | None:
    """Return a cell that has not been asked again since the sitting's first miss of it.

    If that was the last question, whose answer is still on the screen, another goes first.
    """
    returned: dict[CourseCell, bool] = {}
    for cell, _, passed in sitting.answers:
        if cell in returned or not passed:
            returned[cell] = cell in returned
    owed, asked = [cell for cell, has in returned.items() if not has], [answer.cell for answer in sitting.answers]
    return next((cell for cell in owed + asked if cell != asked[-1]), None) if owed else None
