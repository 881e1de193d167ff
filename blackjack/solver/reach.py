"""Works out how often a player comes to hold each hand, of any length."""

import numpy as np
from numpy.typing import NDArray

from blackjack.solver.draws import Floats, all_draws


def orders_reaching(hits: NDArray[np.bool_]) -> Floats:
    """Count the orders of its cards in which each draw is reached, by a player who hits the draws marked in `hits`.

    Both arrays are indexed [row of the draws, ...]. Multiply by `order_chances` to get how often each hand is held.
    """
    draws = all_draws()
    hits = hits.copy()
    hits[draws.counts.sum(axis=1) < 2] = True  # the deal
    orders = np.zeros((len(hits) + 1, *hits.shape[1:]))  # the extra row is a bust
    orders[0] = 1
    for rows in draws.worth:
        going_on = orders[rows] * hits[rows]
        for following in draws.following[rows].T:
            orders[following] += going_on
    return orders[:-1]
