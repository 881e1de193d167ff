"""The use cases of the course: choosing its rules, looking at it, and going through a sitting."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NamedTuple

from blackjack.rules import Move, Rules
from blackjack.solver.position import playing_rules
from blackjack.training.course import Course, Lesson
from bot.play import Invoker, Refusal, gameplay, rules_policy
from bot.workers import Workers
from cogs.training.service import drills, real_play, sittings
from cogs.training.service.drills import Answer
from cogs.training.service.learner import MISSED_CELLS, Learner, course_for
from db import Database, Transaction, courses, players
from db.courses import Enrolment, Sitting

FINAL = "final"  # in the menu of lessons


class Places(NamedTuple):
    """The rules that a player can choose, besides the named tables."""

    here: Rules
    own: Rules | None
    enrolled: bool


class Progress(NamedTuple):
    learner: Learner
    now: float
    unlearnt: int | None = None  # by a change of rules just now
    previous: Answer | None = None
    tested_out: bool | None = None  # whether that answer passed a lesson's test, if it ended one

    @property
    def is_testing(self) -> bool:
        return bool((sitting := self.learner.enrolment.sitting) and sitting.is_testing)


async def places(tx: Transaction, invoker: Invoker) -> Places:
    own, enrolment = await players.saved_rules(tx, invoker.player_id), await courses.find(tx, invoker.player_id)
    here = await rules_policy.rules_for(tx, invoker, None)
    return Places(here, Rules.spelt(own) if own else None, enrolment is not None)


async def open_course(database: Database, workers: Workers, invoker: Invoker) -> Progress | Places:
    """Show a player's course, or ask where they will play if they have none."""
    if await database.read(courses.find, invoker.player_id):
        return await progress(database, workers, invoker.player_id)
    await database.write(players.lock_or_create, invoker.player_id)
    return await database.read(places, invoker)


async def choose_rules(database: Database, workers: Workers, invoker: Invoker, table: str) -> Progress:
    """Make a table's rules those of the course. They are copied, so they hold in every server."""
    player_id, rules = invoker.player_id, await database.read(rules_policy.rules_for, invoker, table)
    course = await course_for(workers.slow, player_id, playing_rules(rules))
    unlearnt = await database.write(_enrol, player_id, course)
    return (await progress(database, workers, player_id))._replace(unlearnt=unlearnt)


async def _enrol(tx: Transaction, player_id: int, course: Course) -> int | None:
    """Set a player's rules. Return how many cells that has unlearnt, or None if they had no other rules."""
    await gameplay.lock_existing(tx, player_id)
    old = await courses.find(tx, player_id)
    if old and old.rules == course.rules:
        return None
    await courses.save(tx, player_id, replace(old or Enrolment(course.rules), rules=course.rules, sitting=None))
    learner = await Learner.lock(tx, player_id, course)
    # A known cell that the new rules change or lack is kept, in case the player goes back. A missed one is not.
    for cell in sorted(learner.learning - learner.memories.keys()):
        await courses.forget(tx, player_id, cell)
        await MISSED_CELLS.drop(tx, player_id, cell)
    return len(learner.outdated) if old else None


async def progress(database: Database, workers: Workers, player_id: int) -> Progress:
    """Bring a player's course up to date with their play, and return it."""
    return await database.write(_look, player_id, await _caught_up(database, workers, player_id))


async def _look(tx: Transaction, player_id: int, course: Course) -> Progress:
    return Progress(await Learner.lock(tx, player_id, course), tx.now)


async def carry_on(database: Database, workers: Workers, player_id: int, choice: str = "") -> Progress:
    """Go on with the open sitting, or begin the next. A `choice` of a lesson or FINAL begins one on that."""

    async def go_on(tx: Transaction, learner: Learner) -> None:
        sitting, chosen = learner.enrolment.sitting, Lesson(choice) if choice in learner.course.lessons else None
        if sitting and (sitting.is_testing or (sitting.question and not choice)):
            return
        if choice == FINAL and not learner.knows_all:
            raise Refusal("The final test opens once you know every cell. Carry on, or test out of the lessons.")
        await sittings.begin(tx, learner, chosen, final=choice == FINAL or (learner.is_ready and not chosen))

    return await _change(database, player_id, await _caught_up(database, workers, player_id), go_on)


async def leave_introduction(database: Database, workers: Workers, player_id: int, token: int, test: bool) -> Progress:
    """Go from a lesson's page to its first question, or to its test. A stale press only shows the sitting again."""

    async def leave(tx: Transaction, learner: Learner) -> None:
        if (sitting := _open_sitting(learner.enrolment, token)) and sitting.introducing:
            sitting.introducing = False
            if test and not sitting.final:
                await sittings.test_out(tx, learner, sitting)

    _, course = await _enrolled(database, workers, player_id)
    return await _change(database, player_id, course, leave)


async def give_up(database: Database, workers: Workers, player_id: int, token: int) -> Progress:
    """End the final test early. Its misses so far stand."""

    async def stop(tx: Transaction, learner: Learner) -> None:
        if (sitting := _open_sitting(learner.enrolment, token)) and sitting.is_testing:
            sitting.question = None

    _, course = await _enrolled(database, workers, player_id)
    return await _change(database, player_id, course, stop)


async def answer(database: Database, workers: Workers, player_id: int, token: int, move: Move) -> Progress:
    """Grade an answer and ask the next question. A stale press only shows the sitting again."""
    enrolment, course = await _enrolled(database, workers, player_id)
    given = None
    if (sitting := _open_sitting(enrolment, token)) and sitting.question:
        given = await drills.solve_answer(workers.quick, player_id, sitting.question[1], move)
    return await database.write(_record, player_id, course, token, given)


async def _record(tx: Transaction, player_id: int, course: Course, token: int, given: Answer | None) -> Progress:
    learner = await Learner.lock(tx, player_id, course)
    if given is None or (sitting := _open_sitting(learner.enrolment, token)) is None:
        return Progress(learner, tx.now)
    tested_out = await sittings.record(tx, learner, sitting, given)
    await sittings.ask_next(tx, learner, sitting)
    await learner.save(tx)
    return Progress(learner, tx.now, previous=None if sitting.final else given, tested_out=tested_out)


def _open_sitting(enrolment: Enrolment, token: int) -> Sitting | None:
    sitting = enrolment.sitting
    return sitting if sitting and sitting.question and sitting.token == token else None


async def _enrolled(database: Database, workers: Workers, player_id: int) -> tuple[Enrolment, Course]:
    if (enrolment := await database.read(courses.find, player_id)) is None:
        raise Refusal("That button belongs to a course that you no longer have. `/train` starts one.")
    return enrolment, await course_for(workers.slow, player_id, enrolment.rules)


async def _caught_up(database: Database, workers: Workers, player_id: int) -> Course:
    enrolment, course = await _enrolled(database, workers, player_id)
    await real_play.catch_up(database, workers.grading, player_id, course, enrolment.counted)
    return course


async def _change(
    database: Database, player_id: int, course: Course, change: Callable[[Transaction, Learner], Awaitable[None]]
) -> Progress:
    async def work(tx: Transaction) -> Progress:
        learner = await Learner.lock(tx, player_id, course)
        await change(tx, learner)
        await learner.save(tx)
        return Progress(learner, tx.now)

    return await database.write(work)
