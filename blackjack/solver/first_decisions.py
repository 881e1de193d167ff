"""Applies a table's rules to a solved shoe, which gives the value of every first decision and the house edge."""

from typing import NamedTuple

import numpy as np

from blackjack.cards import ACE, TEN, total_of_points
from blackjack.rules import Move, Rules
from blackjack.solver.dealer_outcomes import no_blackjack_chance
from blackjack.solver.draws import ONE_CARD, Floats
from blackjack.solver.matrix_layout import order_chances
from blackjack.solver.odds import SURRENDER_EV, at_risk
from blackjack.solver.position import VALUES
from blackjack.solver.solution import HANDS, SolvedShoe
from blackjack.solver.splits import ample_split_value, split_hand

TOTALS = tuple(map(total_of_points, HANDS))
MOVES = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
_BLACKJACK = HANDS.index((ACE, TEN))


class FirstDecisions(NamedTuple):
    """Every deal of two cards and an upcard. The arrays are indexed [place in `HANDS`, upcard - 1]."""

    dealt: Floats  # the chance of those three cards
    played: Floats  # the chance of them and of the round going on after any peek
    ev: Floats  # [..., place in `MOVES`], and minus infinity for a move that is not allowed

    @property
    def edge_percent(self) -> float:
        # Insurance adds nothing: three cards out of a deck leave at most 16 tens in 49, and it needs a third.
        lost_to_the_peek = np.delete(self.dealt - self.played, _BLACKJACK, axis=0).sum()
        return 100 * float(lost_to_the_peek - (self.played * self.ev.max(axis=-1)).sum())


def first_decisions(solved: SolvedShoe, rules: Rules) -> FirstDecisions:
    out = ONE_CARD[np.subtract(HANDS, 1)].sum(axis=1)[:, None] + ONE_CARD
    orders = np.array([len(set(hand)) for hand in HANDS])
    dealt = orders[:, None] * order_chances(solved.shoe, out)
    peek = np.column_stack([no_blackjack_chance(solved.shoe - out[:, upcard - 1], upcard) for upcard in VALUES])
    played, safe = (dealt * peek, np.ones_like(peek)) if rules.hole_card else (dealt, peek)

    ev = np.full((*dealt.shape, len(MOVES)), -np.inf)
    hit, stand, double, split, surrender = np.moveaxis(ev, -1, 0)
    for upcard, values in solved.hands.items():
        hit[:, upcard - 1] = at_risk(values.hit, 1, safe[:, upcard - 1])
        stand[:, upcard - 1] = at_risk(values.stand, 1, safe[:, upcard - 1])
        double[:, upcard - 1] = at_risk(values.double, 2, safe[:, upcard - 1])
        if rules.may_surrender(upcard):
            surrender[:, upcard - 1] = SURRENDER_EV
    double[[not rules.may_double(total, from_split=False) for total in TOTALS]] = -np.inf
    if rules.offers(Move.SPLIT):
        for pair, cards in solved.second_cards.items():
            split[HANDS.index((pair, pair))] = ample_split_value(split_hand(cards, rules, slice(None)), rules.max_hands)
    ev[_BLACKJACK] = -np.inf
    stand[_BLACKJACK] = safe[_BLACKJACK] * float(rules.blackjack_pays.ratio)
    return FirstDecisions(dealt, played, ev)
