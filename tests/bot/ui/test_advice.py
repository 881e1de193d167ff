import re
from itertools import combinations_with_replacement, product

import pytest

from blackjack.cards import total_of_points
from blackjack.rules import CASINO, CLASSIC, EUROPEAN, INSURANCE_MOVES, TABLES, Move
from blackjack.solver.odds import evaluate
from blackjack.solver.position import VALUES, from_shoe, position_from
from blackjack.solver.solution import keep_long_hands
from blackjack.solver.strategy import chart
from blackjack.training.grading import NEAR_EQUAL, Decision, Grade, grade_of, loss_of
from blackjack.training.puzzles import solve_typed
from bot.language import ENGLISH
from bot.ui.advice import margin, reason
from bot.ui.rules_of_thumb import DOING, rule_of_thumb


@pytest.mark.parametrize(
    ("rules", "question", "opening"),
    [
        (CLASSIC, "A7 vs 9", "Hit soft 18 against 9, 10 or an ace: 18 is behind"),
        (CLASSIC, "A7 vs 8", "Keep soft 18 against an 8"),
        (CLASSIC, "A7 vs 5", "Double soft 18 against a 5"),
        (CLASSIC, "A 3 4 vs 5", "Keep soft 18 against a 5"),
        (CLASSIC, "TT vs 6", "Keep a pair of tens"),
        (CASINO, "T6 vs T", "Surrender 16 against a 10"),
        (CLASSIC, "4 5 7 vs T", "Stand on 16 of three cards or more against a 10: you already hold"),
        (CLASSIC, "T 6 vs T", "Hit 12 to 16 against 7 or more"),
        (CLASSIC, "AK vs A", "That is a blackjack, which pays 3:2. Refuse insurance"),
        (CLASSIC, "7 7 7 vs A", "A hand of 21 stands by itself"),
    ],
)
def test_a_reason_leads_with_the_rule_of_thumb(rules, question, opening):
    assert reason(ENGLISH, solve_typed(rules, question)).startswith(opening)


def test_a_reason_answers_the_move_that_was_played():
    said = reason(ENGLISH, solve_typed(CLASSIC, "5 3 vs 9"), Move.DOUBLE)
    assert said.startswith("Doubling stakes twice the bet")
    assert "hitting beats doubling" in said
    assert reason(ENGLISH, solve_typed(CLASSIC, "6 5 vs 6"), Move.DOUBLE).startswith("Double 11")


@pytest.mark.parametrize(("question", "times"), [("5 5 vs T", 1), ("5 4 vs 8", 1), ("2 3 5 vs T", 0), ("3 2 vs 6", 0)])
def test_a_hit_on_nine_to_eleven_says_why_not_to_double(question, times):
    assert reason(ENGLISH, solve_typed(CLASSIC, question)).count("Doubling ") == times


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
            sentence = rule_of_thumb(ENGLISH, position, evaluate(position))
            assert moves_by_sentence.setdefault(sentence, best) is best
            exceptions += sentence.startswith(("The usual rule", "Of the moves"))
    assert 1 <= exceptions <= 5


def test_doubling_eleven_against_an_ace_is_answered_as_a_double_that_wins_less():
    assert reason(ENGLISH, solve_typed(CLASSIC, "6 5 vs A"), Move.DOUBLE).startswith(
        "Doubling wins on average too, but less than hitting does. Hit 11 against an ace: a card can only help, and "
        "you may need more than one."
    )


def test_insurance_at_one_in_three_is_as_good_as_refusing_it():
    position = from_shoe(position_from(CLASSIC, (8, 9), 1, INSURANCE_MOVES), (5, 4, 4, 4, 4, 4, 4, 4, 4, 17))
    assert "as good as" in reason(ENGLISH, Decision((), "As", 1000, position, evaluate(position)), Move.INSURE)


def test_the_smallest_error_on_the_smallest_bet_does_not_cost_nothing():
    assert [margin(ENGLISH, tenths) for tenths in (0.0101, 0.06, 17.2)] == ["0.001", "0.01", "1.72"]


def decisions(rules):
    """Every hand of two or three cards against every upcard, on a bet of one chip."""
    keep_long_hands(rules)
    hands = [hand for size in (2, 3) for hand in combinations_with_replacement(VALUES, size)]
    for hand, upcard in product(hands, VALUES):
        if total_of_points(hand).points < 21:
            position = position_from(rules, hand, upcard)
            yield Decision((), "2s", 10, position, evaluate(position))


@pytest.mark.parametrize("rules", TABLES.values(), ids=TABLES)
def test_every_reason_fits_the_move_the_hand_and_the_numbers(rules):
    for decision in decisions(rules):
        odds, position = decision.odds, decision.position
        points = total_of_points(position.hand).points
        for played in position.moves:
            loss, said = loss_of(odds, played), reason(ENGLISH, decision, played)
            good, doing, doubled = grade_of(loss) is Grade.BEST, DOING[played], odds.ev.get(Move.DOUBLE, 0)
            clearly_wrong = played if loss > NEAR_EQUAL else None
            only_if = {
                "Never stand": played is Move.STAND and points <= 11,
                "Split only": clearly_wrong is Move.SPLIT,
                "Surrender only": clearly_wrong is Move.SURRENDER,
                "Doubling (wins|stakes)": clearly_wrong is Move.DOUBLE or (good and played is Move.HIT),
                "Doubling wins": doubled > 0,
                "loses on average": doubled < 0,
                "to break up": played in (Move.SPLIT, Move.STAND),
                "likely to end ahead": doubled > 0,
                "can only help|cannot bust": not odds.bust_chance,
                "most cards would bust": odds.bust_chance > 0.5,
                "usually reaches 17": odds.dealer_bust_chance < 1 / 3,
                "starts badly|risk the bust": odds.dealer_bust_chance > 1 / 3,
                "three cards or more": len(position.hand) > 2,
                "no hole card": not rules.hole_card,
                f"beats {doing}": not good,
                f"{doing} (does better|is as good|is just as good)": good,
                f"(?<!{doing}) does better": not good,
                r" 0\.0+ chips|Of the moves": False,
            }
            assert not [words for words, fits in only_if.items() if not fits and re.search(words, said)], said
            if played is not odds.best:
                assert (f"{doing} is as good as" if good else f"{DOING[odds.best]} beats {doing}") in said
