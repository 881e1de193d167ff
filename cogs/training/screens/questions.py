"""The parts of a question, as the course, the drills, /daily and /count all show it."""

from collections.abc import Callable

from blackjack.cards import is_natural
from blackjack.rules import Move
from blackjack.training.puzzles import NOMINAL_BET, Puzzle
from bot.language import Language
from bot.ui import components as ui
from bot.ui import hands
from bot.ui.advice import given_up, position_line, reason
from bot.ui.hands import Faces, move_name
from bot.ui.rules import full_table_line
from bot.ui.rules_of_thumb import is_as_good
from cogs.training.service.drills import Answer


def answer_feedback(say: Language, answer: Answer | None, faces: Faces, *, brief: bool = False) -> list[ui.Component]:
    """Say how good the previous answer was, and unless `brief`, why."""
    if answer is None:
        return []
    move, best = move_name(say, answer.move), move_name(say, answer.decision.odds.best)
    cost, bet = given_up(say, answer.loss), say.chips(NOMINAL_BET)
    if answer.move is answer.decision.odds.best:
        verdict = say("✅ **{move} is right.**", move=move)
    elif is_as_good(answer.decision.odds, answer.move):
        verdict = say("✅ **{move} is as good as {best}.**", move=move, best=best)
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
    if brief:
        return [ui.text(verdict), ui.divider()]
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
