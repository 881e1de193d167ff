"""Numbers every hand that plays differently, so that a move or a payout is one look-up in an array."""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack.cards import ACE, TEN, Total, total_of_points
from blackjack.chips import CHIP
from blackjack.rules import PLAYING_MOVES, Move, Rules
from blackjack.solver.draws import Ints
from blackjack.solver.position import VALUES, hands_of

CARDS = TEN + 1  # the length of an axis of card values, on which 0 is no card

# A hand that is over is numbered by its points, or is one of these. The hands that are in play follow, from `ENDS`.
BUST = 22
DOUBLED = BUST + 1  # is added to the points
SURRENDERED, BLACKJACK, SPLIT, ENDS = range(2 * DOUBLED, 2 * DOUBLED + 4)


# Where two cards came from. After the last split, their seat has as many hands as the table allows.
DEALT, WAS_SPLIT, LAST_SPLIT = _ORIGINS = range(3)


class OpenHand(NamedTuple):
    values: tuple[int, ...]  # a hand of three stands for every longer hand of its total
    origin: int = DEALT


_LONG_TOTALS = [Total(points, soft) for soft in (False, True) for points in range(13 if soft else 6, 21)]
_TWO_CARDS = [OpenHand(values, origin) for origin in _ORIGINS for values in product(VALUES, repeat=2)]
OPEN_HANDS = dict(enumerate([*(OpenHand(hands_of(total, 3)[0]) for total in _LONG_TOTALS), *_TWO_CARDS], ENDS))
HANDS = ENDS + len(OPEN_HANDS)


def two_cards(first: Ints, second: Ints, origin: Ints | int = DEALT) -> Ints:
    """Return the numbers of these hands. After a split, `first` is the card of the pair."""
    return first * TEN + second + (HANDS - len(_TWO_CARDS) - TEN - ACE + origin * TEN**2)


def _after(hand: OpenHand, move: Move, card: int) -> int:
    if move is Move.SPLIT or move is Move.SURRENDER:
        return SPLIT if move is Move.SPLIT else SURRENDERED
    total = total_of_points((*hand.values, card))
    if move is Move.STAND:
        return BLACKJACK if hand in (OpenHand((ACE, TEN)), OpenHand((TEN, ACE))) else total.points
    if move is Move.HIT and total in _LONG_TOTALS:
        return ENDS + _LONG_TOTALS.index(total)
    return min(total.points, BUST) + DOUBLED * (move is Move.DOUBLE)


@cache
def after_move() -> Ints:
    """Return what each hand becomes: [hand, place in `PLAYING_MOVES`, the card that the move draws]."""
    after = np.zeros((HANDS, len(PLAYING_MOVES), CARDS), np.intp)
    for number, hand in OPEN_HANDS.items():
        for place, move in enumerate(PLAYING_MOVES):
            for card in VALUES if move in (Move.HIT, Move.DOUBLE) else [0]:
                after[number, place, card] = _after(hand, move, card)
    return after


def stood() -> Ints:
    """Return how each hand ends if it takes no further card."""
    return np.append(np.arange(ENDS), after_move()[ENDS:, PLAYING_MOVES.index(Move.STAND), 0])


def dealer_hands(rules: Rules) -> tuple[Ints, Ints]:
    """Return each hand as the dealer has it, ended if they stand on it, and what it becomes: [hand, card drawn]."""
    held = stood()
    for number, hand in OPEN_HANDS.items():
        points, soft = total_of_points(hand.values)
        if points < 17 or (points == 17 and soft and rules.hit_soft_17):
            held[number] = number
    return held, held[after_move()[:, PLAYING_MOVES.index(Move.HIT)]]


def is_live() -> NDArray[np.bool]:
    """Return, for each end of a hand, whether the dealer has to draw against it."""
    ends = np.arange(ENDS)
    return (ends < SURRENDERED) & (ends % DOUBLED < BUST)


def payouts(rules: Rules) -> Ints:
    """Return the net win in tenths of the first bet: [how the hand ended, how the dealer's did]."""
    ours, theirs = np.ogrid[:ENDS, :ENDS]
    points = ours % DOUBLED
    won = np.where(points == BUST, -1, np.where(theirs == BUST, 1, np.sign(points - theirs)))
    net: Ints = CHIP * won * (1 + ours // DOUBLED)
    net[SURRENDERED], net[SPLIT] = -CHIP // 2, 0
    net[BLACKJACK] = np.where(theirs == BLACKJACK, 0, rules.blackjack_pays.on(CHIP))
    return net
