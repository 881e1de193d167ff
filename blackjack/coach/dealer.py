"""How the dealer's hand ends, after each draw that a player might make.

One order of the dealer's cards has a chance such as (24 * 23) * 96 / (309 * 308 * 307): a falling product for each
card value, over one for the size of the shoe. Those eleven factors are multiplied in two groups. Within a group, most
draws look alike, the player's and the dealer's both, so each product is taken once and a matrix product joins them.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from blackjack.cards import ACE, DECK, TEN
from blackjack.coach.draws import Floats, Ints, all_draws
from blackjack.rules import MAX_DECKS

STANDING_TOTALS = np.arange(17, 22)

_SIZE = TEN  # the column after the ten values' counts
_LOW, _HIGH = (0, 1, _SIZE), (2, 3, 4, 5, 6, 7, 8, 9)  # the fastest division that was tried
_DRAWS_AT_ONCE = 64  # keeps the temporaries small, and in the processor's cache


class _Group(NamedTuple):
    """Some multisets, as far as one group of columns tells them apart."""

    columns: tuple[int, ...]
    kinds: Ints  # [column, kind], in order of first appearance, so the first multisets need only the first kinds
    kind_of: Ints  # [multiset]


class _Endings(NamedTuple):
    """The multisets on which the dealer stands, hole card included, but for a blackjack."""

    low: _Group
    high: _Group
    orders: Floats  # [high kind, (total - 17, low kind)]: in how many orders the dealer can draw it


def blackjack_card(upcard: int) -> int | None:
    return {ACE: TEN, TEN: ACE}.get(upcard)


def no_blackjack_chance(shoes: Ints, upcard: int) -> Floats:
    """For shoes given as [..., value - 1], the chance that a hole card from them passes the peek."""
    card = blackjack_card(upcard)
    if card is None:
        return np.ones(shoes.shape[:-1])
    chance: Floats = 1 - shoes[..., card - 1] / np.maximum(shoes.sum(axis=-1), 1)
    return chance


def standing_chances(shoe: Ints, fitting: int, upcard: int, hit_soft_17: bool) -> Floats:
    """The chances [row, total - 17] that the dealer ends on each total, after each of the first `fitting` draws.

    What is left of 1 is a blackjack or a bust.
    """
    endings = _endings(upcard, hit_soft_17)
    low, high = _player_groups()
    counts = [*shoe.tolist(), int(shoe.sum())]
    low_products = _products(counts, low, fitting, endings.low)
    high_sums = _products(counts, high, fitting, endings.high) @ endings.orders
    high_sums = high_sums.reshape(len(high_sums), len(STANDING_TOTALS), -1)
    chances = np.empty((fitting, len(STANDING_TOTALS), 1))
    for start in range(0, fitting, _DRAWS_AT_ONCE):
        rows = slice(start, min(start + _DRAWS_AT_ONCE, fitting))
        lows = low_products.take(low.kind_of[rows], axis=0)
        np.matmul(high_sums.take(high.kind_of[rows], axis=0), lows[..., None], out=chances[rows])
    return chances[..., 0]


def _products(counts: list[int], player: _Group, fitting: int, dealer: _Group) -> Floats:
    """One group's factors multiplied, as [player's kind, dealer's kind]."""
    falling, reciprocal = _falling_products()
    kinds = player.kinds[:, : player.kind_of[:fitting].max() + 1]
    products = np.ones((kinds.shape[1], dealer.kinds.shape[1]))
    for column, taken, wanted in zip(player.columns, kinds, dealer.kinds, strict=True):
        factors = reciprocal if column == _SIZE else falling
        products *= factors.take(counts[column] - taken, axis=0, mode="clip").take(wanted, axis=1)
    return products


@cache
def _falling_products() -> tuple[Floats, Floats]:
    """[n, k]: n * (n - 1) * ... to k factors, and its reciprocal. Both are 0 when n cards cannot supply k."""
    factors = np.maximum(np.arange(MAX_DECKS * len(DECK) + 1.0)[:, None] - np.arange(-1, 16), 0)
    factors[:, 0] = 1
    falling = factors.cumprod(axis=1)
    return falling, np.divide(1, falling, out=np.zeros_like(falling), where=falling > 0)


@cache
def _player_groups() -> tuple[_Group, _Group]:
    return _group(all_draws().counts, _LOW), _group(all_draws().counts, _HIGH)


@cache
def _endings(upcard: int, hit_soft_17: bool) -> _Endings:
    draws = all_draws()
    totals, soft = draws.totals((upcard,))
    hits = (totals < 17) | ((totals == 17) & soft & hit_soft_17)
    orders = np.zeros(draws.past_21 + 1)
    orders[0] = 1
    for rows in draws.worth[: 17 - upcard]:
        orders += np.bincount(draws.following[rows].ravel(), (orders[rows] * hits[rows]).repeat(TEN), len(orders))
    if card := blackjack_card(upcard):
        orders[draws.row_of([card])] = 0
    standing = np.flatnonzero(~hits & (orders[: len(hits)] > 0))

    low, high = _group(draws.counts[standing], _LOW), _group(draws.counts[standing], _HIGH)
    by_kind = np.zeros((high.kinds.shape[1], len(STANDING_TOTALS), low.kinds.shape[1]))
    by_kind[high.kind_of, totals[standing] - 17, low.kind_of] = orders[standing]
    return _Endings(low, high, by_kind.reshape(len(by_kind), -1))


def _group(multisets: Ints, columns: tuple[int, ...]) -> _Group:
    counts = np.column_stack([multisets, multisets.sum(axis=1)])[:, columns]
    keys = np.ravel_multi_index(tuple(counts.T), counts.max(axis=0) + 1)
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    in_order = np.sort(first)
    return _Group(columns, counts[in_order].T.copy(), np.searchsorted(in_order, first[inverse]))
