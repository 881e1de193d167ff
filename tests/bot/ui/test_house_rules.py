"""What players read follows the round's rules."""

from dataclasses import replace

import pytest
from hypothesis import given

from blackjack.round import Wager
from blackjack.rules import CLASSIC, EUROPEAN, HOUSE_RULES, SINGLE_DECK
from bot.language import ENGLISH
from bot.ui import hands
from bot.ui.hands import TEXT_FACES
from bot.ui.rules import RULE_WORDS
from cogs.guide.screens.rules import rules_screen
from tests.blackjack.any_rules import any_rules
from tests.support import assert_within_limits, dealt


def test_every_value_of_every_rule_has_words_of_its_own():
    phrases = [RULE_WORDS[rule.field].words(ENGLISH, value) for rule in HOUSE_RULES for value in rule.values]
    assert len(set(phrases)) == len(phrases)


@given(any_rules)
def test_the_rules_screen_says_only_what_is_true(rules):
    components = rules_screen(ENGLISH, rules, TEXT_FACES).components
    assert_within_limits(components)
    words = str(components)
    assert ("3:2" in words) == (rules.blackjack_pays == "3:2")
    assert ("peek" in words) == rules.hole_card
    assert ("any two cards" in words) == (rules.double_on == "any")
    assert ("may double" in words) == (rules.double_after_split and rules.max_hands > 1)
    assert ("Custom" in words) == (rules.preset is None)


@pytest.mark.parametrize(
    ("rules", "ending", "paid"),
    [
        (CLASSIC, "that is even money: you win 20 either way.", "Blackjack pays 3:2"),
        (SINGLE_DECK, "wins 20 if so, and 14 if not.", "Blackjack pays 6:5"),
        (replace(CLASSIC, blackjack_pays="1:1"), "wins 20 if so, and 10 if not.", "Blackjack pays 1:1"),
    ],
)
def test_insuring_a_blackjack_is_even_money_only_at_three_to_two(rules, ending, paid):
    start = dealt(rules, "A A K 9", Wager(200))
    assert hands.insurance_offer(ENGLISH, rules, start.view.seats[0]).endswith(ending)
    end = start.play("insure").view
    assert hands.why(ENGLISH, end.outcome(end.seats[0]).hands[0], end.dealer) == paid


@pytest.mark.parametrize(("rules", "dealer", "fate"), [(CLASSIC, "`A♠` `??`", "is lost"), (EUROPEAN, "`A♠`", "waits")])
def test_with_no_hole_card_nothing_lies_face_down_and_insurance_waits(rules, dealer, fate):
    view = dealt(rules, "T A 6 9").play("insure").view
    assert hands.dealer_cards(view, TEXT_FACES) == dealer
    assert fate in hands.insurance_in_play(ENGLISH, view, view.seats[0])
