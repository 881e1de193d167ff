from collections import Counter

import numpy as np
import pytest

from blackjack.counting.penetration import cut_card
from blackjack.rules import HOUSE_RULES, SINGLE_DECK, TABLES
from blackjack.simulation.arguments import HI_LO, System
from blackjack.simulation.shoes import shuffled
from tests.blackjack.simulation.judge import both_results, by_chart, by_indices, generated_game, wildly

SEEDS = range(12)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_round_has_the_engines_net_under_generated_rules(seed):
    simulated, judged = both_results(*generated_game(seed, 1_500))
    assert simulated == judged
    assert len(judged) > 100


def test_those_rules_have_every_value_of_every_rule():
    games = [generated_game(seed, 1)[0] for seed in SEEDS]
    for rule in HOUSE_RULES:
        assert {rule.of(rules) for rules in games if rule.matters(rules)} == set(rule.values), rule.field


@pytest.mark.parametrize("rules", TABLES.values(), ids=TABLES)
def test_a_counter_beside_a_player_of_the_chart_has_the_engines_net(rules):
    cards = shuffled(np.random.PCG64(1), rules.decks, 150 // rules.decks)
    simulated, judged = both_results(rules, [by_chart, by_indices], cut_card(rules.decks), HI_LO, cards)
    assert simulated == judged


@pytest.mark.parametrize("tag", [-12, 12])
def test_seven_seats_can_use_up_a_deck_at_the_highest_count(tag):
    cards = shuffled(np.random.PCG64(2), 1, 40)
    simulated, judged = both_results(SINGLE_DECK, [wildly] * 7, 49, System((tag,) * 10), cards)
    assert simulated == judged


def test_a_shuffle_keeps_every_card_and_favours_no_place_or_order():
    cards = shuffled(np.random.PCG64(3), 1, 20_000)
    assert (np.sort(cards) == np.repeat(np.arange(1, 11), [4] * 9 + [16])).all()
    share = np.array([1] * 9 + [4]) / 13
    seen = np.array([(cards == value).sum(axis=0) for value in range(1, 11)])
    expected = len(cards) * share[:, None]
    assert 370 < ((seen - expected) ** 2 / expected).sum() < 570  # chi-squared, with about 468 degrees of freedom
    steps = Counter(np.sign(np.diff(cards)).ravel().tolist())
    assert steps[1] / steps[-1] == pytest.approx(1, abs=0.004)
    assert steps[0] / steps.total() == pytest.approx((9 * 4 * 3 + 16 * 15) / (52 * 51), rel=0.01)
