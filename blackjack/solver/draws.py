"""Lists every *draw*: a multiset of cards worth 21 points or fewer. The player and the dealer share the list."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack.solver.position import VALUES

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
ONE_CARD = np.eye(len(VALUES), dtype=np.intp)  # [value - 1]: the counts of that card alone


class Draws(NamedTuple):
    """One row for each multiset, in order of points, so the draws that fit any hand are a prefix.

    Row 0 is the empty draw. An ace counts 1.
    """

    counts: Ints  # [row, value - 1]
    points: Ints  # [row]
    following: Ints  # [row, value - 1]: the row with that card added, or one past the last row if that busts
    worth: tuple[slice, ...]  # [points]: the rows that add up to it

    def row_of(self, cards: Iterable[int]) -> int:
        row = 0
        for value in cards:
            row = self.following.item(row, value - 1)
        return row

    def totals(self, start: tuple[int, ...]) -> tuple[Ints, NDArray[np.bool_]]:
        """Return the best total and whether it is soft, for each draw that can join these cards without a bust."""
        fitting = self.worth[21 - sum(start)].stop
        hard = self.points[:fitting] + sum(start)
        soft = (hard <= 11) & (self.counts[:fitting, 0] + start.count(1) > 0)
        return hard + 10 * soft, soft


@cache
def all_draws() -> Draws:
    values = np.array(VALUES)
    counts = np.zeros((1, len(values)), np.intp)
    for value in VALUES:
        rows, copies = np.nonzero((counts @ values)[:, None] + value * np.arange(22) <= 21)
        counts = counts[rows]
        counts[:, value - 1] = copies
    counts = counts[np.argsort(counts @ values, kind="stable")]
    points = counts @ values

    # The counts, read as digits in base 23, give each multiset a key to search for.
    places = 23 ** np.arange(len(values), dtype=np.int64)
    keys = counts @ places
    by_key = np.argsort(keys)
    found = by_key.take(np.searchsorted(keys[by_key], keys[:, None] + places), mode="clip")
    following = np.where(points[:, None] + values <= 21, found, len(points))

    starts = np.searchsorted(points, np.arange(23)).tolist()
    return Draws(counts, points, following, tuple(map(slice, starts, starts[1:])))
