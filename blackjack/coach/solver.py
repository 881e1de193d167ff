"""The exact odds of a decision, from the cards that the player has not seen."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from blackjack.cards import TEN
from blackjack.coach.draws import all_draws
from blackjack.coach.hands import next_card_chances, solve_hands
from blackjack.coach.position import Position
from blackjack.coach.splits import solve_split_hand, split_value
from blackjack.coach.table import Table, table_if_solved
from blackjack.rules import Move

POSITIONS_KEPT = 2048
_BLACKJACK_EV = 1.5
_SURRENDER_EV = -0.5


class Odds(NamedTuple):
    """Everything but insurance is given that the dealer has no blackjack."""

    ev: Mapping[Move, float]  # per unit of the hand's bet; insurance is the side bet alone
    best: Move
    bust_chance: float  # that the next card busts the hand
    dealer_bust_chance: float  # if the hand stands
    dealer_blackjack_chance: float  # 0 once the dealer has peeked


@lru_cache(POSITIONS_KEPT)
def evaluate(position: Position) -> Odds:
    """Safe in any thread. With no other card in sight and the table already solved, this is a look-up."""
    return odds_of(position, None if position.seen else table_if_solved(position.rules))


def odds_of(position: Position, table: Table | None) -> Odds:
    """Uncached: read from a table, which must have been solved for the same shoe, or else solved afresh."""
    rules, hand, upcard, moves = position.rules, position.hand, position.upcard, position.moves
    shoe = np.array(position.unseen())
    if table:
        values, row = table.hands[upcard], all_draws().row_of(hand)
    else:
        values, row = solve_hands(shoe[None], hand, upcard, rules.hit_soft_17), 0
    ev = {
        Move.STAND: _BLACKJACK_EV if position.is_blackjack else values.stand.item(0, row),
        Move.HIT: values.hit.item(0, row),
        Move.DOUBLE: values.double.item(0, row),
        Move.SURRENDER: _SURRENDER_EV,
        Move.DECLINE: 0.0,
    }
    if Move.SPLIT in moves:
        pair, max_hands = hand[0], position.max_hands
        split = table.splits[pair, upcard] if table else solve_split_hand(shoe, pair, upcard, rules, max_hands)
        ev[Move.SPLIT] = split_value(split, max_hands, position.spare_bets)
    blackjack_chance = 0.0
    if Move.INSURE in moves:
        tens, cards = int(shoe[TEN - 1]), int(shoe.sum())
        blackjack_chance = tens / cards
        ev[Move.INSURE] = (3 * tens - cards) / (2 * cards)  # half a bet at 2:1
    return Odds(
        ev=MappingProxyType({move: ev[move] for move in moves}),
        best=max(moves, key=lambda move: (ev[move], move is Move.DECLINE)),  # a fair side bet only adds risk
        bust_chance=float(next_card_chances(shoe, upcard)[21 - sum(hand) :].sum()),
        dealer_bust_chance=values.dealer_bust_chance.item(0, row),
        dealer_blackjack_chance=blackjack_chance,
    )
