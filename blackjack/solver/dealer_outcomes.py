"""Works out how the dealer's hand ends, and from that what standing returns on each of the player's hands."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from blackjack.cards import ACE, TEN
from blackjack.solver.draws import Floats, Ints, all_draws
from blackjack.solver.matrix_layout import (
    HIGH,
    LOW,
    PACKED_CARD,
    PLAYER_TOTALS,
    Layout,
    factor_places,
    shoe_factors,
    split_groups,
    unpacked,
)

STANDING_TOTALS = np.arange(17, 22)

WIN = 2.0  # bets returned
# [dealer's total - 17, player's total - 16]
_RETURNED = 1.0 + np.sign(PLAYER_TOTALS - STANDING_TOTALS[:, None])


class _Band(NamedTuple):
    """The dealer's endings that have one number of high cards. Outside its bands, the matrix of returns is zero."""

    rows: slice
    highs: slice
    returns: Floats  # [(low kind, player's total - 16), high kind], summed over the orders of the dealer's cards


class _Endings(NamedTuple):
    """Every multiset of cards on which the dealer stands, the hole card included."""

    low: Ints  # [column, kind], as `factor_places`
    high: Ints
    bands: tuple[_Band, ...]


def blackjack_card(upcard: int) -> int | None:
    """Return the hole card that makes a blackjack with this upcard, if one does."""
    return {ACE: TEN, TEN: ACE}.get(upcard)


def no_blackjack_chance(shoes: Ints, upcard: int) -> Floats:
    """Return the chance that the hole card makes no blackjack, for each of the shoes, given as [..., value - 1]."""
    card = blackjack_card(upcard)
    if card is None:
        return np.ones(shoes.shape[:-1])
    chance: Floats = 1 - shoes[..., card - 1] / np.maximum(shoes.sum(axis=-1), 1)
    return chance


def standing_returns(shoe: Ints, layout: Layout, upcard: int, hit_soft_17: bool) -> Floats:
    """Return, for each hand of the layout, the bets that standing returns times the `order_chances` of its cards.

    A win returns 2, a push 1, and a dealer's blackjack nothing.
    """
    endings, factors = _endings(upcard, hit_soft_17), shoe_factors(shoe)
    # [(column, the player's count), the dealer's kind]
    low = factors.take(endings.low[:, None] + np.arange(layout.most_low)[:, None]).reshape(-1, endings.low.shape[1])
    high = factors.take(endings.high[:, None] + np.arange(layout.most_high)[:, None]).reshape(-1, endings.high.shape[1])
    returns = np.empty(layout.hands)
    for block in layout.blocks:
        high_products = high.take(block.high, axis=0).prod(axis=0).T
        sums = np.empty((endings.bands[-1].rows.stop, block.high.shape[1]))
        for band in endings.bands:
            np.dot(band.returns, high_products[band.highs], out=sums[band.rows])
        low_products = low.take(block.low, axis=0).prod(axis=0)
        returns[block.members] = (low_products @ sums.reshape(low.shape[1], -1)).take(block.cells)
    return returns


@cache
def _endings(upcard: int, hit_soft_17: bool) -> _Endings:
    draws = all_draws()
    totals, soft = draws.totals((upcard,))
    hits = (totals < 17) | ((totals == 17) & soft & hit_soft_17)
    orders = np.zeros(len(draws.points) + 1)
    orders[0] = 1
    for rows in draws.worth[: 17 - upcard]:
        orders += np.bincount(draws.following[rows].ravel(), (orders[rows] * hits[rows]).repeat(TEN), len(orders))
    standing = np.flatnonzero(~hits & (orders[: len(hits)] > 0))

    # To avoid listing busts, start from a certain win (the empty draw), and subtract what each ending takes from it.
    taken_back = orders[standing, None] * (WIN - _RETURNED[totals[standing] - 17])
    if card := blackjack_card(upcard):
        taken_back[standing == draws.row_of([card])] = WIN
    returns = np.vstack([np.full(len(PLAYER_TOTALS), WIN), -taken_back])
    return _in_bands(draws.counts[np.append(0, standing)], returns)


def _in_bands(counts: Ints, returns: Floats) -> _Endings:
    high_cards = counts[:, HIGH].sum(axis=1)

    def in_order(kinds: Ints) -> tuple[Ints, Ints, list[int]]:
        """Return the distinct kinds sorted by band, each ending's place among them, and where each band starts."""
        span = kinds.max() + 1
        distinct, places = np.unique(high_cards * span + kinds, return_inverse=True)
        return distinct % span, places, np.searchsorted(distinct, span * np.arange(high_cards.max() + 2)).tolist()

    (low, low_of, low_starts), (high, high_of, high_starts) = map(in_order, split_groups(counts @ PACKED_CARD))
    whole = np.zeros((len(low), len(PLAYER_TOTALS), len(high)))
    whole[low_of, :, high_of] = returns
    bands = []
    for (first, end), (first_high, end_high) in zip(pairwise(low_starts), pairwise(high_starts), strict=True):
        rows, highs = slice(first * len(PLAYER_TOTALS), end * len(PLAYER_TOTALS)), slice(first_high, end_high)
        bands.append(_Band(rows, highs, whole.reshape(-1, len(high))[rows, highs].copy()))
    return _Endings(factor_places(unpacked(low, LOW), LOW), factor_places(unpacked(high, HIGH), HIGH), tuple(bands))
