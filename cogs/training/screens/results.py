"""How a sitting ends: its score and what improved, or the result of the final test."""

from blackjack.training.cells import CourseCell
from blackjack.training.course import FINAL_MISSES
from blackjack.training.puzzles import NOMINAL_BET
from bot.language import Language
from bot.ui import components as ui
from bot.ui import hands
from bot.ui.advice import chip_value
from bot.ui.badges import announcement
from cogs.guide.buttons import GuideButton
from cogs.training.screens.cells import cell_name
from cogs.training.screens.lessons import LESSON_WORDS
from cogs.training.screens.overview import carry_on_button, keepsake_buttons, known_line, my_chart_button, next_line
from cogs.training.service.course import Progress
from cogs.training.service.learner import Learner, Status
from cogs.training.service.sittings import passes_final
from db.badges import Badge
from db.courses import Sitting

_MOST_NAMED = 4  # cells in one line
_MOST_MISSES = 8
_HANDS = 100
_BAR_LENGTH = 12


def _score(say: Language, sitting: Sitting) -> str:
    return say(
        "{right} of {total} right", right=sum(each.passed for each in sitting.answers), total=len(sitting.answers)
    )


def _named(say: Language, cells: list[CourseCell]) -> str:
    return ui.dotted(*[cell_name(say, cell) for cell in cells[:_MOST_NAMED]], "…" * (len(cells) > _MOST_NAMED))


def _onward(say: Language) -> ui.Component | None:
    return ui.row(carry_on_button(say), my_chart_button(say))


def summary_screen(say: Language, progress: Progress, sitting: Sitting, before: list[ui.Component | None]) -> ui.Screen:
    learner = progress.learner
    gained, learning = len(learner.cells(Status.KNOWN)) - sitting.known_before, learner.cells(Status.LEARNING)
    filled = _BAR_LENGTH * len(learner.cells(Status.KNOWN)) // len(learner.course.cells)
    done = [say(LESSON_WORDS[each].title) for each in learner.lessons_done() if each not in sitting.done_before]
    mended = [cell for cell in dict.fromkeys(sitting.mended) if cell not in learning]
    return ui.screen(
        *before,
        ui.text(
            f"### {_score(say, sitting)}",
            "▰" * filled + "▱" * (_BAR_LENGTH - filled),
            ui.sentences(known_line(say, learner), f"(+{gained})" if gained > 0 else None),
            # Translators, for each: The colon is followed by a list.
            say("✅ **Lessons finished:** {lessons}", lessons=ui.dotted(*done)) if done else None,
            say("📈 **Missed before, known now:** {cells}", cells=_named(say, mended)) if mended else None,
            say("🔁 **Still learning:** {cells}", cells=_named(say, learning)) if learning else None,
            next_line(say, progress),
        ),
        _onward(say),
        colour=ui.Colour.COACH,
    )


def final_result_screen(say: Language, learner: Learner, sitting: Sitting) -> ui.Screen:
    missed = [answer.cell for answer in sitting.answers if not answer.passed]
    moves = {cell: hands.move_name(say, learner.course.cells[cell].move) for cell in missed[:_MOST_MISSES]}
    lines = [f"-# ❌ {cell_name(say, cell)} → {move}" for cell, move in moves.items()]
    lines += ["-# …"] * (len(missed) > _MOST_MISSES)
    if near := sum(each.passed and each.move is not learner.course.cells[each.cell].move for each in sitting.answers):
        lines.append(say("-# Counted as right, though the chart's move is slightly better: {number}", number=near))
    if not passes_final(sitting):
        advice = say(
            "To pass, finish with at most {misses} misses. Carry on to relearn any, and then take it again.",
            misses=FINAL_MISSES,
        )
        heading = say("### Not yet: {score}", score=_score(say, sitting))
        return ui.screen(ui.text(heading, advice, *lines), _onward(say), colour=ui.Colour.COACH)
    return ui.screen(
        ui.text(
            say("### Ready for a real table: {score}", score=_score(say, sitting)),
            announcement(say, Badge.TABLE_READY) if sitting.new_badge else None,
            *lines,
        ),
        ui.text(_cost(say, learner)),
        ui.row(*keepsake_buttons(say, learner)),
        ui.text(say("To go further, `/count` teaches you to count cards.")),
        ui.row(
            # Translators: It starts /count.
            ui.button(say.label("Learn to count"), GuideButton.TRY.id("count"), ui.Style.GO),
            my_chart_button(say),
        ),
        colour=ui.Colour.WON,
    )


def _cost(say: Language, learner: Learner) -> str:
    staked = _HANDS * NOMINAL_BET
    perfect = say(
        "Over {hands} hands at a bet of {bet}, perfect play averages **{chips}** chips.",
        hands=_HANDS,
        bet=say.chips(NOMINAL_BET),
        chips=chip_value(say, -learner.course.edge_percent / 100 * staked),
    )
    if not learner.cost:
        return ui.sentences(perfect, say("No errors are left in what you have been asked."))
    cost = chip_value(say, learner.cost * staked, sign=False)
    return ui.sentences(perfect, say("Your remaining errors would cost **{chips}** more.", chips=cost))
