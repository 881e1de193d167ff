"""Decides each hand's result, and how many chips go back to its player."""

from enum import StrEnum
from typing import NamedTuple

from blackjack.cards import Card, is_natural, total
from blackjack.rules import BlackjackPays
from blackjack.seat import Hand, Seat


class Result(StrEnum):
    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"


_HALF_BETS_RETURNED = {Result.WIN: 4, Result.PUSH: 2, Result.SURRENDER: 1, Result.LOSE: 0, Result.BUST: 0}


class HandOutcome(NamedTuple):
    cards: tuple[Card, ...]
    bet: int
    result: Result
    returned: int

    @property
    def net(self) -> int:
        return self.returned - self.bet


class Outcome(NamedTuple):
    hands: tuple[HandOutcome, ...]
    insurance: int
    insurance_returned: int

    @property
    def returned(self) -> int:
        return self.insurance_returned + sum([hand.returned for hand in self.hands])

    @property
    def net(self) -> int:
        return self.insurance_returned - self.insurance + sum([hand.net for hand in self.hands])


def early_result(hand: Hand) -> Result | None:
    """Return a result that does not depend on the dealer's cards (bust or surrender), or None."""
    if hand.surrendered:
        return Result.SURRENDER
    return Result.BUST if total(hand.cards).points > 21 else None


def result_of(hand: Hand, dealer: tuple[Card, ...]) -> Result:
    if result := early_result(hand):
        return result
    if is_natural(dealer):
        return Result.PUSH if hand.is_blackjack else Result.LOSE
    if hand.is_blackjack:
        return Result.BLACKJACK
    ours, theirs = total(hand.cards).points, total(dealer).points
    if theirs > 21 or ours > theirs:
        return Result.WIN
    return Result.PUSH if ours == theirs else Result.LOSE


def settle(seat: Seat, dealer: tuple[Card, ...], pays: BlackjackPays) -> Outcome:
    """Return a seat's outcome against the dealer's final cards."""
    hands = []
    for hand in seat.hands:
        result = result_of(hand, dealer)
        if result is Result.BLACKJACK:
            returned = hand.bet + pays.on(hand.bet)
        else:
            returned = hand.bet * _HALF_BETS_RETURNED[result] // 2
        hands.append(HandOutcome(hand.cards, hand.bet, result, returned))
    return Outcome(tuple(hands), seat.insurance, 3 * seat.insurance if is_natural(dealer) else 0)
