"""Applies a table's rules to a solved shoe, which gives the value of every first decision and the house edge."""

from collections.abc import Sequence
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
from blackjack.solver.splits import SecondCards, ample_split_value, split_hand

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

    stand, hit, double, _ = np.array([solved.hands[upcard] for upcard in VALUES]).transpose(1, 2, 0)
    return FirstDecisions(dealt, played, first_moves(rules, VALUES, stand, hit, double, safe, solved.second_cards))


def first_moves(
    rules: Rules,
    upcards: Sequence[int],
    stand: Floats,
    hit: Floats,
    double: Floats,
    safe: Floats,
    second_cards: dict[int, SecondCards],
) -> Floats:
    """Return the EVs [place in `HANDS`, column, place in `MOVES`], from `HandValues` given as [place, column].

    `upcards` has the upcard of each column, or one for them all. `safe` is as in `at_risk`.
    """
    ev = {move: np.full(stand.shape, -np.inf) for move in MOVES}
    ev[Move.HIT], ev[Move.STAND] = at_risk(hit, 1, safe), at_risk(stand, 1, safe)
    may_double = [rules.may_double(total, from_split=False) for total in TOTALS]
    ev[Move.DOUBLE][may_double] = at_risk(double, 2, safe)[may_double]
    ev[Move.SURRENDER][:] = [SURRENDER_EV if rules.may_surrender(upcard) else -np.inf for upcard in upcards]
    if rules.offers(Move.SPLIT):
        for pair, cards in second_cards.items():
            hand = split_hand(cards, rules, slice(None))
            ev[Move.SPLIT][HANDS.index((pair, pair))] = ample_split_value(hand, rules.max_hands)
    for values in ev.values():
        values[_BLACKJACK] = -np.inf
    ev[Move.STAND][_BLACKJACK] = safe[_BLACKJACK] * float(rules.blackjack_pays.ratio)
    return np.stack([ev[move] for move in MOVES], axis=-1)
