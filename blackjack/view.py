"""A round as its players see it, with no hole card and no seed, and the one check of what they may do."""

from enum import Enum
from typing import NamedTuple

from blackjack.cards import POINTS, Card, total
from blackjack.payout import Outcome, Result, early_result, result_of, settle
from blackjack.rules import INSURANCE_MOVES, PLAYING_MOVES, Move, Rules
from blackjack.seat import Hand, Seat
from blackjack.text.sentence import Sentence


class Obstacle(Enum):
    """Why a move is not allowed, with the sentence that tells a player so."""

    ROUND_OVER = Sentence("That round is over.")
    NOT_AT_THIS_TABLE = Sentence("This table does not offer that move. `/rules` lists what it has.")
    NOT_YOUR_TURN = Sentence("It is not your turn.")
    INSURANCE_FIRST = Sentence("Answer the insurance question first.")
    INSURANCE_NOT_ASKED = Sentence("Insurance is not on offer now.")
    NOT_TWO_CARDS = Sentence("That move is open only to a hand of two cards.")
    NOT_A_PAIR = Sentence("Only two cards of equal value can be split.")
    TOO_MANY_HANDS = Sentence("You already have as many hands as this table allows.")
    ALREADY_SPLIT = Sentence("A split hand cannot be surrendered.")
    TOO_FEW_CHIPS = Sentence("That move takes a second bet, and you don't have the chips for it.")
    TOTAL_CANNOT_DOUBLE = Sentence("This table does not allow a double on that total. `/rules` says which it does.")
    NO_DOUBLE_AFTER_SPLIT = Sentence("This table does not allow a double after a split.")
    ONE_CARD_ON_SPLIT_ACES = Sentence("Split aces get one card each at this table. Split again, or stand.")
    ACES_SPLIT_ONCE = Sentence("Aces can be split only once at this table.")
    NO_SURRENDER_AGAINST_AN_ACE = Sentence("With no hole card, you cannot surrender against an ace.")


class RoundView(NamedTuple):
    rules: Rules
    dealer: tuple[Card, ...]  # the upcard alone until the round is over
    seats: tuple[Seat, ...]
    turn: int | None  # while insurance is asked, the first seat yet to answer; None once the round is over
    insuring: bool  # insurance is being asked, and the seats may answer in any order

    @property
    def finished(self) -> bool:
        return self.turn is None

    @property
    def mover(self) -> int:
        """Return the seat that the round is waiting for."""
        if self.turn is None:
            raise ValueError("the round is over, so it is nobody's turn")
        return self.turn

    @property
    def step(self) -> int:
        """Return how many moves have been made."""
        return sum([len(seat.moves) for seat in self.seats])

    def outcome(self, seat: Seat) -> Outcome | None:
        """Return what the seat won or lost, or None until the round is over."""
        return settle(seat, self.dealer, self.rules.blackjack_pays) if self.finished else None

    def result(self, hand: Hand) -> Result | None:
        """Return a hand's result, or None while it still depends on the dealer."""
        return result_of(hand, self.dealer) if self.finished else early_result(hand)

    def obstacle(self, move: Move, seat: int) -> Obstacle | None:
        """Return why the seat may not make this move, or None if it may."""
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
        if move is Move.STAND:
            return None
        hand = player.hands[player.deciding]
        if move is Move.SPLIT:
            return split_obstacle(self.rules, player, hand)
        if move is not Move.SURRENDER and hand.is_split_ace and not self.rules.play_split_aces:
            return Obstacle.ONE_CARD_ON_SPLIT_ACES
        if move is Move.HIT:
            return None
        if len(hand.cards) != 2:
            return Obstacle.NOT_TWO_CARDS
        if move is Move.DOUBLE:
            return _double_obstacle(self.rules, player, hand)
        if hand.from_split:
            return Obstacle.ALREADY_SPLIT
        return None if self.rules.may_surrender(POINTS[self.dealer[0]]) else Obstacle.NO_SURRENDER_AGAINST_AN_ACE

    def legal(self, seat: int | None = None) -> tuple[Move, ...]:
        """Return the moves open to a seat, by default the one whose turn it is."""
        if self.finished:
            return ()
        asker = self.mover if seat is None else seat
        moves = INSURANCE_MOVES if self.insuring else PLAYING_MOVES
        return tuple([move for move in moves if self.obstacle(move, asker) is None])


def split_obstacle(rules: Rules, seat: Seat, hand: Hand) -> Obstacle | None:
    if len(hand.cards) != 2:
        return Obstacle.NOT_TWO_CARDS
    if POINTS[hand.cards[0]] != POINTS[hand.cards[1]]:
        return Obstacle.NOT_A_PAIR
    if len(seat.hands) >= rules.max_hands:
        return Obstacle.TOO_MANY_HANDS
    if hand.is_split_ace and not rules.resplit_aces:
        return Obstacle.ACES_SPLIT_ONCE
    return Obstacle.TOO_FEW_CHIPS if seat.spare < hand.bet else None


def _double_obstacle(rules: Rules, seat: Seat, hand: Hand) -> Obstacle | None:
    value = total(hand.cards)
    if not rules.may_double(value, from_split=hand.from_split):
        unsplit_may = rules.may_double(value, from_split=False)
        return Obstacle.NO_DOUBLE_AFTER_SPLIT if unsplit_may else Obstacle.TOTAL_CANNOT_DOUBLE
    return Obstacle.TOO_FEW_CHIPS if seat.spare < hand.bet else None
