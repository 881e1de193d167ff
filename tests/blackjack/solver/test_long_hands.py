"""How often long hands come up, against plain recursion."""

from collections import Counter

import pytest

from blackjack.cards import ACE, TEN, Total, total_of_points
from blackjack.rules import EUROPEAN, SINGLE_DECK, Move
from blackjack.solver.first_decisions import first_decisions
from blackjack.solver.long_hands import long_hands, rows_totalling
from blackjack.solver.odds import evaluate
from blackjack.solver.position import VALUES, position_from, shoe_without
from blackjack.solver.solution import solved_shoe


@pytest.mark.parametrize(("rules", "upcard"), [(SINGLE_DECK, TEN), (EUROPEAN, 6)])
def test_each_total_is_reached_as_often_as_by_dealing_every_card(rules, upcard):
    chances, layer = Counter(), {(): shoe_without(rules.decks, ())[upcard - 1] / (52 * rules.decks)}
    while layer:
        following = Counter()
        for hand, chance in layer.items():
            left = shoe_without(rules.decks, (*hand, upcard))
            if len(hand) > 2:
                peek = 1 - left[ACE - 1] / sum(left) if upcard == TEN else 1
                chances[total_of_points(hand)] += chance * peek
            if len(hand) < 2 or evaluate(position_from(rules, hand, upcard)).best is Move.HIT:
                for card in VALUES:
                    if left[card - 1] and sum(hand) + card <= 21:
                        following[tuple(sorted((*hand, card)))] += chance * left[card - 1] / sum(left)
        layer = following
    solved = solved_shoe(rules)
    played = long_hands(solved, rules, first_decisions(solved, rules)).played
    for total in (Total(12, False), Total(16, False), Total(18, True)):
        assert played[rows_totalling(total), upcard - 1].sum() == pytest.approx(chances[total])
        assert chances[total] > 0
