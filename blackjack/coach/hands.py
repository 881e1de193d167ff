"""The value of standing, hitting and doubling on every hand that some first cards can grow into."""

from typing import NamedTuple

import numpy as np

from blackjack.coach.dealer import STANDING_TOTALS, no_blackjack_chance, standing_chances
from blackjack.coach.draws import Floats, Ints, all_draws

# [player's total, dealer's total - 17]: the bets that come back, 2 for a win and 1 for a push.
_RETURNED = 1.0 + np.sign(np.arange(22)[:, None] - STANDING_TOTALS)


class HandValues(NamedTuple):
    """Each is indexed [shoe, row of the cards drawn], and given that the dealer has no blackjack."""

    stand: Floats
    hit: Floats
    double: Floats
    dealer_bust_chance: Floats


def solve_hands(shoes: Ints, start: tuple[int, ...], upcard: int, hit_soft_17: bool) -> HandValues:
    """Solve for each of the shoes, given as [shoe, value - 1] with `start` and the upcard already out.

    Later cards are played as is best for the first shoe, so that the values of all the shoes belong to one strategy.

    The hole card is as likely to be any unseen card, so it can be dealt last. The sums carry what a bet returns,
    taken as nothing when that card makes a blackjack, and are divided by the chance of the peek only at the end.
    """
    draws = all_draws()
    totals, _ = draws.totals(start)
    fitting = len(totals)
    # A draw that a shoe cannot supply is reached with a chance of 0, so its values need only be finite.
    left = np.maximum(shoes[:, None] - draws.counts[:fitting], 0)
    next_card = left / np.maximum(left.sum(axis=-1, keepdims=True), 1)
    peek = no_blackjack_chance(left, upcard)
    dealer = np.array([standing_chances(shoe, fitting, upcard, hit_soft_17) for shoe in shoes])
    dealer_bust = np.maximum(peek - dealer.sum(axis=-1), 0)
    stand = 2 * dealer_bust + np.vecdot(dealer, _RETURNED[totals])

    best = np.zeros((len(shoes), draws.past_21 + 1))  # rows past `fitting` are bust, and return nothing
    best[:, :fitting] = stand
    one_card = np.vecdot(next_card, best.take(draws.following[:fitting], axis=1))
    hit = np.zeros_like(stand)
    worth_hitting_above = np.where(totals < 21, stand[0], np.inf)  # a soft 21 stands by itself too
    for rows in reversed(draws.worth[: 21 - sum(start)]):
        hit[:, rows] = np.vecdot(next_card[:, rows], best.take(draws.following[rows], axis=1))
        np.copyto(best[:, rows], hit[:, rows], where=hit[0, rows] > worth_hitting_above[rows])

    peek[peek == 0] = 1  # no hand gets past such a peek
    return HandValues(stand / peek - 1, hit / peek - 1, 2 * (one_card / peek - 1), dealer_bust / peek)


def next_card_chances(shoe: Ints, upcard: int) -> Floats:
    """The chance [value - 1] of each next card. Passing the peek says something of the hole card, so of the rest."""
    chances: Floats = shoe * no_blackjack_chance(np.maximum(shoe - np.eye(len(shoe), dtype=np.intp), 0), upcard)
    return chances / (chances.sum() or 1.0)
