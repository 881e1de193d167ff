"""The screen on which /train opens: the player's own chart, and what comes next."""

from blackjack.training.course import Lesson
from bot.language import ENGLISH, Language, phrase
from bot.ui import components as ui
from bot.ui.rules import full_table_line
from bot.ui.spoken_chart import spoken_rows
from cogs.coach.buttons import CoachButton
from cogs.training.buttons import TrainingButton
from cogs.training.pictures import tile_of
from cogs.training.screens.cells import drawing, in_rows
from cogs.training.screens.lessons import lesson_name
from cogs.training.service.course import FINAL, Progress
from cogs.training.service.learner import Learner, Status

_STATUS_WORDS = {
    # Translators, for each: How well the player knows a cell of the chart, as in "Hard 16: known against 2 to 6".
    Status.KNOWN: phrase("known"),
    Status.LEARNING: phrase("learning"),
    Status.UNSEEN: phrase("unseen"),
}


def known_line(say: Language, learner: Learner) -> str:
    known, total = len(learner.cells(Status.KNOWN)), len(learner.course.cells)
    # Translators: Cells of the strategy chart.
    return say("**{known} of {total}** cells known", known=known, total=total)


def next_line(say: Language, progress: Progress) -> str:
    """Say what Carry on leads to."""
    learner = progress.learner
    unseen, sitting = learner.cells(Status.UNSEEN), learner.enrolment.sitting
    if sitting.final if sitting and sitting.question else learner.is_ready:
        return say("**Next:** the final test.")
    if sitting and sitting.question:
        return say("**Next:** the rest of your sitting.")
    if unseen:
        return say("**Next:** {lesson}", lesson=lesson_name(say, learner.course, learner.course.lesson_of(unseen[0])))
    due_at = min(learner.memories[cell].due_at for cell in learner.course.cells)
    if learner.learning or due_at <= progress.now:
        return say("**Next:** a review of what you have missed or may be forgetting.")
    return say(
        "Nothing is due. Your next review is {when}, or carry on to practise now.", when=ui.relative_time(due_at)
    )


def carry_on_button(say: Language) -> ui.Component:
    # Translators: It goes on with the course.
    return ui.button(say.label("Carry on"), TrainingButton.CARRY_ON.id(), ui.Style.GO)


def my_chart_button(say: Language) -> ui.Component:
    # Translators: The player's own chart, which shows their progress.
    return ui.button(say.label("My chart"), TrainingButton.CHART.id())


def keepsake_buttons(say: Language, learner: Learner) -> list[ui.Component]:
    spelling = learner.course.rules.spelling
    return [
        # Translators: It shows the full strategy chart, as a picture to save.
        ui.button(say.label("Chart to keep"), CoachButton.CHART.id(spelling)),
        ui.button(say.label("Print"), CoachButton.PRINT_CHART.id(spelling)),
    ]


def overview_screen(say: Language, progress: Progress) -> ui.Screen:
    learner = progress.learner
    course = learner.course
    learning, unseen = len(learner.cells(Status.LEARNING)), len(learner.cells(Status.UNSEEN))
    words = ui.text(
        say("### Your chart: passed") if learner.has_passed else say("### Your chart"),
        f"-# {full_table_line(say, course.rules)}",
        _change_of_rules(say, progress.unlearnt),
        known_line(say, learner),
        say("-# Learning: {learning} · Unseen: {unseen}", learning=learning, unseen=unseen),
    )
    legend = ui.sentences(
        say("-# Filled: known. Outlined: learning. Empty: unseen."),
        say("H is hit, S stand, D double, P split, R surrender and × no insurance."),
        None if say is ENGLISH else say("# is a hard total, A+# a soft one, #,# a pair and 2:1 insurance."),
    )

    def build(picture: ui.Component | None) -> ui.Screen:
        return ui.screen(
            words,
            picture,
            ui.text(legend if picture else None, next_line(say, progress)),
            ui.row(carry_on_button(say)),
            ui.divider(),
            ui.row(_lessons_menu(say, learner)),
            ui.row(
                ui.button(say.label("In words"), TrainingButton.CHART_WORDS.id()),
                ui.button(say.label("Change rules"), TrainingButton.PLACES.id()),
                *keepsake_buttons(say, learner) if learner.has_passed else (),
            ),
            colour=ui.Colour.COACH,
        )

    tiles = {cell: tile_of(facts.move, learner.status(cell)) for cell, facts in course.cells.items()}
    description = say("Your chart, with each cell known, learning or unseen. The button “In words” says which.")
    return ui.around_picture(build, "course.png", description, drawing(say, tiles))


def _change_of_rules(say: Language, unlearnt: int | None) -> str | None:
    if unlearnt is None:
        return None
    if not unlearnt:
        return say("All that you have learnt holds under these rules.")
    return say.plural(
        "{count} cell that you had met differs under these rules, so it will be taught again.",
        "{count} cells that you had met differ under these rules, so they will be taught again.",
        unlearnt,
    )


def _lessons_menu(say: Language, learner: Learner) -> ui.Component:
    def label(lesson: Lesson) -> str:
        known, total = len(learner.cells(Status.KNOWN, lesson)), len(learner.course.lessons[lesson])
        return ui.dotted(lesson_name(say, learner.course, lesson), "✅" if known == total else f"{known}/{total}")

    mark = "✅" if learner.has_passed else None if learner.knows_all else "🔒"
    options = {lesson.value: label(lesson) for lesson in learner.course.lessons}
    options[FINAL] = ui.dotted(say("The final test"), mark)
    return ui.select(TrainingButton.LESSONS.id(), options, prompt=say("All lessons"))


def overview_words_screen(say: Language, progress: Progress) -> ui.Screen:
    learner = progress.learner
    rows = in_rows({cell: say(_STATUS_WORDS[learner.status(cell)]) for cell in learner.course.cells}, merged=True)
    lines = spoken_rows(say, rows, always=False)
    return ui.screen(ui.text(say("### Your chart"), *lines), colour=ui.Colour.COACH)
