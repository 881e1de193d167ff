"""Solves every two-card hand of a shoe at once, and caches the result for full shoes.

The heavy work depends only on the decks and on soft 17. That makes sixteen shoes of 0.2 MiB each, so none is evicted.
"""

from itertools import combinations_with_replacement
from threading import Lock
from typing import NamedTuple

import numpy as np

from blackjack.rules import MAX_HANDS, Move, Rules
from blackjack.solver.draws import ONE_CARD, Ints, all_draws
from blackjack.solver.hand_values import HandValues, solve_hands
from blackjack.solver.position import VALUES, shoe_without
from blackjack.solver.splits import SecondCards, solve_second_cards

HANDS = tuple(combinations_with_replacement(VALUES, 2))


class SolvedShoe(NamedTuple):
    shoe: Ints  # [value - 1], before the round
    hands: dict[int, HandValues]  # by upcard, with a row for each of `HANDS`
    second_cards: dict[int, SecondCards]  # by pair; empty until solved for rules that allow splitting
    long_hands: dict[int, HandValues]  # by upcard, with a row for every draw; empty until `keep_long_hands`

    def is_complete_for(self, rules: Rules) -> bool:
        return bool(self.second_cards) or not rules.offers(Move.SPLIT)


_solved: dict[tuple[int, bool], SolvedShoe] = {}  # by decks and soft 17. Reading it takes no lock
# One solve at a time: threads that want the same shoe share it, and temporary arrays do not pile up.
_solving_lock = Lock()


def shoe_if_solved(rules: Rules) -> SolvedShoe | None:
    """Return the cached full shoe for these rules, or None. Never waits for a solve."""
    solved = _solved.get((rules.decks, rules.hit_soft_17))
    return solved if solved and solved.is_complete_for(rules) else None


def solved_shoe(rules: Rules) -> SolvedShoe:
    """Return the cached full shoe for these rules, solving it first if need be."""
    if solved := shoe_if_solved(rules):
        return solved
    key = rules.decks, rules.hit_soft_17
    with _solving_lock:
        _solved[key] = _with_splits(_solved[key], rules) if key in _solved else solve_shoe(full_shoe(rules), rules)
        return _solved[key]


def keep_long_hands(rules: Rules) -> None:
    """Cache hands of three cards or more too. That takes 1 MiB for good, so it is meant for rules in wide use."""
    if not (solved := solved_shoe(rules)).long_hands:
        with _solving_lock:
            solved.long_hands.update(solve_long_hands(solved, rules))


def solve_long_hands(solved: SolvedShoe, rules: Rules) -> dict[int, HandValues]:
    return _by_upcard(solved.shoe, rules, slice(None))


def solve_shoe(shoe: Ints, rules: Rules) -> SolvedShoe:
    """Solve any shoe, with no cache. Only two rules matter: soft 17, and whether splitting is allowed."""
    return _with_splits(SolvedShoe(shoe, _by_upcard(shoe, rules, hand_rows()), {}, {}), rules)


def hand_rows() -> Ints:
    """Return the row of the draws for each of `HANDS`."""
    return np.array([all_draws().row_of(hand) for hand in HANDS])


def full_shoe(rules: Rules) -> Ints:
    return np.array(shoe_without(rules.decks, ()))


def _by_upcard(shoe: Ints, rules: Rules, rows: Ints | slice) -> dict[int, HandValues]:
    shoes = {upcard: np.maximum(shoe - ONE_CARD[upcard - 1], 0) for upcard in VALUES}
    return {upcard: solve_hands(left, (), upcard, rules.hit_soft_17, rows) for upcard, left in shoes.items()}


def _with_splits(solved: SolvedShoe, rules: Rules) -> SolvedShoe:
    if solved.is_complete_for(rules):
        return solved
    second_cards = solve_second_cards(solved.shoe, tuple(VALUES), VALUES, rules.hit_soft_17, MAX_HANDS)
    return solved._replace(second_cards=second_cards)
