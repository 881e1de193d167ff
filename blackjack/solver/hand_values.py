"""Values standing, hitting and doubling on every hand that some first cards can grow into.

Each sum is what a bet returns times the chance of drawing the hand in one order, so a hit is a plain sum over the
next card. The hole card is as likely to be any unseen card, so it is dealt last, and returns nothing when it makes a
blackjack. The peek then changes no choice between hitting and standing, but only what the sums are divided by.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from blackjack.cards import ACE
from blackjack.solver.dealer_outcomes import WIN, no_blackjack_chance, standing_returns
from blackjack.solver.draws import ONE_CARD, Floats, Ints, all_draws
from blackjack.solver.matrix_layout import PACKED_CARD, Layout, lay_out, order_chances


class HandValues(NamedTuple):
    """The EV of each move and the chance of a dealer's bust, by hand, given that the dealer has no blackjack."""

    stand: Floats
    hit: Floats
    double: Floats
    dealer_bust_chance: Floats


class Returns(NamedTuple):
    """What one bet returns, times the chance of drawing the hand."""

    stand: Floats
    hit: Floats
    one_card: Floats

    def values(self, chances: Floats) -> tuple[Floats, Floats, Floats]:
        """Divide by the hands' chances to get the EVs of stand, hit and double. Finite where a chance is 0."""
        chances = np.where(chances > 0, chances, np.inf)
        return self.stand / chances - 1, self.hit / chances - 1, 2 * (self.one_card / chances - 1)


def solve_hands(shoe: Ints, start: tuple[int, ...], upcard: int, hit_soft_17: bool, rows: Ints | slice) -> HandValues:
    """Value the hands made of `start` and each of these `rows` of the draws. `shoe` lacks `start` and the upcard."""
    standing, on_dealer_bust = stand_on_draws(shoe, start, upcard, hit_soft_17)
    wanted = np.arange(len(standing))[rows]
    counts = all_draws().counts[wanted]
    passed = order_chances(shoe, counts) * no_blackjack_chance(shoe - counts, upcard)
    returns = Returns(*(each[:, 0] for each in play_out(standing[:, None], start, wanted)))
    dealer_bust = np.maximum(on_dealer_bust[wanted], 0) / np.where(passed > 0, WIN * passed, np.inf)
    return HandValues(*returns.values(passed), dealer_bust)


def stand_on_draws(shoe: Ints, start: tuple[int, ...], upcard: int, hit_soft_17: bool) -> Floats:
    """Return two rows over the draws that can join `start`: what standing returns, and the part won by dealer busts."""
    return standing_returns(shoe, _layout(sum(start), ACE in start), upcard, hit_soft_17).reshape(2, -1)


def play_out(stand: Floats, start: tuple[int, ...], wanted: Ints) -> Returns:
    """Return the stand, hit and one-card returns of the hands made by adding each wanted draw to the start cards.

    `stand` is indexed [row of the draws, case, ...]. A split has one case for each number of its pair's cards that are
    out, and all are played as is best for the first.
    """
    draws = all_draws()
    best = np.zeros((len(stand) + 1, *stand.shape[1:]))  # the extra row is a bust, which indexes are clipped to
    best[:-1] = stand
    after_wanted = draws.following[wanted].T
    one_card = best.take(after_wanted, axis=0, mode="clip").sum(axis=0)
    for total in range(20, sum(start) - 1, -1):
        rows = draws.worth[total - sum(start)]
        hit = best.take(draws.following[rows, : 21 - total].T, axis=0).sum(axis=0)
        hits = hit[:, :1] > best[rows, :1]
        if total == 11:
            hits[draws.counts[rows, ACE - 1] + start.count(ACE) > 0] = False  # a soft 21 stands by itself
        np.copyto(best[rows], hit, where=hits)
    return Returns(stand[wanted], best.take(after_wanted, axis=0, mode="clip").sum(axis=0), one_card)


@cache
def _layout(points: int, has_ace: bool) -> Layout:
    """Lay out each draw twice: with its total, then with a total of 0, which wins only when the dealer busts."""
    totals, _ = all_draws().totals((ACE, points - ACE) if has_ace else (points,))
    cards = all_draws().counts[: len(totals)] @ PACKED_CARD
    return lay_out(np.tile(cards, 2), np.append(totals, np.zeros_like(totals)))


def next_card_chances(shoe: Ints, upcard: int) -> Floats:
    """Return the chance [value - 1] of each next card, given that the hole card makes no blackjack."""
    chances: Floats = shoe * no_blackjack_chance(np.maximum(shoe - ONE_CARD, 0), upcard)
    return chances / (chances.sum() or 1.0)
