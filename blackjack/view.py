"""A round as its players see it, with no hole card and no seed, and the one check of what they may do."""

from enum import Enum, auto
from typing import NamedTuple

from blackjack.cards import POINTS, Card
from blackjack.payout import Outcome, settle
from blackjack.rules import INSURANCE_MOVES, Move, Rules
from blackjack.seat import Seat

_MOVES = tuple(Move)


class Obstacle(Enum):
    """Why a move is not allowed."""

    ROUND_OVER = auto()
    NOT_AT_THIS_TABLE = auto()
    NOT_YOUR_TURN = auto()
    INSURANCE_FIRST = auto()
    INSURANCE_NOT_ASKED = auto()
    NOT_TWO_CARDS = auto()
    NOT_A_PAIR = auto()
    TOO_MANY_HANDS = auto()
    ALREADY_SPLIT = auto()
    TOO_FEW_CHIPS = auto()


class RoundView(NamedTuple):
    rules: Rules
    dealer: tuple[Card, ...]  # the upcard alone until the round is over
    seats: tuple[Seat, ...]
    turn: int | None  # while insurance is asked, the first seat yet to answer; None once the round is over
    insuring: bool

    @property
    def finished(self) -> bool:
        return self.turn is None

    @property
    def step(self) -> int:
        """How many moves have been made."""
        return sum([len(seat.moves) for seat in self.seats])

    def outcome(self, seat: Seat) -> Outcome | None:
        """None until the round is over."""
        return settle(seat, self.dealer) if self.finished else None

    def obstacle(self, move: Move, seat: int) -> Obstacle | None:
        if self.turn is None:
            return Obstacle.ROUND_OVER
        if not self.rules.offers(move):
            return Obstacle.NOT_AT_THIS_TABLE
        player = self.seats[seat]
        if move in INSURANCE_MOVES:
            return None if player.owes_insurance_answer else Obstacle.INSURANCE_NOT_ASKED
        if self.insuring:
            return Obstacle.INSURANCE_FIRST
        if seat != self.turn:
            return Obstacle.NOT_YOUR_TURN
        if move is Move.HIT or move is Move.STAND:
            return None
        hand = player.hands[player.active or 0]
        if len(hand.cards) != 2:
            return Obstacle.NOT_TWO_CARDS
        if move is Move.SURRENDER:
            return Obstacle.ALREADY_SPLIT if hand.from_split else None
        if move is Move.SPLIT:
            if POINTS[hand.cards[0]] != POINTS[hand.cards[1]]:
                return Obstacle.NOT_A_PAIR
            if len(player.hands) >= self.rules.max_hands:
                return Obstacle.TOO_MANY_HANDS
        return Obstacle.TOO_FEW_CHIPS if player.spare < hand.bet else None

    def legal(self, seat: int | None = None) -> tuple[Move, ...]:
        """The moves open to a seat, by default the one whose turn it is."""
        asker = (self.turn or 0) if seat is None else seat
        return tuple([move for move in _MOVES if self.obstacle(move, asker) is None])
