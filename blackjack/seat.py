"""A player's place in a round: their hands and the chips on them."""

from typing import NamedTuple

from blackjack.cards import Card, is_natural
from blackjack.rules import Move


class Hand(NamedTuple):
    cards: tuple[Card, ...]
    bet: int
    closed: bool = False  # takes no further move
    from_split: bool = False
    surrendered: bool = False

    @property
    def is_blackjack(self) -> bool:
        return not self.from_split and is_natural(self.cards)

    @property
    def is_split_ace(self) -> bool:
        return self.from_split and self.cards[0][0] == "A"


class Seat(NamedTuple):
    bet: int
    balance: int  # before the bet
    hands: tuple[Hand, ...]
    owes_insurance_answer: bool = False
    insurance: int = 0
    moves: tuple[Move, ...] = ()

    @property
    def staked(self) -> int:
        return self.insurance + sum([hand.bet for hand in self.hands])

    @property
    def spare(self) -> int:
        """Return the chips that the player has not staked."""
        return self.balance - self.staked

    @property
    def insurance_price(self) -> int:
        return self.bet // 2

    @property
    def active(self) -> int | None:
        """Return the index of the leftmost open hand, or None if all are closed."""
        for index, hand in enumerate(self.hands):
            if not hand.closed:
                return index
        return None

    @property
    def deciding(self) -> int:
        """Return the index of the hand that the next move is for. A blackjack is closed, but is offered insurance."""
        index = 0 if self.owes_insurance_answer else self.active
        if index is None:
            raise ValueError("the seat has no decision to make")
        return index
