"""Values a split when the seat's doubles and resplits compete for its chips.

The model takes the hands as independent. That ignores card removal, so it is only used for the difference between two
budgets, where the error mostly cancels.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from blackjack.solver.draws import Floats
from blackjack.solver.position import ample_bets
from blackjack.solver.splits import SplitHand, ample_split_value


class WaitingHand(NamedTuple):
    """A split hand that has its second card, and is yet to be played."""

    undoubled: float
    best: float
    may_split: bool


def split_value(hand: SplitHand, max_hands: int, spare_bets: int, waiting: Sequence[WaitingHand] = ()) -> float:
    """Return the EV of all the hands that come of a split, per unit of the pair's bet.

    What the hands `waiting` behind it lose, by having fewer chips and splits left, is subtracted.
    """
    max_hands = min(max_hands, spare_bets + 1) if hand.may_split_again else 2
    value, ample = float(ample_split_value(hand, max_hands)), ample_bets(max_hands)
    if waiting or spare_bets < ample:
        value -= seat_value(hand, (), max_hands, ample, splitting=True)
        value += seat_value(hand, waiting, max_hands, spare_bets, splitting=True)
        value -= seat_value(hand, waiting, max_hands, spare_bets, splitting=False)
    return value


def seat_value(
    fresh: SplitHand | None, waiting: Sequence[WaitingHand], max_hands: int, spare_bets: int, *, splitting: bool
) -> float:
    """Return the EV of the waiting hands, plus that of a split made before them if `splitting`.

    `fresh` values the hands that any split makes, and `max_hands` is 1 more than the splits that are left.
    """

    def split(unknown: int, played: int, hands: int, bets: int) -> Floats:
        assert fresh
        # Both second cards are dealt, and seen, before either hand spends a chip.
        values: Floats = play(unknown + 2, played, hands + 1, bets - 1) @ fresh.chance[0] @ fresh.chance[0]
        return values

    @cache
    def play(unknown: int, played: int, hands: int, bets: int) -> Floats:
        """Return the EV of the hands that remain, with an axis for each `unknown` second card, the next hand's last."""
        if not unknown:
            return np.array(play_waiting(played, hands, bets))
        assert fresh
        values: Floats = np.add.outer(play(unknown - 1, played, hands, bets), fresh.undoubled[0])
        if bets:
            values = np.maximum(values, np.add.outer(play(unknown - 1, played, hands, bets - 1), fresh.best[0]))
            if hands < max_hands:
                match = fresh.pair - 1
                values[..., match] = np.maximum(values[..., match], split(unknown - 1, played, hands, bets))
        return values

    def play_waiting(played: int, hands: int, bets: int) -> float:
        if played == len(waiting):
            return 0.0
        hand = waiting[played]
        values = [hand.undoubled + play(0, played + 1, hands, bets)]
        if bets:
            values.append(hand.best + play(0, played + 1, hands, bets - 1))
            if hand.may_split and hands < max_hands:
                values.append(split(0, played + 1, hands, bets))
        return float(np.max(values))

    value = float((split if splitting else play)(0, 0, 1, spare_bets))
    play.cache_clear()  # the closures hold each other, so the arrays would wait for the garbage collector
    return value
