"""Values splitting a pair, from the values of one split hand. docs/solver.md gives the method and its error."""

from collections.abc import Sequence
from functools import cache
from math import ceil, comb
from typing import NamedTuple

import numpy as np

from blackjack.cards import ACE, total_of_points
from blackjack.rules import Rules
from blackjack.solver.dealer_outcomes import no_blackjack_chance, standing_returns
from blackjack.solver.draws import ONE_CARD, Floats, Ints, all_draws
from blackjack.solver.hand_values import Returns, play_out
from blackjack.solver.matrix_layout import PACKED_CARD, Layout, lay_out, order_chances
from blackjack.solver.position import VALUES

_BLENDS_AT_ONCE = 9


class SecondCards(NamedTuple):
    """One hand of a split pair, before any rule but soft 17 is applied.

    Arrays are indexed [upcard, further cards of the pair's value out, second card - 1].
    """

    pair: int
    dealt: Floats  # the chance of all those cards
    passed: Floats  # the chance of them and of no dealer's blackjack
    returns: Returns


class SplitHand(NamedTuple):
    """One hand of a split pair. Arrays are indexed [further cards of the pair's value out, second card - 1]."""

    pair: int
    may_split_again: bool
    chance: Floats  # of that second card
    undoubled: Floats  # the better of hitting and standing
    best: Floats  # with doubling as well


def solve_second_cards(
    shoe: Ints,
    pairs: tuple[int, ...],
    upcards: Sequence[int],
    hit_soft_17: bool,
    max_hands: int,
    weights: Floats | None = None,
) -> dict[int, SecondCards]:
    """Solve one split hand of each pair. `shoe` still holds the pair and the upcard. The pairs share most work.

    For blends, give a shoe for each of `upcards`, and `weights` as [blend, shoe]. The result's first axis is the blend.
    """

    def blended(by_shoe: Floats) -> Floats:
        return by_shoe if weights is None else np.tensordot(weights, by_shoe, 1)

    draws, copies = all_draws(), 2 + np.arange(_most_out(max_hands) + 1)
    layout = _layout(pairs, max_hands)
    shoes = np.maximum(shoe - ONE_CARD[np.subtract(upcards, 1)], 0)
    standing = np.empty((len(upcards), layout.hands))
    for index, upcard in enumerate(upcards):
        standing[index] = standing_returns(shoes[index], layout, upcard, hit_soft_17)

    solved, end = {}, 0
    for pair in pairs:
        first, end = end, end + draws.worth[21 - pair].stop * len(copies)
        returns = Returns(*_played_out(pair, standing[:, first:end], weights))
        out = copies[:, None, None] * ONE_CARD[pair - 1] + ONE_CARD
        dealt = order_chances(shoes[:, None, None], out)
        peek = [no_blackjack_chance(left - out, upcard) for left, upcard in zip(shoes, upcards, strict=True)]
        solved[pair] = SecondCards(pair, blended(dealt), blended(dealt * peek), returns)
    return solved


def _played_out(pair: int, standing: Floats, weights: Floats | None) -> list[Floats]:
    """Return the fields of `Returns` from what standing returns, [shoe, hand]. Blends go in groups, to save memory."""
    if weights is not None:
        groups = np.array_split(weights, ceil(len(weights) / _BLENDS_AT_ONCE))
        return list(np.concatenate([_played_out(pair, few @ standing, None) for few in groups], axis=1))
    draws = all_draws()
    stand = standing.T.reshape(draws.worth[21 - pair].stop, -1, len(standing))
    return [each.T for each in play_out(stand, (pair,), draws.following[0])]


@cache
def _layout(pairs: tuple[int, ...], max_hands: int) -> Layout:
    """Lay out every split hand, flattened from [pair, row of the draws, further cards of the pair's value out]."""
    draws, copies = all_draws(), 2 + np.arange(_most_out(max_hands) + 1)
    drawn = draws.counts @ PACKED_CARD
    totals = [draws.totals((pair,))[0] for pair in pairs]
    cards = [
        drawn[: len(each), None] + copies * PACKED_CARD[pair - 1] for pair, each in zip(pairs, totals, strict=True)
    ]
    return lay_out(np.concatenate(cards, axis=None), np.concatenate(totals).repeat(len(copies)))


def _most_out(max_hands: int) -> int:
    """Return the most further cards of the pair's value that can be out: one for each resplit and finished hand."""
    return 2 * max(max_hands - 2, 0)


def split_hand(cards: SecondCards, rules: Rules, upcard_index: int | slice) -> SplitHand:
    """Apply the rules to a solved split hand. A slice of upcards gives the arrays a first axis for the upcard."""
    pair, again = cards.pair, may_split_again(cards.pair, rules)
    totals = [total_of_points((pair, card)) for card in VALUES]
    may_hit = np.array([plays_on(pair, rules) and total.points < 21 for total in totals])
    may_double = may_hit & [rules.may_double(total, from_split=True) for total in totals]

    wanted = upcard_index, slice(_most_out(rules.max_hands) + 1 if again else 1)
    known = (cards.passed if rules.hole_card else cards.dealt)[wanted]
    stand, hit, double = Returns(*(each[wanted] for each in cards.returns)).values(known)
    undoubled = np.where(may_hit & (hit > stand)[..., :1, :], hit, stand)
    best = np.where(may_double & (double > undoubled)[..., :1, :], double, undoubled)
    any_card = known.sum(axis=-1, keepdims=True)
    return SplitHand(pair, again, known / np.where(any_card > 0, any_card, 1), undoubled, best)


def plays_on(pair: int, rules: Rules) -> bool:
    """Tell whether a hand split from this pair may draw beyond its second card."""
    return pair != ACE or rules.play_split_aces


def may_split_again(pair: int, rules: Rules) -> bool:
    return pair != ACE or bool(rules.resplit_aces)


def solve_split_hand(shoe: Ints, pair: int, upcard: int, rules: Rules, max_hands: int) -> SplitHand:
    """Solve one split hand with no cache. `shoe` has both cards of the pair and the upcard out."""
    before = shoe + 2 * ONE_CARD[pair - 1] + ONE_CARD[upcard - 1]
    max_hands = max_hands if may_split_again(pair, rules) else 2
    return split_hand(solve_second_cards(before, (pair,), [upcard], rules.hit_soft_17, max_hands)[pair], rules, 0)


def ample_split_value(hand: SplitHand, max_hands: int) -> Floats:
    """Return a split's EV with chips for everything: the best of resplitting up to two hands, three, and so on."""
    matching = hand.chance[..., hand.pair - 1]
    all_match = np.concatenate([np.ones_like(matching[..., :1]), matching[..., :-1]], axis=-1).cumprod(axis=-1)
    any_card = all_match * np.vecdot(hand.chance, hand.best)
    other_card = any_card - all_match * matching * hand.best[..., hand.pair - 1]
    of_any, of_other = _resplitting(max_hands if hand.may_split_again else 2, matching.shape[-1])
    values: Floats = (any_card @ of_any + other_card @ of_other).max(axis=-1)
    return values


@cache
def _resplitting(max_hands: int, terms: int) -> tuple[Floats, Floats]:
    """Weigh a hand with any second card, and one whose card does not match, as [matches out, limit on hands - 2].

    Cards that other hands draw unseen leave a hand's EV as it is. What counts is what the resplits reveal:
    that so many second cards matched the pair, and so many did not.
    """
    of_any, of_other = np.zeros((2, terms, max_hands - 1))

    def given(matches: int, misses: int) -> list[int]:
        # A miss is any card less a match, so misses expand by inclusion and exclusion.
        return [(-1) ** extra * comb(misses, extra) if extra >= 0 else 0 for extra in range(-matches, terms - matches)]

    def from_here(limit: int, matches: int, misses: int) -> None:
        hands = 2 + matches
        waiting = hands - misses
        if hands == limit or not waiting:
            of_any[:, limit - 2] += np.multiply(waiting, given(matches, misses))
        else:
            of_other[:, limit - 2] += given(matches, misses)
            from_here(limit, matches, misses + 1)
            from_here(limit, matches + 1, misses)

    for limit in range(2, max_hands + 1):
        from_here(limit, 0, 0)
    return of_any, of_other
