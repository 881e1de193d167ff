import json
import re
from itertools import combinations_with_replacement

import pytest
from click.testing import CliRunner

from blackjack.rules import CASINO, CLASSIC, EUROPEAN, Move
from blackjack.solver.odds import evaluate
from blackjack.solver.position import VALUES, position_from
from blackjack.solver.strategy import chart
from blackjack.training.puzzles import solve_typed
from bot.language import ENGLISH
from bot.language.catalogue import language_of
from bot.ui.advice import reason
from bot.ui.rules_of_thumb import rule_of_thumb
from cogs.coach.console import advise
from cogs.coach.screens.chart import chart_screen
from cogs.coach.screens.spoken_chart import spoken_chart
from tests.support import assert_within_limits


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


def test_the_chart_reads_aloud():
    lines = spoken_chart(ENGLISH, chart(CLASSIC))
    assert "Hard 17 or more: always stand." in lines
    assert "Soft 18: stand against 2, 7, 8; hit against 9 to ace; otherwise double (or stand)." in lines
    assert "Pair of aces: always split." in lines
    assert_within_limits(chart_screen(ENGLISH, CASINO.changed(decks=1, hit_soft_17=True)).components)


def test_the_spoken_chart_has_its_languages_punctuation():
    japanese, french = ("".join(spoken_chart(language_of(code), chart(CLASSIC))) for code in ("ja", "fr"))
    assert not {*":;."} & {*japanese}
    assert re.findall(r"\S[:;]", french) == []


@pytest.mark.parametrize(
    "words",
    [["A7 vs 9"], ["A7", "vs", "9"], ["A", "7", "9"], ["A7 vs 9", "9"], ["A7", "vs", "a", "nine"]],
)
def test_the_console_reads_a_hand_however_it_is_quoted(words):
    advice = json.loads(CliRunner().invoke(advise, [*words, "--json"]).stdout)
    assert (advice["best"], advice["hand"], advice["upcard"]) == ("hit", ["As", "7h"], "9s")


def test_the_console_takes_a_true_count_and_shorthand():
    def run(line, *more):
        return CliRunner().invoke(advise, [*line.split(), *more])

    printed = run("16 vs 10 TC +2 H17").stdout
    assert "dealer hits soft 17" in printed
    assert "Best move: stand, by the index\nThe true count is +2." in printed
    advice = json.loads(run("13 2 TC -3 --json --table", "2 decks 6:5").stdout)
    assert (advice["best"], advice["true_count"], advice["rules"]["decks"]) == ("hit", -3, 2)
    assert "No such option" in run("16 10 --hit").stderr
    assert "the cards give the count" in run("16 10 TC 1 --seen 5").stderr


def test_the_console_takes_rules_as_flags():
    flags = ["--double-on", "9-11", "--no-surrender", "--table", "casino", "--decks", "2"]
    printed = CliRunner().invoke(advise, ["A7 vs 5", *flags]).stdout
    assert "Custom · 2 decks, dealer hits soft 17, blackjack pays 3:2, double on hard 9 to 11" in printed
    assert "Hand: A♠ 7♥ (soft 18) against 5♠\nBest move: stand" in printed
    assert "any, 9-11 or 10-11" in CliRunner().invoke(advise, ["A7 vs 5", "--double-on", "8"]).stderr
