"""The screens of /daily."""

from datetime import UTC, datetime

from blackjack.training.grading import NEAR_EQUAL, Grade, grade_of
from blackjack.training.puzzles import DAILY_PUZZLES, NOMINAL_BET
from bot.language import Language
from bot.ui import components
from bot.ui.advice import GRADE_SYMBOLS
from bot.ui.components import (
    Colour,
    Component,
    Screen,
    Style,
    button,
    dotted,
    mention,
    row,
    screen,
    sentences,
    text,
)
from bot.ui.hands import Faces
from cogs.daily.buttons import DailyButton
from cogs.daily.service import Daily, score
from cogs.rankings.screens import HONOUR, absence_note, places
from cogs.training.screens import answer_feedback, question
from db.dailies import Run
from db.standings import DAILY, DAY_SECONDS, Ranking


def _symbols(run: Run) -> str:
    return "".join(GRADE_SYMBOLS[Grade.BEST if loss <= NEAR_EQUAL else grade_of(loss)] for loss in run.losses)


def _share_line(say: Language, day: int, run: Run) -> str:
    date = datetime.fromtimestamp(day * DAY_SECONDS, UTC).date()
    result = say("Blackjack daily {date} {score}/{total}", date=date, score=score(run), total=DAILY_PUZZLES)
    return f"{result}\n{_symbols(run)}"


def daily_screen(say: Language, daily: Daily, faces: Faces) -> Screen:
    feedback, run = answer_feedback(say, daily.previous, faces), daily.run
    if daily.too_late:
        feedback = [text(say("*That day is over, so your answer did not count. This is today's.*"))]
    if daily.puzzle:
        index = len(run.losses)
        heading = sentences(
            say("**Daily decision {number} of {total}**", number=index + 1, total=DAILY_PUZZLES), _symbols(run)
        )
        asked = question(say, heading, daily.puzzle, faces, lambda move: DailyButton.ANSWER.id(daily.day, index, move))
        footer = (
            say("Finish yesterday's run first.") if daily.overdue else say("One try each, the same for everyone today.")
        )
        return screen(*feedback, *asked, text(f"-# {footer}"), colour=Colour.COACH)
    when = components.relative_time((daily.day + 1) * DAY_SECONDS)
    return screen(
        *feedback,
        text(
            say("### You scored {score} of {total}", score=score(run), total=DAILY_PUZZLES),
            say.plural("Streak: {count} day.", "Streak: {count} days.", run.streak),
            say("The next ten are ready.") if daily.overdue else say("The next ten come {when}.", when=when),
            say("-# One missed day in seven is forgiven."),
        ),
        text(_share_line(say, daily.day, run)),
        _daily_ranking(say, daily, daily.ranking) if daily.ranking else None,
        row(
            button(say.label("Share"), DailyButton.SHARE.id(daily.day), Style.PRIMARY),
            # Translators: Today's daily ten.
            button(say.label("Play today's"), DailyButton.START.id(), Style.GO) if daily.overdue else None,
        ),
        colour=Colour.COACH,
    )


def _daily_ranking(say: Language, daily: Daily, ranking: Ranking) -> Component:
    return text(
        say("**Yesterday in this server**") if daily.overdue else say("**Today in this server**"),
        *places(say, DAILY, ranking),
        absence_note(say, [ranking], daily.unranked_until),
        sentences(
            say(
                "-# Cost is the chips that errors lost on a bet of {bet}, and breaks ties.", bet=say.chips(NOMINAL_BET)
            ),
            say(HONOUR),
        ),
    )


def shared_daily(say: Language, player_id: int, day: int, run: Run) -> Screen:
    footer = dotted(
        f"-# {mention(player_id)}",
        say.plural("streak {count} day", "streak {count} days", run.streak),
        say("play it with `/daily`"),
    )
    return screen(text(_share_line(say, day, run), footer), colour=Colour.COACH, private=False)
