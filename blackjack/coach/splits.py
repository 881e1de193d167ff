"""The value of splitting a pair, from the values of one split hand. docs/solver.md derives it and gives its error."""

from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from blackjack.cards import ACE
from blackjack.coach.draws import Floats, Ints, all_draws
from blackjack.coach.hands import next_card_chances, solve_hands
from blackjack.coach.position import ample_bets
from blackjack.rules import Rules


class SplitHand(NamedTuple):
    """One hand of a split pair. Arrays are indexed [further cards of the pair's value out, second card - 1]."""

    pair: int
    may_split_again: bool
    chance: Floats  # of that second card
    undoubled: Floats  # the better of hitting and standing
    best: Floats  # with doubling as well


def solve_split_hand(shoe: Ints, pair: int, upcard: int, rules: Rules, max_hands: int) -> SplitHand:
    """`shoe` has both cards of the pair and the upcard out."""
    plays_on = pair != ACE or rules.play_split_aces
    # Before the last split that the limit allows, each resplit and each finished hand has shown one card.
    most_out = min(2 * (max_hands - 2), int(shoe[pair - 1])) if plays_on else 0
    shoes = np.tile(shoe, (most_out + 1, 1))
    shoes[:, pair - 1] -= np.arange(most_out + 1)
    values = solve_hands(shoes, (pair,), upcard, rules.hit_soft_17)

    draws = all_draws()
    rows = draws.following[0]
    is_open = plays_on & (draws.totals((pair,))[0][rows] < 21)
    stand, hit, double = values.stand[:, rows], values.hit[:, rows], values.double[:, rows]
    undoubled = np.where(is_open & (hit[0] > stand[0]), hit, stand)
    best = np.where(is_open & (double[0] > undoubled[0]), double, undoubled)
    return SplitHand(pair, plays_on, np.array([next_card_chances(each, upcard) for each in shoes]), undoubled, best)


def split_value(hand: SplitHand, max_hands: int, spare_bets: int) -> float:
    """The EV of all the hands that come of the split, per unit of the pair's bet."""
    max_hands = min(max_hands, spare_bets + 1) if hand.may_split_again else 2
    value = max(_always_resplitting(hand, limit) for limit in range(2, max_hands + 1))
    if spare_bets < ample_bets(max_hands):
        value -= _on_a_budget(hand, max_hands, ample_bets(max_hands)) - _on_a_budget(hand, max_hands, spare_bets)
    return value


def _always_resplitting(hand: SplitHand, max_hands: int) -> float:
    """The EV with ample chips of splitting every pair until there are `max_hands` hands.

    Cards that other hands draw unseen leave a hand's EV as it is. What counts is what the resplits reveal:
    that so many second cards matched the pair, and so many did not.
    """
    match = hand.pair - 1
    all_match = np.cumprod([1, *hand.chance[:-1, match]])
    weighted = all_match[:, None] * hand.chance * hand.best
    any_card: list[float] = weighted.sum(axis=1).tolist()
    other_card: list[float] = (weighted.sum(axis=1) - weighted[:, match]).tolist()

    def given(values: list[float], matches: int, misses: int) -> float:
        # A miss is any card less a match, so misses expand by inclusion and exclusion.
        return sum((-1) ** extra * comb(misses, extra) * value for extra, value in enumerate(values[matches:]))

    def from_here(matches: int, misses: int) -> float:
        hands = 2 + matches
        waiting = hands - misses
        if hands == max_hands or not waiting:
            return waiting * given(any_card, matches, misses)
        return given(other_card, matches, misses) + from_here(matches, misses + 1) + from_here(matches + 1, misses)

    return from_here(0, 0)


def _on_a_budget(hand: SplitHand, max_hands: int, spare_bets: int) -> float:
    """The EV when resplits and doubles compete for chips, with the hands taken as independent.

    That ignores card removal, so it serves only as a difference between two budgets, where the error mostly cancels.
    """
    chance, undoubled, best, match = hand.chance[0], hand.undoubled[0], hand.best[0], hand.pair - 1

    def split(others_waiting: int, hands: int, bets: int) -> Floats:
        # Both second cards are dealt, and seen, before either hand spends a chip.
        values: Floats = play(others_waiting + 2, hands + 1, bets - 1) @ chance @ chance
        return values

    @cache
    def play(waiting: int, hands: int, bets: int) -> Floats:
        """Indexed by the second card of each waiting hand, with the next to play last."""
        if not waiting:
            return np.zeros(())
        values: Floats = np.add.outer(play(waiting - 1, hands, bets), undoubled)
        if bets:
            values = np.maximum(values, np.add.outer(play(waiting - 1, hands, bets - 1), best))
            if hands < max_hands:
                values[..., match] = np.maximum(values[..., match], split(waiting - 1, hands, bets))
        return values

    value = float(split(0, 1, spare_bets))
    play.cache_clear()  # the two closures hold each other, so the arrays would wait for the garbage collector
    return value
