"""Turns a counting system into look-ups, from the cards seen to the count that bets and moves go by."""

from typing import NamedTuple

import numpy as np

from blackjack.cards import DECK
from blackjack.counting.hi_lo import half_decks
from blackjack.simulation.arguments import COUNTS, System
from blackjack.solver.draws import Ints
from blackjack.solver.position import shoe_without

SPARE_DECKS = 3  # enough for any round: 28 hands and the dealer's hold under 900 points, and three decks 1,020


class CountLookup(NamedTuple):
    """One number, a *mark*, holds both the running count and how many cards have been seen."""

    shuffled: int  # the mark after a shuffle
    steps: Ints  # [card]: what seeing it adds to the mark
    counts: Ints  # [mark]: the place in `COUNTS`


def counter_for(system: System, decks: int) -> CountLookup:
    halves, size = (2 * np.array(system.tags)).astype(np.intp), decks * len(DECK)
    seen = range(size + SPARE_DECKS * len(DECK))
    # One shoe's cards, and the top of the next, which can hold all of a value.
    held = halves * shoe_without(decks + max(decks, SPARE_DECKS), ())
    running = np.arange(held.clip(max=0).sum(), held.clip(min=0).sum() + 1) + 2 * system.start
    divisors = np.array([[half_decks(size - cards) if system.true_count else 2] for cards in seen])
    counts = (running // divisors).clip(COUNTS[0], COUNTS[-1]) - COUNTS[0]
    steps = np.append(0, halves + len(running))
    return CountLookup(2 * system.start - running[0], steps, counts.astype(np.int8).ravel())
