"""The screens of a sitting: a lesson's page, and each question."""

from blackjack.training.course import FINAL_MISSES, Lesson
from bot.language import Language
from bot.ui import components as ui
from bot.ui.hands import MOVE_WORDS, Faces
from bot.ui.spoken_chart import spoken_rows
from cogs.training.buttons import TrainingButton
from cogs.training.pictures import tile_of
from cogs.training.screens.cells import drawing, in_rows
from cogs.training.screens.lessons import LESSON_WORDS, lesson_name
from cogs.training.screens.overview import my_chart_button, overview_screen
from cogs.training.screens.questions import answer_feedback, question
from cogs.training.screens.results import final_result_screen, summary_screen
from cogs.training.service.course import Progress
from cogs.training.service.learner import Learner, Status
from cogs.training.service.sittings import QUESTIONS
from db.courses import Sitting


def sitting_screen(say: Language, progress: Progress, faces: Faces) -> ui.Screen:
    learner, sitting = progress.learner, progress.learner.enrolment.sitting
    if sitting is None:  # an old button, after a change of rules
        return overview_screen(say, progress)
    # A right answer's reasons would push a lesson's page or a score out of sight.
    brief = bool(progress.previous and progress.previous.passed and (sitting.introducing or not sitting.question))
    before = [*answer_feedback(say, progress.previous, faces, brief=brief), _test_verdict(say, progress.tested_out)]
    if sitting.question is None:
        return (
            final_result_screen(say, learner, sitting)
            if sitting.final
            else summary_screen(say, progress, sitting, before)
        )
    if sitting.introducing:
        return _final_page(say, sitting) if sitting.final else _lesson_page(say, learner, sitting, before)
    heading = _heading(say, learner, sitting)
    asked = question(
        say, heading, sitting.question[1], faces, lambda move: TrainingButton.COURSE_ANSWER.id(sitting.token, move)
    )
    # Translators: It leaves the final test. It must not read as the move Surrender.
    give_up = ui.button(say.label("Give up"), TrainingButton.GIVE_UP.id(sitting.token))
    # It is at the top, out of reach of a thumb that is aiming at a move.
    return ui.screen(ui.row(give_up) if sitting.final else None, *before, *asked, colour=ui.Colour.COACH)


def _test_verdict(say: Language, tested_out: bool | None) -> ui.Component | None:
    if tested_out is None:
        return None
    if tested_out:
        return ui.text(say("🎓 **You tested out of that lesson.**"))
    return ui.text(say("**That ends the test.** The lesson goes on as usual."))


def _heading(say: Language, learner: Learner, sitting: Sitting) -> str:
    assert sitting.question
    cell, number = sitting.question[0], len(sitting.answers) + 1
    if sitting.final:
        return ui.dotted(f"**{say('The final test')}**", f"{number}/{number + len(sitting.test) - 1}")
    if sitting.test:
        left = len(sitting.test)
        return say.plural("**Testing out** · {count} question left", "**Testing out** · {count} questions left", left)
    status, lesson = learner.status(cell), learner.course.lesson_of(cell)
    if status is Status.LEARNING:
        about = say.capital(say("missed before"))
    elif status is Status.UNSEEN or lesson is sitting.chosen:
        about = say(LESSON_WORDS[lesson].title)
    else:
        # Translators: A heading over a question that was learnt earlier, and has come back.
        about = say("Refresher")
    return ui.dotted(f"**{about}**", f"{number}/{max(number, QUESTIONS)}")


def _lesson_page(say: Language, learner: Learner, sitting: Sitting, before: list[ui.Component | None]) -> ui.Screen:
    course, lesson = learner.course, sitting.introduced[-1]
    moves = {cell: course.cells[cell].move for cell in course.lessons[lesson] if lesson is not Lesson.INSURANCE}
    rows = spoken_rows(say, in_rows({cell: say(MOVE_WORDS[move]) for cell, move in moves.items()}, merged=True))
    may_test = moves and learner.cells(Status.UNSEEN, lesson)

    def build(picture: ui.Component | None) -> ui.Screen:
        return ui.screen(
            *before,
            ui.text(f"### {lesson_name(say, course, lesson)}", say(LESSON_WORDS[lesson].rule_of_thumb)),
            picture,
            ui.text(*[f"-# {row}" for row in rows]) if rows else None,
            ui.row(
                ui.button(say.label("Start"), TrainingButton.START.id(sitting.token), ui.Style.GO),
                # Translators: It skips a lesson that the player already knows, by a short test.
                ui.button(say.label("Test out"), TrainingButton.TEST_OUT.id(sitting.token)) if may_test else None,
            ),
            colour=ui.Colour.COACH,
        )

    tiles = {cell: tile_of(move) for cell, move in moves.items()}
    description = say("This lesson's rows of the chart. The text gives them in words.")
    return ui.around_picture(build, "lesson.png", description, drawing(say, tiles)) if tiles else build(None)


def _final_page(say: Language, sitting: Sitting) -> ui.Screen:
    words = say(
        "It has {questions} questions, most of them close calls. There are no hints, and you see how you did only at "
        "the end. To pass, miss no more than {misses}.",
        questions=len(sitting.test),
        misses=FINAL_MISSES,
    )
    return ui.screen(
        ui.text(f"### {say('The final test')}", words),
        ui.row(
            ui.button(say.label("Start"), TrainingButton.START.id(sitting.token), ui.Style.GO),
            my_chart_button(say),
        ),
        colour=ui.Colour.COACH,
    )
