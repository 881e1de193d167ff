"""Many sets of cards, arranged so that matrix products give the chances of them all.

One order of the player's cards and then the dealer's has a chance such as (24 * 23) * 96 / (311 * 310 * 309): a falling
product for each card value, over one for the size of the shoe. Those eleven factors are multiplied in two groups: the
low one has the aces, the twos and the size, and the high one has the rest. Within a group most sets of cards look
alike, and are of one *kind*, so each product is taken once.
"""

from functools import cache
from math import ceil
from typing import NamedTuple

import numpy as np

from blackjack.cards import DECK, TEN
from blackjack.rules import MAX_DECKS
from blackjack.solver.draws import Floats, Ints

PLAYER_TOTALS = np.arange(16, 22)  # any total under 17 fares as 16 does

# A set of cards is packed in one integer, a few bits to a count, so that adding two integers joins their cards.
_SIZE = TEN  # the column after the ten values' counts
LOW, HIGH = (0, 1, _SIZE), (2, 3, 4, 5, 6, 7, 8, 9)  # the fastest division that was tried
_BITS = 5
_LOW_BITS = _BITS * len(LOW)
_PLACES = 1 << _BITS * np.argsort(LOW + HIGH)
PACKED_CARD: Ints = _PLACES[:_SIZE] + _PLACES[_SIZE]  # [value - 1]

_MOST_FACTORS = 44  # 26 aces in the hands of a split, and 16 for the dealer, with one to spare
_KINDS_AT_ONCE = 64  # keeps the temporaries small, and in the processor's cache
_FEW_HANDS = 400  # up to here, more blocks cost more than the empty cells that they save


class Block(NamedTuple):
    """The hands that one matrix product values: some low kinds, each paired with each of some high kinds."""

    low: Ints  # [column, kind], as rows of the low group's `factors`
    high: Ints
    members: Ints  # which of the hands it holds
    cells: Ints  # and where, in a flat [low kind, total - 16, high kind]


class Layout(NamedTuple):
    """The player's hands, each a set of cards out of the shoe and a total to stand on."""

    hands: int
    most_low: int  # more than any count in the group
    most_high: int
    blocks: tuple[Block, ...]


def lay_out(cards: Ints, totals: Ints) -> Layout:
    """Group hands, given as packed cards and totals, into blocks. The same cards may appear more than once."""
    low, high = split_groups(cards)
    high_kinds, high_of = np.unique(high, return_inverse=True)
    high_counts = unpacked(high_kinds, HIGH)
    # High kinds with as many cards, and as much room left, go with much the same low kinds.
    sizes, room = high_counts.sum(axis=0), np.zeros_like(high_kinds)
    if len(cards) <= _FEW_HANDS:
        sizes[:] = 0
    np.maximum.at(room, high_of, low)
    by_size = np.split(np.lexsort((room, sizes)), np.flatnonzero(np.diff(np.sort(sizes))) + 1)
    runs = [run for kinds in by_size for run in np.array_split(kinds, ceil(len(kinds) / _KINDS_AT_ONCE))]
    block_of, place = np.empty(len(high_kinds), np.uint8), np.empty_like(high_kinds)
    for block, run in enumerate(runs):
        block_of[run], place[run] = block, np.arange(len(run))
    block_of = block_of[high_of]

    most_low, most_high = int(low.max() >> (_LOW_BITS - _BITS)) + 1, int(high_counts.max()) + 1
    blocks = []
    for block, run in enumerate(runs):
        members = np.flatnonzero(block_of == block)
        low_kinds, low_of = np.unique(low[members], return_inverse=True)
        rows = low_of * len(PLAYER_TOTALS) + np.maximum(totals[members] - PLAYER_TOTALS[0], 0)
        blocks.append(
            Block(
                low=unpacked(low_kinds, LOW) + most_low * np.arange(len(LOW))[:, None],
                high=high_counts[:, run] + most_high * np.arange(len(HIGH))[:, None],
                members=members,
                cells=rows * len(run) + place[high_of[members]],
            )
        )
    return Layout(len(cards), most_low, most_high, tuple(blocks))


def split_groups(cards: Ints) -> tuple[Ints, Ints]:
    """Return the low and the high kind of each packed set of cards."""
    return cards & ((1 << _LOW_BITS) - 1), cards >> _LOW_BITS


def unpacked(kinds: Ints, group: tuple[int, ...]) -> Ints:
    """Unpack the kinds of one group into counts, as [column, kind]."""
    counts: Ints = (kinds >> _BITS * np.arange(len(group))[:, None]) & ((1 << _BITS) - 1)
    return counts


def factor_places(counts: Ints, group: tuple[int, ...]) -> Ints:
    """Return where each of these counts, given as [column, kind], has its factor in the flat `shoe_factors`."""
    places: Ints = counts + _MOST_FACTORS * np.array(group)[:, None]
    return places


def shoe_factors(shoe: Ints) -> Floats:
    """Return [column, count]: the factor for drawing so many cards of each value, and last, for so many in all."""
    falling, reciprocal = _falling_products()
    return np.concatenate([falling[shoe], reciprocal[shoe.sum(), None]])


def order_chances(shoes: Ints, counts: Ints) -> Floats:
    """Return the chance that the next cards are these, in one given order. Both arguments are [..., value - 1]."""
    falling, reciprocal = _falling_products()
    chances: Floats = falling[shoes, counts].prod(axis=-1) * reciprocal[shoes.sum(axis=-1), counts.sum(axis=-1)]
    return chances


@cache
def _falling_products() -> tuple[Floats, Floats]:
    """Return [n, k]: n * (n - 1) * ... to k factors, and its reciprocal. Both are 0 when k is more than n."""
    most_cards = (MAX_DECKS + 1) * len(DECK)  # with the last few of a shoe that ran out
    factors = np.maximum(np.arange(most_cards + 1.0)[:, None] - np.arange(-1, _MOST_FACTORS - 1), 0)
    factors[:, 0] = 1
    falling = factors.cumprod(axis=1)
    return falling, np.divide(1, falling, out=np.zeros_like(falling), where=falling > 0)
