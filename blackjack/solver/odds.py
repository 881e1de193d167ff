"""Computes the odds of one decision, from the cards that the player has not seen."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np

from blackjack.cards import TEN, total_of_points
from blackjack.rules import Move
from blackjack.solver.dealer_outcomes import no_blackjack_chance
from blackjack.solver.draws import Floats, Ints, all_draws
from blackjack.solver.hand_values import HandValues, next_card_chances, solve_hands
from blackjack.solver.position import PLURALS, ImpossibleHand, Position, ample_bets
from blackjack.solver.solution import HANDS, SolvedShoe, shoe_if_solved
from blackjack.solver.split_budget import WaitingHand, seat_value, split_value
from blackjack.solver.splits import may_split_again, plays_on, solve_split_hand, split_hand

POSITIONS_KEPT = 2048
SURRENDER_EV = -0.5
_NO_DRAW = slice(1)  # the row of the empty draw

_Value = TypeVar("_Value", float, Floats)


class Odds(NamedTuple):
    """The value of each move. With a hole card, all but insurance assumes that the dealer has no blackjack."""

    ev: Mapping[Move, float]  # per unit of the hand's bet; insurance is the side bet alone
    best: Move
    bust_chance: float  # that the next card busts the hand
    dealer_bust_chance: float  # if the hand stands
    dealer_blackjack_chance: float  # 0 once the dealer has peeked


@lru_cache(POSITIONS_KEPT)
def evaluate(position: Position) -> Odds:
    """Return the odds of a decision, from a cache where possible. Safe in any thread."""
    return odds_of(position, None if position.seen or position.shoe else shoe_if_solved(position.rules))


def odds_of(position: Position, solved: SolvedShoe | None) -> Odds:
    """Compute the odds, with no cache of positions. What `solved` holds is looked up, so it must be the same shoe."""
    rules, hand, upcard, moves = position.rules, position.hand, position.upcard, position.moves
    shoe = np.array(position.unseen())
    if shoe.min() < 0:
        raise ImpossibleHand(f"More {PLURALS[shoe.argmin()]} are on the table than the shoe holds.")
    if solved and len(hand) == 2:
        values, row = solved.hands[upcard], HANDS.index(hand)
    elif solved and upcard in solved.long_hands:
        values, row = solved.long_hands[upcard], all_draws().row_of(hand)
    else:
        values, row = solve_hands(shoe, hand, upcard, rules.hit_soft_17, _NO_DRAW), 0
    safe = 1.0 if rules.hole_card else float(no_blackjack_chance(shoe, upcard))
    ev = _move_values(values, row, safe) | {Move.SURRENDER: SURRENDER_EV, Move.DECLINE: 0.0}
    if position.is_blackjack:
        ev[Move.STAND] = safe * float(rules.blackjack_pays.ratio)
    if Move.SPLIT in moves or position.waiting:
        _add_split_values(ev, position, shoe, safe, solved)
    blackjack_chance = 1 - safe
    if Move.INSURE in moves:
        tens, cards = int(shoe[TEN - 1]), int(shoe.sum())
        blackjack_chance = tens / cards
        ev[Move.INSURE] = (3 * tens - cards) / (2 * cards)  # half a bet at 2:1
    next_card = next_card_chances(shoe, upcard) if rules.hole_card else shoe / shoe.sum()
    return Odds(
        ev={move: ev[move] for move in moves},
        best=max(moves, key=lambda move: (ev[move], move is Move.DECLINE)),  # a fair side bet only adds risk
        bust_chance=float(next_card[21 - sum(hand) :].sum()),
        dealer_bust_chance=safe * values.dealer_bust_chance.item(row),
        dealer_blackjack_chance=blackjack_chance,
    )


def at_risk(ev: _Value, stake: int, safe: _Value) -> _Value:
    """Mix an EV, which holds with the chance `safe`, with losing the stake to a dealer's blackjack."""
    return safe * ev - (1 - safe) * stake


def _move_values(values: HandValues, row: int, safe: float) -> dict[Move, float]:
    return {
        Move.STAND: at_risk(values.stand.item(row), 1, safe),
        Move.HIT: at_risk(values.hit.item(row), 1, safe),
        Move.DOUBLE: at_risk(values.double.item(row), 2, safe),
    }


def _add_split_values(
    ev: dict[Move, float], position: Position, shoe: Ints, safe: float, solved: SolvedShoe | None
) -> None:
    """Value a split, and charge it and a double for what the seat's later hands could have done with the chips."""
    rules, upcard, max_hands, bets = position.rules, position.upcard, position.max_hands, position.spare_bets
    splits = Move.SPLIT in position.moves
    pair = position.waiting[0][0] if position.waiting else position.hand[0]
    splits_later = max_hands > 1 and (pair, pair) in position.waiting and may_split_again(pair, rules)
    waiting = []
    if splits_later or bets < ample_bets(max_hands if splits else 1) + len(position.waiting):
        waiting = [_waiting_hand(position, cards, shoe, safe) for cards in position.waiting]
    fresh = None
    if splits or splits_later:
        if solved:
            fresh = split_hand(solved.second_cards[pair], rules, upcard - 1)
        else:
            fresh = solve_split_hand(shoe, pair, upcard, rules, max_hands)
        if splits:
            ev[Move.SPLIT] = split_value(fresh, max_hands, bets, waiting)
    if waiting and bets:
        kept, spent = (seat_value(fresh, waiting, max_hands, left, splitting=False) for left in (bets, bets - 1))
        ev[Move.DOUBLE] -= kept - spent


def _waiting_hand(position: Position, cards: tuple[int, int], shoe: Ints, safe: float) -> WaitingHand:
    rules, (pair, second) = position.rules, cards
    ev = _move_values(solve_hands(shoe, cards, position.upcard, rules.hit_soft_17, _NO_DRAW), 0, safe)
    best = undoubled = ev[Move.STAND]
    if plays_on(pair, rules):
        best = undoubled = max(undoubled, ev[Move.HIT])
        if rules.may_double(total_of_points(cards), from_split=True):
            best = max(undoubled, ev[Move.DOUBLE])
    return WaitingHand(undoubled, best, may_split=pair == second and may_split_again(pair, rules))
