import math
import random

import numpy as np
import pytest

from blackjack.cards import DECK, POINTS, RANK_POINTS, Total
from blackjack.rules import CLASSIC, EUROPEAN, SINGLE_DECK, Move
from blackjack.solver.odds import evaluate
from blackjack.solver.partial_shoe import dealt_shoe, parse_seen, parse_shoe, shoe_edge
from blackjack.solver.position import VALUES, ImpossibleHand, from_shoe, position_from
from blackjack.solver.strategy import house_edge, odds_of_total
from tests.blackjack.solver.references import reference, row_id, rules_of

ROWS = reference("reference_dealt_shoes.csv")


@pytest.mark.parametrize("row", {row["shoe"]: row for row in ROWS}.values(), ids=row_id)
def test_edges_agree_with_the_reference_analyser(row):
    assert shoe_edge(rules_of(row), parse_shoe(row["shoe"])) == pytest.approx(float(row["edge_percent"]), abs=0.002)


@pytest.mark.parametrize("row", ROWS, ids=row_id)
def test_moves_agree_with_the_reference_analyser(row):
    rules, hand = rules_of(row), [RANK_POINTS[rank] for rank in row["hand"].split()]
    house_edge(rules)  # the full shoe's table must not be looked up
    ev = evaluate(from_shoe(position_from(rules, hand, RANK_POINTS[row["upcard"]]), parse_shoe(row["shoe"]))).ev
    expected = {move: float(row[f"ev_{move}"]) for move in Move if row.get(f"ev_{move}")}
    assert dict(ev) == pytest.approx(expected, abs=1e-8)


def test_a_whole_shoe_has_the_tables_edge():
    assert shoe_edge(EUROPEAN, dealt_shoe(EUROPEAN)) == pytest.approx(house_edge(EUROPEAN), abs=1e-12)


def test_a_shoe_of_tens_only_pushes():
    assert shoe_edge(CLASSIC, [0] * 9 + [40]) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("rules", [CLASSIC, EUROPEAN], ids=lambda rules: rules.name)
def test_a_shoe_that_lacks_some_values_has_an_edge(rules):
    chooser = random.Random(1)
    cards = [POINTS[card] for card in DECK * 6]
    for missing in ((1,), (10,), (2, 3, 4, 5, 6)):
        left = chooser.sample([value for value in cards if value not in missing], 26)
        with np.errstate(all="raise"):
            edge = shoe_edge(rules, [left.count(value) for value in VALUES])
        assert math.isfinite(edge)
        assert abs(edge) < 60


def test_a_total_is_averaged_over_the_hands_that_the_shoe_can_deal():
    shoe = (4, 4, 4, 4, 4, 4, 0, 1, 4, 16)
    only_hand = evaluate(from_shoe(position_from(CLASSIC, (6, 10), 10), shoe))
    assert dict(odds_of_total(CLASSIC, Total(16, False), 10, shoe).ev) == pytest.approx(dict(only_hand.ev))
    with pytest.raises(ImpossibleHand, match="cannot deal a soft 18"):
        odds_of_total(CLASSIC, Total(18, True), 10, shoe)


@pytest.mark.parametrize(
    "text", ["4 4 4 4 4 4 4 4 4 16", " 4,4, 4,4,4,4,4,4,4,16\n", "[4, 4, 4, 4, 4, 4, 4, 4, 4, １６]"]
)
def test_counts_as_people_type_them(text):
    assert parse_shoe(text) == dealt_shoe(SINGLE_DECK)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        *[(text, [5] * 5) for text in ("five fives", "5 fives", "Five 5s")],
        ("16 tens, 8 aces", [10] * 16 + [1] * 8),
        ("5 5s", [5, 5]),
        ("K " * 47 + "four fives", [10] * 47 + [5] * 4),
    ],
)
def test_seen_cards_may_be_counted(text, values):
    assert parse_seen(text) == values


def test_seen_cards_have_no_sides():
    with pytest.raises(ValueError, match="no “vs”"):
        parse_seen("K vs 5")


def test_more_cards_can_be_seen_than_fit_in_a_hand():
    assert dealt_shoe(CLASSIC, seen=parse_seen("10 K♠ 5, " * 20)) == (24, 24, 24, 24, 4, 24, 24, 24, 24, 56)


@pytest.mark.parametrize(
    ("shoe", "seen", "cause"),
    [
        ("", "", "ten counts, not 0"),
        ("4 4 4", "", "ten counts, not 3"),
        ("4 4 4 4 4 4 4 4 4 -1", "", "'-1' is not a count"),
        ("4 4 4 4 4 4 4 4 4 1.5", "", "'1.5' is not a count"),
        ("A 2 3 4 5 6 7 8 9 T", "", "'A' is not a count"),
        ("25 4 4 4 4 4 4 4 4 16", "", "6 decks holds 0 to 24 aces, not 25"),
        ("1 1 1 1 1 1 1 1 1 4", "", "nearly empty: a round needs 26 cards, and it has 13"),
        ("2 2 2 2 2 2 2 2 2 8", "K", "nearly empty"),
        ("20 10 0 0 0 0 0 0 0 0", "", "so low"),
        ("4 4 4 4 4 0 4 4 4 16", "6", "takes 1 six, but the shoe holds none"),
    ],
)
def test_an_impossible_shoe_names_its_cause(shoe, seen, cause):
    with pytest.raises(ImpossibleHand, match=cause):
        dealt_shoe(CLASSIC, parse_shoe(shoe), parse_seen(seen))


@pytest.mark.parametrize(
    ("shoe", "cause"),
    [
        ((1, 4, 4, 4, 4, 4, 4, 4, 1, 16), "takes 2 nines, but the shoe holds only 1"),
        ((0, 4, 4, 4, 4, 4, 4, 4, 4, 16), "takes 1 ace, counting the dealer's upcard"),
        ((1, 0, 0, 0, 0, 0, 0, 0, 2, 30), "gives the dealer a blackjack"),
    ],
)
def test_a_hand_that_the_shoe_cannot_deal_names_its_cause(shoe, cause):
    with pytest.raises(ImpossibleHand, match=cause):
        from_shoe(position_from(CLASSIC, (9, 9), 1), shoe)
