"""The menu of /count and the screen of each step. The last two steps' are in shoe.py, report.py and worth.py."""

from itertools import pairwise

from blackjack.cards import DECK
from blackjack.counting.count_down import AT_A_TIME, BATCHES, CountDown
from blackjack.counting.drills import Choice, Division, Flash, Tray
from blackjack.counting.hi_lo import HALF_DECK, running_count
from bot.language import Language, phrase
from bot.ui import components as ui
from bot.ui import hands
from bot.ui.hands import Faces
from bot.ui.rules import full_table_line
from cogs.counting.pictures.tray import Marks
from cogs.counting.scoring import RIGHT_TO_TYPE, has_passed
from cogs.counting.screens import common
from cogs.counting.screens.common import STEP_NAMES, control_id
from cogs.counting.screens.report import report_screen
from cogs.counting.screens.shoe import shoe_screen
from cogs.counting.screens.tray import tray_screen
from cogs.counting.service import CountAction, Lesson, Menu
from cogs.training.screens.questions import puzzle_lines
from db.counting import Step

_ABOUT = {
    Step.RUNNING: phrase("Add up cards as they come."),
    Step.COUNT_DOWN: phrase("Do it against the clock."),
    Step.TRAY: phrase("Judge them from the discard tray."),
    Step.TRUE: phrase("Allow for the decks that are left."),
    Step.DEVIATIONS: phrase("Know when the count changes the play."),
    Step.SHOE: phrase("Count, bet and play a whole shoe."),
    Step.WORTH: phrase("See what counting wins, and what it risks."),
}
_NEXT_STEP = dict(pairwise(Step))


def menu_screen(say: Language, menu: Menu) -> ui.Screen:
    suggested = next((step for step, score in menu.items() if not has_passed(score)), Step.WORTH)
    steps = [
        ui.section(
            ui.text(
                f"**{say(STEP_NAMES[step])}**",
                say(_ABOUT[step]),
                common.score_line(say, step, score) if score.answered else None,
            ),
            # Translators: It opens a step of the lessons.
            common.open_button(say.label("Open"), step, ui.Style.GO if step is suggested else ui.Style.PLAIN),
        )
        for step, score in menu.items()
    ]
    return ui.screen(
        ui.text(say("### Learn to count cards"), say("Hi-Lo step by step, with no chips at stake.")),
        *steps,
        ui.text(say("-# Rounds for chips get a fresh shoe each, so counting gains nothing there.")),
        colour=ui.Colour.COACH,
    )


def lesson_screen(say: Language, lesson: Lesson, faces: Faces) -> ui.Screen:
    """Show the open exercise."""
    match lesson.exercise:
        case Flash() as flash:
            return _flash_screen(say, lesson, flash, faces)
        case CountDown() as deck:
            return _count_down_screen(say, lesson, deck, faces)
        case Tray() as tray:
            return _decks_left_screen(say, lesson, tray)
        case Division() as division:
            return _division_screen(say, lesson, division)
        case Choice() as choice:
            return _choice_screen(say, lesson, choice, faces)
        case shoe:
            return (report_screen if shoe.over else shoe_screen)(say, lesson, shoe, faces)


def _drill_screen(
    say: Language,
    lesson: Lesson,
    *body: ui.Component | None,
    answers: ui.Component | None,
    waiting: bool,
    onward: ui.Component | None = None,
) -> ui.Screen:
    """Lay out an exercise between its lesson and its buttons. `onward` takes the place of Next."""
    step, rules = lesson.state.step, full_table_line(say, lesson.state.rules)
    return ui.screen(
        common.heading(say, step),
        ui.divider(),
        *body,
        ui.text(
            say("**You now count under these rules:** {rules}", rules=rules) if lesson.chose_rules else None,
            common.score_line(say, step, lesson.score),
        ),
        answers,
        ui.row(
            onward
            or ui.button(say.label("Next"), control_id(lesson, CountAction.NEXT), ui.Style.GO, enabled=not waiting),
            common.menu_button(say),
            # Translators: To the next step.
            common.open_button(say.label("Move on"), _NEXT_STEP[step], ui.Style.PRIMARY)
            if has_passed(lesson.score)
            else None,
        ),
        colour=ui.Colour.COACH,
    )


def _flash_screen(say: Language, lesson: Lesson, flash: Flash, faces: Faces) -> ui.Screen:
    question, answers = flash.question, common.answer_row(say, lesson, flash.question)
    if question and question.said is not None:
        working = ui.text(common.verdict(say, question), *common.adding_up(say, flash.start, flash.batches, faces))
        return _drill_screen(say, lesson, working, answers=answers, waiting=False)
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
    return _drill_screen(say, lesson, body, answers=answers, waiting=question is not None)


def _count_down_screen(say: Language, lesson: Lesson, deck: CountDown, faces: Faces) -> ui.Screen:
    if question := deck.question:
        waiting = question.said is None
        lines = [say("**What is the running count now?**")] if waiting else _count_down_result(say, lesson, deck, faces)
        body = ui.text(f"## {common.seconds(say, deck.taken_ms)}", *lines)
        # Translators: It forgets the player's best time, which may have been a lucky guess.
        clear = ui.button(say.label("Clear my best"), control_id(lesson, CountAction.CLEAR))
        answers = common.answer_row(say, lesson, question) or ui.row(clear if lesson.score.best_ms else None)
        return _drill_screen(say, lesson, body, answers=answers, waiting=waiting)
    # Each of these screens has the same lines, so that the button stays under the player's thumb.
    shown = len(deck.batches)
    cards = hands.spread(deck.batches[-1] if shown else [None] * AT_A_TIME, faces)
    progress = say("Cards: {shown} of {total}", shown=shown * AT_A_TIME, total=BATCHES * AT_A_TIME)
    # Translators, for each: It starts or stops the clock. Start also begins a lesson or a test.
    label = {0: say.label("Start"), BATCHES: say.label("Stop")}.get(shown, say.label("Next"))
    flip = ui.button(label, control_id(lesson, CountAction.FLIP, deck.number), ui.Style.GO)
    return _drill_screen(say, lesson, ui.text(f"# {cards}", progress), answers=None, waiting=False, onward=flip)


def _count_down_result(say: Language, lesson: Lesson, deck: CountDown, faces: Faces) -> list[str | None]:
    assert deck.question
    is_best = deck.question.passed and deck.taken_ms == lesson.score.best_ms > 0
    return [
        common.verdict(say, deck.question),
        say("🏆 **That is your best time.**") if is_best else None,
        say(
            "Held back: {cards}. These count {held}, and a whole deck counts 0.",
            cards=hands.spread(deck.unseen, faces),
            held=ui.signed(running_count(deck.unseen)),
        ),
    ]


def _decks_left_screen(say: Language, lesson: Lesson, tray: Tray) -> ui.Screen:
    decks, discarded, question = tray
    waiting, right = question.said is None, lesson.score.latest_correct

    def written(halves: int) -> str:
        return say.number(halves / 2, "g")

    if waiting:
        marks = Marks.NONE if right >= RIGHT_TO_TYPE else Marks.DECKS if 2 * right >= RIGHT_TO_TYPE else Marks.NUMBERED
        words = ui.text(common.shoe_size(say, decks), say("**How many decks are left?**"))
    else:
        marks, played = Marks.NUMBERED, written(round(discarded / HALF_DECK))
        working = f"{decks} − {played} = {written(question.right)}"
        truth = say("Cards in the tray: {cards}. Decks left: {working}.", cards=discarded, working=working)
        words = ui.text(common.verdict(say, question, written), truth)
    answers = common.answer_row(say, lesson, question, written)

    def around(picture: ui.Component | None) -> ui.Screen:
        return _drill_screen(say, lesson, picture, words, answers=answers, waiting=waiting)

    return tray_screen(say, around, decks, discarded, marks, "" if waiting else written(question.right))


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
        say, lesson, ui.text(*lines), answers=common.answer_row(say, lesson, question), waiting=question.said is None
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
    return _drill_screen(say, lesson, ui.text(*lines), answers=ui.row(*moves), waiting=waiting)
