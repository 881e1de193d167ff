"""The course, through Discord."""

import json
import re
from dataclasses import replace
from random import Random

from blackjack.rules import CASINO, CLASSIC
from blackjack.training.cells import CourseCell
from blackjack.training.course import build_course
from blackjack.training.grading import Kind
from bot.play import Invoker, rules_policy
from bot.ui.hands import MOVE_LABELS, TEXT_FACES
from cogs.training.screens.overview import overview_screen, overview_words_screen
from cogs.training.screens.sitting import sitting_screen
from cogs.training.service import course
from cogs.training.service.learner import Learner, Status
from db import courses, personal
from db.courses import Enrolment, Memory, Sitting
from tests.cogs.training.learners import Student, worst
from tests.e2e.casino import best, button, buttons, private_words, words
from tests.support import assert_within_limits


async def enrolled(casino, table="default"):
    return await casino.choose(casino.ann, await casino.slash(casino.ann, "train"), "enrol", table)


async def status_of(casino, *cell):
    progress = await course.progress(casino.database, casino.env.bot.workers, casino.ann.id)
    return progress.learner.status(CourseCell(*cell))


async def asked(casino):
    return (await casino.sitting(casino.ann)).question[1]


async def test_it_asks_once_where_they_will_play_and_then_opens_on_their_chart(casino):
    first = await casino.slash(casino.ann, "train")
    assert "Where will you play?" in private_words(first)
    await casino.press(casino.ann, first, "I'm not sure")
    chart = await casino.slash(casino.ann, "train")
    assert re.search(r"Casino.*0 of 321 cells known.*Next: Lesson 1: Hit or stand", private_words(chart), re.S)
    assert [each.filename for each in chart.attachments] == ["course.png"]
    assert "Hard 8 to 17: unseen." in private_words(await casino.press(casino.ann, chart, "In words"))


async def test_their_own_table_can_be_chosen_later(casino):
    chart = await enrolled(casino)
    await casino.database.write(rules_policy.save_own, Invoker(casino.ann.id, None), replace(CLASSIC, decks=2))
    await casino.press(casino.ann, chart, "Change rules")
    assert re.search(
        "2 decks.*All that you have learnt holds", words(await casino.choose(casino.ann, chart, "enrol", "mine")), re.S
    )


async def test_a_sitting_outlasts_a_restart_and_ends_with_a_score(casino):
    ann, message = casino.ann, await enrolled(casino)
    assert "Hard 8: always hit." in words(await casino.press(ann, message, "Carry on"))
    await casino.press(ann, message, "Start")
    stale = button(message, MOVE_LABELS[worst(await asked(casino))])
    assert "is better" in words(await casino.send_id(ann, message, stale))
    assert not message.attachments
    await casino.restart()
    assert "2/20" in words(await casino.send_id(ann, message, stale))
    while "Carry on" not in buttons(message):
        await casino.press(ann, message, "Start" if "Start" in buttons(message) else best(await asked(casino)))
    assert re.search(
        r"19 of 20 right.*\(\+\d+\).*finished: Hit or stand.*known now: Hard 17 against 10", words(message), re.S
    )


async def test_unhinted_play_counts_from_before_the_course_too_and_only_once(casino):
    await casino.deal("T 6 3 T 5", "Stand")
    await enrolled(casino)
    await casino.deal("T 7 3 T", "Stand")
    await casino.deal("T 5 4 T 5", "Hint", "Stand")
    await casino.deal("4 T 5 T 7", "Hit", "Stand")
    assert await status_of(casino, Kind.HARD, 13, 6) is Status.KNOWN
    assert await status_of(casino, Kind.HARD, 13, 7) is Status.LEARNING
    assert await status_of(casino, Kind.HARD, 14, 5) is Status.UNSEEN
    assert await status_of(casino, Kind.HARD, 16, 10, True) is Status.KNOWN
    assert await status_of(casino, Kind.HARD, 16, 10) is Status.UNSEEN
    assert (await casino.database.read(courses.memories, casino.ann.id))[CourseCell(Kind.HARD, 13, 7)].misses == 1
    message = await casino.press(casino.ann, await casino.slash(casino.ann, "train"), "Carry on")
    assert "Lesson 1" in words(message)
    await casino.press(casino.ann, message, "Start")
    for _ in range(2):
        await casino.press(casino.ann, message, best(await asked(casino)))
    assert "Missed before" in words(message)


async def test_play_under_other_rules_counts_only_where_the_move_is_the_same(casino):
    await enrolled(casino, "casino")
    await casino.deal("6 A 5 7 T", "No insurance", "Hit")  # right at Classic, where the course would double
    await casino.deal("2 6 3 T 6 T 5", "Hit", "Hit")  # 11 in three cards says nothing about doubling
    assert await status_of(casino, Kind.INSURANCE, 0, 1) is Status.KNOWN
    assert await status_of(casino, Kind.HARD, 11, 1) is await status_of(casino, Kind.HARD, 11, 6) is Status.UNSEEN


async def test_a_blunder_counts_against_the_nearest_cell_and_an_easy_hand_for_none(casino):
    await enrolled(casino)
    await casino.deal("T 6 8 T 9", "Hit")
    await casino.deal("2 5 3 T 6 T", "Hit", "Stand")
    await casino.deal("T 7 9 T", "Stand")
    await casino.deal("2 2 3 T 4 T 5", "Hit", "Hit", "Stand")  # 9 in three cards was never tempted to double
    assert await status_of(casino, Kind.HARD, 17, 6) is await status_of(casino, Kind.HARD, 11, 5) is Status.LEARNING
    assert await status_of(casino, Kind.HARD, 17, 7) is await status_of(casino, Kind.HARD, 9, 2) is Status.UNSEEN


async def test_a_round_that_was_left_open_counts_when_it_ends(casino):
    ann = casino.ann
    await enrolled(casino)
    left_open = await casino.deal("T 6 3 T 5")
    casino.stack("T 7 7 T")
    hand = await casino.press(ann, await casino.slash(ann, "tournament", hands=10), "Play")
    await casino.press(ann, hand, "Place Bet", "Stand")
    assert await status_of(casino, Kind.HARD, 17, 7) is Status.KNOWN
    await casino.press(ann, left_open, "Stand")
    assert await status_of(casino, Kind.HARD, 13, 6) is Status.KNOWN


async def test_a_drill_counts_towards_the_course(casino):
    await enrolled(casino)
    drill = await casino.slash(casino.ann, "train", topic="pairs")
    puzzle = await casino.asked(casino.ann)
    await casino.press(casino.ann, drill, best(puzzle))
    assert await status_of(casino, Kind.PAIR, puzzle.hand[0], puzzle.upcard) is Status.KNOWN


async def test_the_final_test_has_no_hints_and_a_pass_leads_on(casino):
    ann = casino.ann
    student = await Student(casino.database, casino.env.bot.workers, None, ann.id).enrol()
    await student.reach_the_final()
    chart = await casino.slash(ann, "train")
    message = await casino.press(ann, await casino.slash(ann, "train"), "Carry on", "Start")
    while (puzzle := await asked(casino)).moves[0] != "hit":
        await casino.press(ann, message, best(puzzle))
    typed = " ".join("A" if card == 1 else str(card) for card in puzzle.hand)
    advice = await casino.slash(ann, "advise", hand=typed, upcard="A" if puzzle.upcard == 1 else str(puzzle.upcard))
    assert "has no hints" in private_words(advice)
    assert "❌" not in words(await casino.press(ann, message, MOVE_LABELS[worst(puzzle)]))
    for peek in (
        await casino.slash(ann, "train"),
        await casino.press(ann, chart, "In words"),
        await casino.choose(ann, chart, "lessons", "twelve"),
    ):
        assert words(peek) == words(message)
    await student.look()
    while len(student.sitting.test) > 1:
        await student.answer()
    message = await casino.slash(ann, "train")
    await casino.press(ann, message, best(await asked(casino)))
    cost = (await student.look()).cost * 100 * 100
    assert re.search(
        rf"59 of 60 right.*Table Ready.*averages −52.72 chips.*would cost {cost:.2f} more", words(message), re.S
    )
    for label, file in (("Chart to keep", "chart.png"), ("Print", "blackjack-chart.pdf")):
        assert [each.filename for each in (await casino.press(ann, message, label)).attachments] == [file]
    assert "count" in words(await casino.press(ann, message, "Learn to count")).lower()


async def test_giving_up_the_final_test_is_no_pass(casino):
    ann = casino.ann
    await (await Student(casino.database, casino.env.bot.workers, None, ann.id).enrol()).reach_the_final()
    message = await casino.press(ann, await casino.slash(ann, "train"), "Carry on", "Start")
    await casino.press(ann, message, best(await asked(casino)))
    assert "Not yet: 1 of 1 right" in words(await casino.press(ann, message, "Give up"))
    assert "It has 60 questions" in words(await casino.press(ann, message, "Carry on"))


async def test_a_course_is_exported_and_deleted_and_its_buttons_do_not_bring_it_back(casino):
    ann, message = casino.ann, await enrolled(casino)
    places = await casino.press(ann, await casino.slash(ann, "train"), "Change rules")
    await casino.press(ann, message, "Carry on", "Start")
    await casino.press(ann, message, MOVE_LABELS[worst(await asked(casino))])
    held = await casino.database.read(personal.collect, ann.id)
    assert len(json.loads(held["courses"][0]["sitting"])["answers"]) == held["course_cells"][0]["misses"] == 1
    await casino.press(ann, await casino.slash(ann, "privacy"), "Delete my data", "Yes")
    assert "no longer have" in words(await casino.press(ann, message, "Hit"))
    assert "deleted your data" in words(await casino.choose(ann, places, "enrol", "casino"))
    assert not any((await casino.database.read(personal.collect, ann.id)).values())


def patchy_progress(rules=CASINO):
    laid_out, chance = build_course(rules), Random(0)
    seen = {cell: facts for cell, facts in laid_out.cells.items() if chance.random() < 2 / 3}
    memories = {cell: Memory(facts.move, 1, 1, 0, 1, 0, 0) for cell, facts in seen.items()}
    learning = {cell for cell in memories if chance.random() < 1 / 2}
    return course.Progress(Learner(1, laid_out, Enrolment(rules), memories, learning), 0)


def test_a_patchy_chart_and_every_lesson_fit_a_message(say):
    progress = patchy_progress()
    learner = progress.learner
    screens = [overview_words_screen(say, progress), overview_screen(say, progress)]
    for lesson in learner.course.lessons:
        learner.enrolment.sitting = Sitting(0, [], question=(None, None), introducing=True, introduced=[lesson])
        screens.append(sitting_screen(say, progress, TEXT_FACES))
    for screen in screens:
        assert_within_limits(screen.components)
