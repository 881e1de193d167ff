"""Every hand that a lone player can be dealt or draw to at a table, solved together and kept."""

from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache

from blackjack.coach.hands import HandValues, solve_hands
from blackjack.coach.position import VALUES, shoe_without
from blackjack.coach.splits import SplitHand, solve_split_hand
from blackjack.rules import Move, Rules

TABLES_KEPT = 8  # of about 1 MiB each


class Table(NamedTuple):
    hands: dict[int, HandValues]  # by upcard; the cards drawn are the whole hand
    splits: dict[tuple[int, int], SplitHand]  # by pair and upcard


_tables: LRUCache[Rules, Table] = LRUCache(TABLES_KEPT)
_tables_lock = Lock()
# One solve at a time: threads that want the same table share it, and temporaries do not pile up.
_solving_lock = Lock()


def table_if_solved(rules: Rules) -> Table | None:
    with _tables_lock:
        return _tables.get(rules)


def solved_table(rules: Rules) -> Table:
    if table := table_if_solved(rules):
        return table
    with _solving_lock:
        table = table_if_solved(rules) or solve_table(rules)
        with _tables_lock:
            _tables[rules] = table
    return table


def solve_table(rules: Rules) -> Table:
    table = Table({}, {})
    for upcard in VALUES:
        shoes = np.array([shoe_without(rules.decks, [upcard])])
        table.hands[upcard] = solve_hands(shoes, (), upcard, rules.hit_soft_17)
        if rules.offers(Move.SPLIT):
            for pair in VALUES:
                shoe = np.array(shoe_without(rules.decks, [pair, pair, upcard]))
                table.splits[pair, upcard] = solve_split_hand(shoe, pair, upcard, rules, rules.max_hands)
    return table
