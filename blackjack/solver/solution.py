"""Every first decision of a lone player, solved together and kept.

The heavy work depends only on the decks and on soft 17. That makes sixteen shoes of 0.2 MiB each, so all are kept, and
nobody can push out another's.
"""

from functools import lru_cache
from itertools import combinations_with_replacement, product
from threading import Lock
from typing import NamedTuple

import numpy as np

from blackjack.rules import MAX_HANDS, Move, Rules
from blackjack.solver.draws import Ints, all_draws
from blackjack.solver.hand_values import EVERY_ROW, HandValues, solve_hands
from blackjack.solver.position import VALUES, playing_rules, shoe_without
from blackjack.solver.splits import SecondCards, SplitHand, solve_second_cards, split_hand

HANDS = tuple(combinations_with_replacement(VALUES, 2))
TABLES_KEPT = 8  # of about 1 MiB each


class SolvedShoe(NamedTuple):
    shoe: Ints  # [value - 1], before the round
    hands: dict[int, HandValues]  # by upcard, with a row for each of `HANDS`
    second_cards: dict[int, SecondCards]  # by pair; empty until some rules that split have asked

    def serves(self, rules: Rules) -> bool:
        return bool(self.second_cards) or not rules.offers(Move.SPLIT)

    def row_of(self, hand: tuple[int, ...]) -> int:
        return HANDS.index((min(hand), max(hand)))

    def split(self, pair: int, upcard: int, rules: Rules) -> SplitHand:
        return split_hand(self.second_cards[pair], rules, upcard - 1)


class Solution(NamedTuple):
    """A solved shoe under one set of rules, with hands of any length: for a program that looks up a great many."""

    hands: dict[int, HandValues]  # by upcard; the cards drawn are the whole hand
    splits: dict[tuple[int, int], SplitHand]  # by pair and upcard

    def row_of(self, hand: tuple[int, ...]) -> int:
        return all_draws().row_of(hand)

    def split(self, pair: int, upcard: int, rules: Rules) -> SplitHand:
        return self.splits[pair, upcard]


_solved: dict[tuple[int, bool], SolvedShoe] = {}  # by decks and soft 17. Reading it takes no lock
_long_hands: dict[tuple[int, bool], Solution] = {}
# One solve at a time: threads that want the same shoe share it, and temporaries do not pile up.
_solving_lock = Lock()


def shoe_if_solved(rules: Rules) -> SolvedShoe | None:
    """Never waits for a solve."""
    solved = _solved.get((rules.decks, rules.hit_soft_17))
    return solved if solved and solved.serves(rules) else None


def solved_shoe(rules: Rules) -> SolvedShoe:
    if solved := shoe_if_solved(rules):
        return solved
    key = rules.decks, rules.hit_soft_17
    with _solving_lock:
        _solved[key] = _with_splits(_solved[key], rules) if key in _solved else solve_shoe(full_shoe(rules), rules)
        return _solved[key]


def keep_long_hands(rules: Rules) -> None:
    """Makes hands of three cards or more look-ups too. It takes 1 MiB for good, so it is for rules in wide use."""
    if long_hands_if_kept(rules) is None:
        with _solving_lock:
            _long_hands[rules.decks, rules.hit_soft_17] = Solution(_by_upcard(full_shoe(rules), rules, EVERY_ROW), {})


def long_hands_if_kept(rules: Rules) -> Solution | None:
    return _long_hands.get((rules.decks, rules.hit_soft_17))


def solve_shoe(shoe: Ints, rules: Rules) -> SolvedShoe:
    """Of the rules, this reads only soft 17 and whether there is any splitting."""
    rows = np.array([all_draws().row_of(hand) for hand in HANDS])
    return _with_splits(SolvedShoe(shoe, _by_upcard(shoe, rules, rows), {}), rules)


def full_shoe(rules: Rules) -> Ints:
    return np.array(shoe_without(rules.decks, ()))


def table_if_solved(rules: Rules) -> Solution | None:
    return solved_table(rules) if shoe_if_solved(rules) else None


def solved_table(rules: Rules) -> Solution:
    return _kept_table(playing_rules(rules))


def solve_table(rules: Rules) -> Solution:
    """Uncached."""
    return _table(solve_shoe(full_shoe(rules), rules), rules)


@lru_cache(TABLES_KEPT)
def _kept_table(rules: Rules) -> Solution:
    return _table(solved_shoe(rules), rules)


def _table(solved: SolvedShoe, rules: Rules) -> Solution:
    splits = product(VALUES, VALUES) if rules.offers(Move.SPLIT) else ()
    return Solution(_by_upcard(solved.shoe, rules, EVERY_ROW), {key: solved.split(*key, rules) for key in splits})


def _by_upcard(shoe: Ints, rules: Rules, rows: Ints | slice) -> dict[int, HandValues]:
    shoes = {upcard: np.maximum(shoe - np.equal(VALUES, upcard), 0) for upcard in VALUES}
    return {upcard: solve_hands(left[None], (), upcard, rules.hit_soft_17, rows) for upcard, left in shoes.items()}


def _with_splits(solved: SolvedShoe, rules: Rules) -> SolvedShoe:
    if solved.serves(rules):
        return solved
    second_cards = solve_second_cards(solved.shoe, tuple(VALUES), VALUES, rules.hit_soft_17, MAX_HANDS)
    return solved._replace(second_cards=second_cards)
