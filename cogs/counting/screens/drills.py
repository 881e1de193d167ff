"""The menu of /count and the screen of each step. Those of the shoe are made in shoe.py."""

from blackjack.cards import DECK
from blackjack.counting.drills import Choice, Division, Flash
from blackjack.counting.hi_lo import running_count
from bot.language import Language, phrase
from bot.ui import components as ui
from bot.ui import hands
from bot.ui.hands import Faces
from cogs.counting.scoring import has_passed
from cogs.counting.screens import common
from cogs.counting.screens.common import STEP_NAMES, control_id
from cogs.counting.screens.shoe import report_screen, shoe_screen
from cogs.counting.service import CountAction, Lesson, Menu
from cogs.training.screens.questions import puzzle_lines
from db.counting import Step

_ABOUT = {
    Step.RUNNING: phrase("Add up cards as they come."),
    Step.TRUE: phrase("Allow for the decks that are left."),
    Step.DEVIATIONS: phrase("Know when the count changes the play."),
    Step.SHOE: phrase("Count, bet and play a whole shoe."),
}


def menu_screen(say: Language, menu: Menu) -> ui.Screen:
    suggested = next((step for step, score in menu.items() if not has_passed(score)), Step.SHOE)
    steps = [
        ui.section(
            ui.text(f"**{step}. {say(STEP_NAMES[step])}**", say(_ABOUT[step]), common.score_line(say, step, score)),
            # Translators: It opens a step of the lessons.
            common.open_button(say.label("Open"), step, ui.Style.GO if step is suggested else ui.Style.PLAIN),
        )
        for step, score in menu.items()
    ]
    return ui.screen(
        ui.text(say("### Learn to count cards"), say("Hi-Lo in four steps, with no chips at stake.")),
        *steps,
        ui.text(say("-# Rounds for chips get a fresh shoe each, so counting gains nothing there.")),
        colour=ui.Colour.COACH,
    )


def lesson_screen(say: Language, lesson: Lesson, faces: Faces) -> ui.Screen:
    """Show the open exercise. The report on a finished shoe has a picture, so run that one on a worker."""
    match lesson.exercise:
        case Flash() as flash:
            return _flash_screen(say, lesson, flash, faces)
        case Division() as division:
            return _division_screen(say, lesson, division)
        case Choice() as choice:
            return _choice_screen(say, lesson, choice, faces)
        case shoe:
            return (report_screen if shoe.over else shoe_screen)(say, lesson, shoe, faces)


def _drill_screen(
    say: Language, lesson: Lesson, body: ui.Component, answers: ui.Component | None, waiting: bool
) -> ui.Screen:
    step = lesson.state.step
    return ui.screen(
        common.heading(say, step),
        ui.divider(),
        body,
        ui.text(common.score_line(say, step, lesson.score)),
        answers,
        ui.row(
            ui.button(say.label("Next"), control_id(lesson, CountAction.NEXT), ui.Style.GO, enabled=not waiting),
            common.menu_button(say),
            # Translators: To the next step.
            common.open_button(say.label("Move on"), Step(step + 1), ui.Style.PRIMARY)
            if has_passed(lesson.score)
            else None,
        ),
        colour=ui.Colour.COACH,
    )


def _flash_screen(say: Language, lesson: Lesson, flash: Flash, faces: Faces) -> ui.Screen:
    question = flash.question
    if question and question.said is not None:
        working = ui.text(common.verdict(say, question), *common.adding_up(say, flash.start, flash.batches, faces))
        return _drill_screen(say, lesson, working, common.answer_row(lesson, question), waiting=False)
    reminder = None
    if flash.seen == flash.batches[0]:
        reminder = say("These cards are from a new shuffle, so start at 0.")
    elif lesson.resumed or len(flash.batches) == 1:
        before = running_count(flash.seen) - running_count(flash.batches[-1])
        reminder = say("The count before these cards is **{count}**.", count=ui.signed(before))
    body = ui.text(
        reminder,
        f"# {hands.spread(flash.batches[-1], faces)}",
        say("**What is the running count now?**") if question else say("Add these to your count."),
    )
    return _drill_screen(say, lesson, body, common.answer_row(lesson, question), waiting=question is not None)


def _division_screen(say: Language, lesson: Lesson, division: Division) -> ui.Screen:
    running, unseen, question = division
    lines = [
        say("Running count: **{count}**", count=ui.signed(running)),
        say("Unseen decks: **{decks}**", decks=say.number(unseen / len(DECK), ".1f")),
    ]
    if question.said is None:
        lines.append(say("**What is the true count?**"))
    else:
        nearest = say("To the nearest half, the decks are {decks}.", decks=common.decks(say, unseen))
        lines += [common.verdict(say, question), nearest, common.dividing(say, running, unseen)]
    return _drill_screen(
        say, lesson, ui.text(*lines), common.answer_row(lesson, question), waiting=question.said is None
    )


def _choice_screen(say: Language, lesson: Lesson, choice: Choice, faces: Faces) -> ui.Screen:
    deviation, waiting = choice.deviation, choice.said is None
    lines = [
        *puzzle_lines(say, deviation.puzzle, faces),
        say("True count: **{count}**", count=ui.signed(deviation.true)),
    ]
    if choice.said:
        lines += [common.move_verdict(say, choice.said, deviation.right), common.deviation_rule(say, deviation)]
    elif choice.returning:
        lines.append(say("-# You missed this one before."))
    moves = [
        hands.move_button(say, move, control_id(lesson, CountAction.MOVE, move), enabled=waiting)
        for move in deviation.puzzle.moves
    ]
    return _drill_screen(say, lesson, ui.text(*lines), ui.row(*moves), waiting=waiting)
