"""The list of /count's steps, and the first three of them."""

from blackjack.cards import DECK
from blackjack.counting.drills import Choice, Division, Flash
from blackjack.counting.hi_lo import running_count
from bot.language import Language, phrase
from bot.ui import hands
from bot.ui.components import Colour, Component, Screen, Style, button, divider, row, screen, section, signed, text
from bot.ui.hands import Faces
from cogs.counting.screens import common as words
from cogs.counting.screens.common import STEP_NAMES, control_id
from cogs.counting.service import Lesson, Menu, Verb
from cogs.training.screens import puzzle_lines
from db.counting import Step

_ABOUT = {
    Step.RUNNING: phrase("Add up cards as they come."),
    Step.TRUE: phrase("Allow for the decks that are left."),
    Step.DEVIATIONS: phrase("Know when the count changes the play."),
    Step.SHOE: phrase("Count, bet and play a whole shoe."),
}


def menu_screen(say: Language, menu: Menu) -> Screen:
    suggested = next((step for step, record in menu.records.items() if not record.ready), Step.SHOE)
    steps = [
        section(
            text(
                f"**{step}. {say(STEP_NAMES[step])}**", say(_ABOUT[step]), f"-# {words.record_line(say, step, record)}"
            ),
            # Translators: It opens a step of the lessons.
            words.open_button(say.label("Open"), step, Style.GO if step is suggested else Style.PLAIN),
        )
        for step, record in menu.records.items()
    ]
    return screen(
        text(say("### Learn to count cards"), say("Hi-Lo in four steps, with no chips at stake.")),
        *steps,
        text(say("-# Rounds for chips get a fresh shoe each, so counting gains nothing there.")),
        colour=Colour.COACH,
    )


def _drill_screen(
    say: Language, lesson: Lesson, body: Component, answers: Component | None, *, waiting: bool
) -> Screen:
    step = lesson.counter.step
    return screen(
        words.heading(say, step),
        divider(),
        body,
        text(f"-# {words.record_line(say, step, lesson.record)}"),
        answers,
        row(
            button(say.label("Next"), control_id(lesson, Verb.NEXT), Style.GO, enabled=not waiting),
            words.menu_button(say),
            # Translators: To the next step.
            words.open_button(say.label("Move on"), Step(step + 1), Style.PRIMARY) if lesson.record.ready else None,
        ),
        colour=Colour.COACH,
    )


def flash_screen(say: Language, lesson: Lesson, flash: Flash, faces: Faces) -> Screen:
    question = flash.question
    if question and question.said is not None:
        working = text(words.verdict(say, question), *words.adding_up(say, flash.start, flash.batches, faces))
        return _drill_screen(say, lesson, working, words.answer_row(lesson, question), waiting=False)
    reminder = None
    if flash.seen == flash.batches[0]:
        reminder = say("These cards are from a new shuffle, so start at 0.")
    elif lesson.resumed or len(flash.batches) == 1:
        before = running_count(flash.seen) - running_count(flash.batches[-1])
        reminder = say("The count before these cards is **{count}**.", count=signed(before))
    body = text(
        reminder,
        f"# {hands.spread(flash.batches[-1], faces)}",
        say("**What is the running count now?**") if question else say("Add these to your count."),
    )
    return _drill_screen(say, lesson, body, words.answer_row(lesson, question), waiting=question is not None)


def division_screen(say: Language, lesson: Lesson, division: Division) -> Screen:
    running, unseen, question = division
    lines = [
        say("Running count: **{count}**", count=signed(running)),
        say("Unseen decks: **{decks}**", decks=say.number(unseen / len(DECK), ".1f")),
    ]
    if question.said is None:
        lines.append(say("**What is the true count?**"))
    else:
        nearest = say("To the nearest half, the decks are {decks}.", decks=words.decks(say, unseen))
        lines += [words.verdict(say, question), nearest, words.dividing(say, running, unseen)]
    return _drill_screen(say, lesson, text(*lines), words.answer_row(lesson, question), waiting=question.said is None)


def choice_screen(say: Language, lesson: Lesson, choice: Choice, faces: Faces) -> Screen:
    deviation, waiting = choice.deviation, choice.said is None
    lines = [*puzzle_lines(say, deviation.puzzle, faces), say("True count: **{count}**", count=signed(deviation.true))]
    if choice.said:
        lines += [words.move_verdict(say, choice.said, deviation.right), words.index_rule(say, deviation)]
    elif choice.returning:
        lines.append(say("-# You missed this one before."))
    moves = [
        hands.move_button(say, move, control_id(lesson, Verb.MOVE, move), enabled=waiting)
        for move in deviation.puzzle.moves
    ]
    return _drill_screen(say, lesson, text(*lines), row(*moves), waiting=waiting)
