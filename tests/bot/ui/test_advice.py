from itertools import combinations_with_replacement

import pytest

from blackjack.rules import CASINO, CLASSIC, EUROPEAN, Move
from blackjack.solver.odds import evaluate
from blackjack.solver.position import VALUES, position_from
from blackjack.solver.strategy import chart
from blackjack.training.puzzles import solve_typed
from bot.language import ENGLISH
from bot.ui.advice import reason
from bot.ui.rules_of_thumb import rule_of_thumb


@pytest.mark.parametrize(
    ("rules", "question", "opening"),
    [
        (CLASSIC, "A7 vs 9", "Hit soft 18 against 9, 10 or an ace: 18 is behind"),
        (CLASSIC, "A7 vs 8", "Keep soft 18 against an 8"),
        (CLASSIC, "A7 vs 5", "Double soft 18 against a 5"),
        (CLASSIC, "A 3 4 vs 5", "Keep soft 18 against a 5"),
        (CLASSIC, "TT vs 6", "Keep a pair of tens"),
        (CASINO, "T6 vs T", "Surrender 16 against a 10"),
        (CLASSIC, "4 5 7 vs T", "The usual rule is to hit 12 to 16 against 7 or more, but with these cards"),
        (CLASSIC, "AK vs A", "That is a blackjack, which pays 3:2. Refuse insurance"),
        (CLASSIC, "7 7 7 vs A", "A hand of 21 stands by itself"),
    ],
)
def test_a_reason_leads_with_the_rule_of_thumb(rules, question, opening):
    assert reason(ENGLISH, solve_typed(rules, question)).startswith(opening)


def test_a_reason_answers_the_move_that_was_played():
    said = reason(ENGLISH, solve_typed(CLASSIC, "5 3 vs 9"), Move.DOUBLE)
    assert said.startswith("Double only when")
    assert "hitting beats doubling" in said
    assert reason(ENGLISH, solve_typed(CLASSIC, "6 5 vs 6"), Move.DOUBLE).startswith("Double 11")


@pytest.mark.parametrize(("question", "times"), [("5 5 vs T", 1), ("5 4 vs 8", 1), ("2 3 5 vs T", 0), ("3 2 vs 6", 0)])
def test_a_hit_on_nine_to_eleven_says_why_not_to_double(question, times):
    assert reason(ENGLISH, solve_typed(CLASSIC, question)).count("Double only when") == times


def test_no_hole_card_is_named_when_it_breaks_the_rule():
    assert reason(ENGLISH, solve_typed(EUROPEAN, "6 5 vs T")).startswith(
        "The usual rule is to double 11 against a 10, but with no hole card a dealer blackjack would take the extra "
        "bet too, so hitting does better."
    )


@pytest.mark.parametrize("rules", [CLASSIC, CASINO], ids=lambda rules: rules.name)
def test_the_rules_of_thumb_are_nearly_always_the_best_play_and_never_serve_two_moves(rules):
    chart(rules)
    moves_by_sentence, exceptions = {}, 0
    for upcard in VALUES:
        for hand in set(combinations_with_replacement(VALUES, 2)) - {(1, 10)}:
            position = position_from(rules, hand, upcard)
            best = evaluate(position).best
            sentence = rule_of_thumb(ENGLISH, position, best)
            assert moves_by_sentence.setdefault(sentence, best) is best
            exceptions += sentence.startswith(("The usual rule", "Of the moves"))
    assert 1 <= exceptions <= 5
