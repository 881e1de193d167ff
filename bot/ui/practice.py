"""Drills and the daily ten."""

from collections.abc import Callable
from datetime import UTC, datetime

from blackjack.coach.grading import NEAR_EQUAL, Grade, grade_of
from blackjack.coach.puzzles import DAILY_PUZZLES, Puzzle
from blackjack.rules import Move
from bot.services.daily import DAY_SECONDS, Daily
from bot.services.training import Answer, Drill, Topic
from bot.ui import hands, kit
from bot.ui.coach import GRADE_SQUARES, position_line, reason
from bot.ui.hands import MOVE_LABELS, Faces
from bot.ui.kit import Action, Colour, Component, Screen, Style, button, counted, mention, row, screen, text
from bot.ui.stats import HONOUR
from db.dailies import Run

TOPIC_NAMES = {
    Topic.HARD: "hard totals",
    Topic.SOFT: "soft totals",
    Topic.PAIRS: "pairs",
    Topic.MISTAKES: "my mistakes",
}


def _feedback(answer: Answer | None, faces: Faces) -> list[Component]:
    if answer is None:
        return []
    chosen, best = MOVE_LABELS[answer.move], MOVE_LABELS[answer.decision.odds.best]
    if answer.move is answer.decision.odds.best:
        verdict = f"✅ **{chosen} is right.**"
    elif answer.passed:
        verdict = f"✅ **{chosen} passes.** {best} is better by only {answer.loss:.2%} of the bet."
    else:
        verdict = f"❌ **{best} is better.** {chosen} gives up {answer.loss:.1%} of the bet."
    return [text(verdict, position_line(answer.decision, faces), f"-# {reason(answer.decision)}"), kit.divider()]


def _question(heading: str, puzzle: Puzzle, faces: Faces, id_of: Callable[[Move], str]) -> list[Component | None]:
    words = text(
        heading,
        f"-# {hands.table_line(puzzle.rules)}",
        "**Dealer**",
        f"# {hands.spread((puzzle.dealer_card, None), faces)}",
        f"**Your hand** · **{hands.total_words(puzzle.cards)}**",
        f"# {hands.spread(puzzle.cards, faces)}",
    )
    return [words, row(*[hands.move_button(move, id_of(move)) for move in puzzle.moves])]


def drill_screen(drill: Drill, faces: Faces) -> Screen:
    feedback = _feedback(drill.previous, faces)
    if drill.puzzle is None:
        done = text(
            "You have no mistakes left to drill. Play some rounds, or `/train` on hard totals, soft totals or pairs."
        )
        return screen(*feedback, done, colour=Colour.COACH)
    source = "one that you missed before" if drill.returning else "a new hand"
    heading = f"**Training: {TOPIC_NAMES[drill.topic]}** · {source}"
    return screen(
        *feedback,
        *_question(heading, drill.puzzle, faces, lambda move: Action.TRAIN.id(drill.topic, drill.number, move)),
        text(f"-# No chips at stake · {counted(drill.errors_left, 'mistake')} still to clear"),
        colour=Colour.COACH,
    )


def _squares(run: Run) -> str:
    return "".join(GRADE_SQUARES[Grade.BEST if loss <= NEAR_EQUAL else grade_of(loss)] for loss in run.losses)


def _share_line(day: int, run: Run) -> str:
    date = datetime.fromtimestamp(day * DAY_SECONDS, UTC).date()
    return f"Blackjack daily {date} {run.score}/{DAILY_PUZZLES}\n{_squares(run)}"


def daily_screen(daily: Daily, faces: Faces) -> Screen:
    feedback, run = _feedback(daily.previous, faces), daily.run
    if daily.too_late:
        feedback = [text("*That day is over, so your answer did not count. This is today's.*")]
    if daily.puzzle:
        index = len(run.losses)
        heading = f"**Daily decision {index + 1} of {DAILY_PUZZLES}** {_squares(run)}".rstrip()
        question = _question(heading, daily.puzzle, faces, lambda move: Action.DAILY.id(daily.day, index, move))
        return screen(*feedback, *question, text("-# One try each, the same for everyone today."), colour=Colour.COACH)
    places = [
        f"{mention(place.player_id)} **{place.score}/{DAILY_PUZZLES}** · gave up {place.loss:.1%}"
        for place in daily.ranking
    ]
    return screen(
        *feedback,
        text(
            f"### You scored {run.score} of {DAILY_PUZZLES}",
            f"Streak: {counted(run.streak, 'day')}. Next ten {kit.relative_time((daily.day + 1) * DAY_SECONDS)}.",
        ),
        text(_share_line(daily.day, run)),
        text(
            "**Today in this server**",
            kit.listed(places, numbered=True),
            f"-# Ties go to whoever gave up less of a bet. {HONOUR}",
        )
        if places
        else None,
        row(button("Share", Action.SHARE_DAILY.id(daily.day), Style.PRIMARY)),
        colour=Colour.COACH,
    )


def shared_daily(player_id: int, day: int, run: Run) -> Screen:
    footer = f"-# {mention(player_id)} · streak {counted(run.streak, 'day')} · play it with `/daily`"
    return screen(text(_share_line(day, run), footer), colour=Colour.COACH, private=False)
