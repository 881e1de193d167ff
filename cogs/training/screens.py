"""The screen of /train, and the parts of a question that /daily and /count also show."""

from collections.abc import Callable

from blackjack.cards import is_natural
from blackjack.rules import Move
from blackjack.training.puzzles import NOMINAL_BET, Puzzle
from bot.language import Language, phrase
from bot.ui import components as ui
from bot.ui import hands
from bot.ui.advice import given_up, position_line, reason
from bot.ui.hands import Faces, move_name
from bot.ui.rules import full_table_line
from cogs.training.buttons import TrainingButton
from cogs.training.service import Answer, Drill, Topic

TOPIC_NAMES = {
    # Translators, for each: What a drill is about.
    Topic.MIXED: phrase("a mix"),
    Topic.HARD: phrase("hard totals"),
    Topic.SOFT: phrase("soft totals"),
    Topic.PAIRS: phrase("pairs"),
    Topic.MISTAKES: phrase("my mistakes"),
}


def answer_feedback(say: Language, answer: Answer | None, faces: Faces) -> list[ui.Component]:
    """Say how good the previous answer was, and why."""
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
    return [ui.text(verdict, position_line(say, answer.decision, faces), f"-# {why}"), ui.divider()]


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


def question(
    say: Language, heading: str, puzzle: Puzzle, faces: Faces, id_of: Callable[[Move], str]
) -> list[ui.Component | None]:
    """Show a puzzle over a button for each move, whose id comes from `id_of`."""
    words = ui.text(heading, *puzzle_lines(say, puzzle, faces))
    return [words, ui.row(*[hands.move_button(say, move, id_of(move)) for move in puzzle.moves])]


def drill_screen(say: Language, drill: Drill, faces: Faces) -> ui.Screen:
    feedback = answer_feedback(say, drill.previous, faces)
    if drill.puzzle is None:
        done = ui.text(
            say("You have no mistakes left to drill. Play some rounds, or use plain `/train` for new hands.")
        )
        return ui.screen(*feedback, done, colour=ui.Colour.COACH)
    topic, table = drill.options
    heading = ui.dotted(
        say("**Training: {topic}**", topic=say(TOPIC_NAMES[topic])),
        say("missed before") if drill.returning else say("a new hand"),
    )
    tail = (table,) if table else ()
    asked = question(
        say, heading, drill.puzzle, faces, lambda move: TrainingButton.ANSWER.id(topic, drill.token, move, *tail)
    )
    left = say.plural("{count} mistake left", "{count} mistakes left", drill.mistakes_left)
    return ui.screen(*feedback, *asked, ui.text(ui.dotted(say("-# No chips at stake"), left)), colour=ui.Colour.COACH)
