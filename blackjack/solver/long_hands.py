"""How often each hand of three cards or more comes up under the best play, and what it is worth."""

from functools import cache
from typing import NamedTuple

import numpy as np

from blackjack.cards import Total
from blackjack.rules import Rules
from blackjack.solver.dealer_outcomes import no_blackjack_chance
from blackjack.solver.draws import ONE_CARD, Floats, Ints, all_draws
from blackjack.solver.first_decisions import FirstDecisions
from blackjack.solver.matrix_layout import order_chances
from blackjack.solver.odds import at_risk
from blackjack.solver.position import VALUES
from blackjack.solver.reach import best_hits, orders_reaching
from blackjack.solver.solution import SolvedShoe, solve_long_hands


class LongHands(NamedTuple):
    """Like `FirstDecisions`, but the arrays are indexed [row of the draws, upcard - 1]."""

    played: Floats  # the chance that a round with no split comes to this decision. It is 0 under three cards
    ev: Floats  # [..., place in `MOVES`], for hit and stand alone


def long_hands(solved: SolvedShoe, rules: Rules, deals: FirstDecisions) -> LongHands:
    draws, values = all_draws(), solved.long_hands or solve_long_hands(solved, rules)
    ev = np.stack([np.column_stack([values[upcard].hit, values[upcard].stand]) for upcard in VALUES], axis=1)
    played = orders_reaching(best_hits(ev[..., 0], ev[..., 1], deals.ev)) * (draws.counts.sum(axis=1) > 2)[:, None]
    for column, upcard in enumerate(VALUES):
        out = draws.counts + ONE_CARD[column]
        safe = no_blackjack_chance(np.maximum(solved.shoe - out, 0), upcard)
        played[:, column] *= order_chances(solved.shoe, out) * (safe if rules.hole_card else 1)
        if not rules.hole_card:
            ev[:, column] = at_risk(ev[:, column], 1, safe[:, None])
    return LongHands(played, ev)


@cache
def rows_totalling(total: Total) -> Ints:
    """Return the rows of the draws that have this total."""
    points, soft = all_draws().totals(())
    return np.flatnonzero((points == total.points) & (soft == total.soft))
