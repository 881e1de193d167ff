"""What the steps of /count share: the lessons, the score, the worked answers and the buttons."""

from collections.abc import Callable, Sequence

from blackjack.counting.drills import Batch, CountQuestion, Deviation
from blackjack.counting.hi_lo import half_decks, running_count, tag, true_count
from blackjack.rules import Move
from bot.language import Language, phrase
from bot.ui import components as ui
from bot.ui import hands
from bot.ui.advice import index_rule
from bot.ui.hands import Faces, move_name
from bot.ui.rules import full_table_line
from cogs.counting.buttons import CountingButton
from cogs.counting.scoring import ANSWERS_KEPT, RIGHT_TO_PASS, has_passed
from cogs.counting.service import CountAction, Lesson
from db.counting import Score, Step

STEP_NAMES = {
    Step.RUNNING: phrase("Running count"),
    # Translators: Counting through a whole deck against the clock. At most 45 characters.
    Step.COUNT_DOWN: phrase("Count down a deck"),
    # Translators: Judging how many decks are still in the shoe. At most 45 characters.
    Step.TRAY: phrase("Decks left"),
    Step.TRUE: phrase("True count"),
    Step.DEVIATIONS: phrase("Deviations"),
    Step.SHOE: phrase("The shoe"),
    # Translators: The last step, about what counting cards would win in a casino. At most 45 characters.
    Step.WORTH: phrase("Is it worth it?"),
}
BET_RAMP = phrase("Bet 1 unit up to a true count of +1, then 2 at +2, 4 at +3, 6 at +4 and 8 from +5.")
_LESSONS = {
    Step.RUNNING: (
        phrase("Count 2 to 6 as +1, 7 to 9 as 0, and tens, faces and aces as −1."),
        phrase("Keep the total in your head. The higher it is, the more the cards left favour you."),
    ),
    Step.COUNT_DOWN: (
        phrase("Count through a deck as fast as you can, from 0. A few cards are held back."),
        phrase("Let a high card and a low card cancel out. Only a right count can set a best time."),
    ),
    Step.TRAY: (
        phrase("Played cards go into the discard tray, which is as tall as the whole shoe."),
        phrase("Judge the stack by its front edge, to the nearest half deck. The rest are left."),
    ),
    Step.TRUE: (
        phrase("The true count is the running count for each unseen deck of 52 cards."),
        phrase("Divide by the unseen decks to the nearest half (at least a half), and round down."),
    ),
    Step.DEVIATIONS: (
        phrase("Some close plays change at a true count that is called their index."),
        # Translators: In `/chart show:indices`, write the last word as you do the command's choice.
        phrase("Make one move below it, and the other from it up. `/chart show:indices` lists them."),
    ),
    Step.SHOE: (phrase("Count every card that is face up, and play by the chart and its indices."),),
    Step.WORTH: (
        phrase("Choose a game, and see what a perfect counter would win there."),
        phrase("Amounts are money in any currency, and an hour is 100 rounds."),
    ),
}


def decks(say: Language, unseen: int) -> str:
    """Format a number of cards as decks, to the nearest half."""
    return say.number(half_decks(unseen) / 2, "g")


def heading(say: Language, step: Step) -> ui.Component:
    return ui.text(
        f"**{say(STEP_NAMES[step])}**",
        *[f"-# {say(line)}" for line in _LESSONS[step]],
    )


def shoe_size(say: Language, decks: int) -> str:
    return say("Decks in a full shoe: **{decks}**", decks=decks)


def seconds(say: Language, milliseconds: int) -> str:
    # Translators: A time in seconds, such as "24.35 s".
    return say("{seconds} s", seconds=say.number(milliseconds / 1000, ",.2f"))


def next_rules_line(say: Language, lesson: Lesson) -> str:
    return say("**The next shoe has the new rules:** {rules}", rules=full_table_line(say, lesson.state.rules))


def score_line(say: Language, step: Step, score: Score) -> str:
    if step is Step.COUNT_DOWN:
        best = seconds(say, score.best_ms)
        return say("-# Personal best: {time}.", time=best) if score.best_ms else say("-# No best time yet.")
    if not score.answered:
        latest = say("No answers yet.")
    else:
        latest = say("Latest answers: {right} of {total} right.", right=score.latest_correct, total=len(score.latest))
    if has_passed(score):
        outlook = say("You keep the count well.") if step is Step.SHOE else say("**You are ready to move on.**")
    else:
        outlook = say("Aim for {right} of {total}.", right=RIGHT_TO_PASS, total=ANSWERS_KEPT)
    return f"-# {latest} {outlook}"


def verdict(say: Language, question: CountQuestion, written: Callable[[int], str] = ui.signed) -> str:
    if question.passed:
        return say("✅ **{count} is right.**", count=written(question.right))
    return say("❌ **It is {right}, not {answer}.**", right=written(question.right), answer=written(question.said or 0))


def adding_up(say: Language, start: int, batches: Sequence[Batch], faces: Faces) -> list[str]:
    """Show how a running count adds up: each batch of cards grouped by Hi-Lo value, and the count after it."""
    lines = [say("-# The count began at {start}.", start=ui.signed(start))]
    for batch in batches:
        groups = {value: [card for card in batch if tag(card) == value] for value in (1, 0, -1)}
        parts = [
            f"{hands.spread(cards, faces)} {ui.signed(value * len(cards))}" for value, cards in groups.items() if cards
        ]
        start += running_count(batch)
        lines.append(f"{' · '.join(parts)} → **{ui.signed(start)}**")
    return lines


def dividing(say: Language, running: int, unseen: int) -> str:
    """Show how a running count is divided to give the true count."""
    halves = half_decks(unseen)
    division = f"{ui.signed(running)} ÷ {decks(say, unseen)}"
    if 2 * running % halves == 0:
        return f"{division} = {ui.signed(true_count(running, unseen))}."
    quotient = say.number(2 * running / halves, "+.2f").rstrip("0").replace("-", "−")
    return say(
        "{division} is about {quotient}, which rounds down to {count}.",
        division=division,
        quotient=quotient,
        count=ui.signed(true_count(running, unseen)),
    )


def move_verdict(say: Language, said: Move, right: Move) -> str:
    if said is right:
        return say("✅ **{move} is right.**", move=move_name(say, right))
    return say("❌ **The play is {best}, not {move}.**", best=move_name(say, right), move=move_name(say, said))


def deviation_rule(say: Language, deviation: Deviation) -> str:
    return index_rule(say, deviation.at, deviation.move, deviation.below)


def control_id(lesson: Lesson, action: CountAction, value: object = "") -> str:
    return CountingButton.COUNT.id(action, lesson.state.token, value)


def open_button(label: str, step: Step, style: ui.Style = ui.Style.PLAIN) -> ui.Component:
    return ui.button(label, CountingButton.COUNT.id(CountAction.OPEN, 0, step), style)


def menu_button(say: Language) -> ui.Component:
    return ui.button(say.label("Steps"), CountingButton.COUNT.id(CountAction.MENU, 0, ""))


def answer_row(
    say: Language, lesson: Lesson, question: CountQuestion | None, written: Callable[[int], str] = ui.signed
) -> ui.Component | None:
    """Return the button that opens the form, or one for each choice. Once answered, the right choice is green."""
    if question is None:
        return None
    waiting = question.said is None
    if question.lowest is None:
        form_id = control_id(lesson, CountAction.ENTER, lesson.state.step)
        # Translators: It opens a form, into which a number is typed.
        return ui.row(ui.button(say.label("Enter answer"), form_id, ui.Style.PRIMARY)) if waiting else None

    def style(number: int) -> ui.Style:
        if waiting:
            return ui.Style.PRIMARY
        return (
            ui.Style.GO if number == question.right else ui.Style.DANGER if number == question.said else ui.Style.PLAIN
        )

    return ui.row(
        *[
            ui.button(written(number), control_id(lesson, CountAction.SAY, number), style(number), enabled=waiting)
            for number in question.choices
        ]
    )
