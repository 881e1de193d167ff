from dataclasses import replace

import numpy as np
import pytest

from blackjack.rules import CASINO, EUROPEAN
from blackjack.solver.blend import solve_blends
from blackjack.solver.draws import all_draws
from blackjack.solver.first_decisions import first_decisions
from blackjack.solver.reach import orders_reaching
from blackjack.solver.solution import full_shoe, solve_shoe


@pytest.mark.parametrize("rules", [CASINO, EUROPEAN], ids=lambda rules: rules.name)
@pytest.mark.parametrize("upcard", [1, 6, 10])
def test_a_blend_of_one_shoe_is_that_shoe(rules, upcard):
    shoes = np.array([full_shoe(replace(rules, decks=decks)) for decks in (6, 2)])
    blends = solve_blends(shoes, np.eye(2), upcard, rules)
    alone = first_decisions(solve_shoe(shoes[1], rules), rules)
    assert blends.first[:, 1] == pytest.approx(alone.ev[:, upcard - 1])


def test_a_hand_is_reached_only_in_the_orders_that_are_hit():
    draws = all_draws()
    orders = orders_reaching(draws.points < 12)
    hands = [(5, 5), (6, 10), (2, 4, 10), (4, 5, 6), (2, 10, 9), (4, 8, 8)]
    assert [orders[draws.row_of(hand)] for hand in hands] == [1, 2, 2, 6, 2, 0]
