"""Solves *blends*: weighted sums of shoes, each of which stands for a shoe that is only partly known.

The chance of any cards, and what standing on them returns, are sums over the shoes. Moves are chosen only after that
sum, so the player of a blend learns nothing of which shoe is in play. A weight may be negative.
"""

from typing import NamedTuple

import numpy as np

from blackjack.rules import MAX_HANDS, Move, Rules
from blackjack.solver.dealer_outcomes import no_blackjack_chance
from blackjack.solver.draws import ONE_CARD, Floats, Ints, all_draws
from blackjack.solver.first_decisions import first_moves
from blackjack.solver.hand_values import play_out, stand_on_draws
from blackjack.solver.matrix_layout import order_chances
from blackjack.solver.odds import at_risk
from blackjack.solver.position import VALUES
from blackjack.solver.reach import best_hits, orders_reaching
from blackjack.solver.solution import hand_rows
from blackjack.solver.splits import solve_second_cards


class SolvedBlends(NamedTuple):
    """Every hand against one upcard."""

    first: Floats  # [place in `HANDS`, blend, place in `MOVES`], as in `FirstDecisions`
    hit: Floats  # the rest are [row of the draws, blend]
    stand: Floats
    orders: Floats  # in which the best play reaches the hand, without a split
    no_blackjack: Floats  # the chance, before any peek


def solve_blends(shoes: Ints, weights: Floats, upcard: int, rules: Rules) -> SolvedBlends:
    """Solve the blends of these shoes, which are as before the round. `weights` is [blend, shoe]."""
    weights = weights * shoes[:, upcard - 1] / shoes.sum(axis=1)
    second_cards = {}
    if rules.offers(Move.SPLIT):
        upcards = [upcard] * len(shoes)
        second_cards = solve_second_cards(shoes, tuple(VALUES), upcards, rules.hit_soft_17, MAX_HANDS, weights)

    counts, rows, left = all_draws().counts, hand_rows(), shoes - ONE_CARD[upcard - 1]
    dealt = np.column_stack([order_chances(shoe, counts) for shoe in left])
    peek = np.column_stack([no_blackjack_chance(shoe - counts, upcard) for shoe in left])
    standing = np.column_stack([stand_on_draws(shoe, (), upcard, rules.hit_soft_17)[0] for shoe in left])
    dealt, passed, standing = dealt @ weights.T, dealt * peek @ weights.T, standing @ weights.T
    stand, hit, double = np.empty((3, *standing.shape))
    for blend in range(len(weights)):  # one at a time, to save memory
        returns = play_out(standing[:, blend, None], (), np.arange(len(counts)))
        stand[:, blend, None], hit[:, blend, None], double[:, blend, None] = returns.values(passed[:, blend, None])

    no_blackjack = passed / np.where(dealt > 0, dealt, np.inf)
    safe = np.ones_like(dealt) if rules.hole_card else no_blackjack
    first = first_moves(rules, [upcard], stand[rows], hit[rows], double[rows], safe[rows], second_cards)
    orders = orders_reaching(best_hits(hit, stand, first))
    return SolvedBlends(first, at_risk(hit, 1, safe), at_risk(stand, 1, safe), orders, no_blackjack)
