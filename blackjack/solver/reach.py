"""Works out how often a player comes to hold each hand, of any length."""

import numpy as np
from numpy.typing import NDArray

from blackjack.rules import Move
from blackjack.solver.draws import Floats, all_draws
from blackjack.solver.first_decisions import MOVES
from blackjack.solver.solution import hand_rows


def best_hits(hit: Floats, stand: Floats, first: Floats) -> NDArray[np.bool_]:
    """Mark the draws that the best play hits. `first` is as in `first_moves`, and the rest are [row, column]."""
    hits: NDArray[np.bool_] = (hit > stand) & (all_draws().totals(())[0] < 21)[:, None]
    hits[hand_rows()] = first.argmax(axis=-1) == MOVES.index(Move.HIT)
    return hits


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
