"""Drills and the daily ten."""

from collections.abc import Callable
from datetime import UTC, datetime

from blackjack.cards import is_natural
from blackjack.rules import Move
from blackjack.training.grading import NEAR_EQUAL, Grade, grade_of
from blackjack.training.puzzles import DAILY_PUZZLES, NOMINAL_BET, Puzzle
from bot.language import Language, phrase
from bot.ui import components, hands
from bot.ui.components import (
    Action,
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
from bot.ui.hands import Faces, move_name
from bot.ui.rules import full_table_line
from cogs.coach.screens.hints import GRADE_SYMBOLS, position_line, reason
from cogs.daily.service import DAY_SECONDS, Daily
from cogs.rankings.screens import HONOUR, absence_note, given_up, places
from cogs.training.service import Answer, Drill, Topic
from db.dailies import Run
from db.standings import DAILY, Ranking

TOPIC_NAMES = {
    # Translators, for each: What a drill is about.
    Topic.MIXED: phrase("a mix"),
    Topic.HARD: phrase("hard totals"),
    Topic.SOFT: phrase("soft totals"),
    Topic.PAIRS: phrase("pairs"),
    Topic.MISTAKES: phrase("my mistakes"),
}


def _feedback(say: Language, answer: Answer | None, faces: Faces) -> list[Component]:
    if answer is None:
        return []
    move, best = move_name(say, answer.move), move_name(say, answer.decision.odds.best)
    cost, bet = given_up(say, answer.loss), say.chips(NOMINAL_BET)
    if answer.move is answer.decision.odds.best:
        verdict = say("✅ **{move} is right.**", move=move)
    elif answer.passed:
        # Translators: "Passes" means that it is near enough to the best move to count as right.
        verdict = say(
            "✅ **{move} passes.** {best} is better by only {cost} chips on a bet of {bet}.",
            move=move,
            best=best,
            cost=cost,
            bet=bet,
        )
    else:
        verdict = say(
            "❌ **{best} is better.** {move} costs {cost} chips on a bet of {bet}.",
            best=best,
            move=move,
            cost=cost,
            bet=bet,
        )
    why = reason(say, answer.decision, answer.move)
    return [text(verdict, position_line(say, answer.decision, faces), f"-# {why}"), components.divider()]


def puzzle_lines(say: Language, puzzle: Puzzle, faces: Faces) -> list[str | None]:
    insuring = Move.INSURE in puzzle.moves
    return [
        f"-# {full_table_line(say, puzzle.rules)}",
        say("**Dealer**"),
        f"# {hands.dealer_showing(puzzle.rules, puzzle.dealer_card, faces)}",
        say(
            "**Your hand** · **{total}**",
            total=hands.total_words(say, puzzle.cards, blackjack=is_natural(puzzle.cards)),
        ),
        f"# {hands.spread(puzzle.cards, faces)}",
        say("**Insurance?** It costs half your bet, and pays 2:1 if the dealer has blackjack.") if insuring else None,
    ]


def _question(
    say: Language, heading: str, puzzle: Puzzle, faces: Faces, id_of: Callable[[Move], str]
) -> list[Component | None]:
    words = text(heading, *puzzle_lines(say, puzzle, faces))
    return [words, row(*[hands.move_button(say, move, id_of(move)) for move in puzzle.moves])]


def drill_screen(say: Language, drill: Drill, faces: Faces) -> Screen:
    feedback = _feedback(say, drill.previous, faces)
    if drill.puzzle is None:
        done = text(say("You have no mistakes left to drill. Play some rounds, or use plain `/train` for new hands."))
        return screen(*feedback, done, colour=Colour.COACH)
    topic, table = drill.course
    tail = (table,) if table else ()
    heading = dotted(
        say("**Training: {topic}**", topic=say(TOPIC_NAMES[topic])),
        say("missed before") if drill.returning else say("a new hand"),
    )
    return screen(
        *feedback,
        *_question(say, heading, drill.puzzle, faces, lambda move: Action.TRAIN.id(topic, drill.number, move, *tail)),
        text(
            dotted(
                say("-# No chips at stake"),
                say.plural("{count} mistake left", "{count} mistakes left", drill.errors_left),
            )
        ),
        colour=Colour.COACH,
    )


def _symbols(run: Run) -> str:
    return "".join(GRADE_SYMBOLS[Grade.BEST if loss <= NEAR_EQUAL else grade_of(loss)] for loss in run.losses)


def _share_line(say: Language, day: int, run: Run) -> str:
    date = datetime.fromtimestamp(day * DAY_SECONDS, UTC).date()
    return (
        say("Blackjack daily {date} {score}/{total}", date=date, score=run.score, total=DAILY_PUZZLES)
        + f"\n{_symbols(run)}"
    )


def daily_screen(say: Language, daily: Daily, faces: Faces) -> Screen:
    feedback, run = _feedback(say, daily.previous, faces), daily.run
    if daily.too_late:
        feedback = [text(say("*That day is over, so your answer did not count. This is today's.*"))]
    if daily.puzzle:
        index = len(run.losses)
        heading = sentences(
            say("**Daily decision {number} of {total}**", number=index + 1, total=DAILY_PUZZLES), _symbols(run)
        )
        question = _question(say, heading, daily.puzzle, faces, lambda move: Action.DAILY.id(daily.day, index, move))
        footer = (
            say("Finish yesterday's run first.") if daily.overdue else say("One try each, the same for everyone today.")
        )
        return screen(*feedback, *question, text(f"-# {footer}"), colour=Colour.COACH)
    when = components.relative_time((daily.day + 1) * DAY_SECONDS)
    return screen(
        *feedback,
        text(
            say("### You scored {score} of {total}", score=run.score, total=DAILY_PUZZLES),
            say.plural("Streak: {count} day.", "Streak: {count} days.", run.streak),
            say("The next ten are ready.") if daily.overdue else say("The next ten come {when}.", when=when),
            say("-# One missed day in seven is forgiven."),
        ),
        text(_share_line(say, daily.day, run)),
        _daily_ranking(say, daily, daily.ranking) if daily.ranking else None,
        row(
            button(say.label("Share"), Action.SHARE_DAILY.id(daily.day), Style.PRIMARY),
            # Translators: Today's daily ten.
            button(say.label("Play today's"), Action.START_DAILY.id(), Style.GO) if daily.overdue else None,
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
