"""The engine, for one seat or seven. Playing a move makes a new Round and leaves the old one as it was."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from blackjack.cards import POINTS, Card, is_natural, total
from blackjack.chips import CHIP, STARTING_BALANCE, chips
from blackjack.rules import INSURANCE_MOVES, MAX_SEATS, Move, Rules, move_named
from blackjack.seat import Hand, Seat
from blackjack.shoe import Shoe
from blackjack.view import Obstacle, RoundView, split_obstacle


class Wager(NamedTuple):
    bet: int
    balance: int = STARTING_BALANCE


@dataclass(eq=False)
class IllegalMove(ValueError):
    move: Move
    seat: int
    obstacle: Obstacle

    def __str__(self) -> str:
        return f"seat {self.seat + 1} cannot {self.move}: {self.obstacle.name.lower().replace('_', ' ')}"


@dataclass(frozen=True, slots=True)
class Round:
    view: RoundView
    hole: Card | None = field(repr=False)  # None at a table with no hole card
    shoe: Shoe = field(repr=False, compare=False)
    dealt: int

    def play(self, move: Move | str, seat: int | None = None) -> "Round":
        """Make a move, or the move of that name, for a seat: by default the one whose turn it is."""
        view = self.view
        if not isinstance(move, Move):
            move = move_named(move)
        mover = (view.turn or 0) if seat is None else seat
        if not 0 <= mover < len(view.seats):
            raise ValueError(f"there is no seat {mover}: this round's are numbered 0 to {len(view.seats) - 1}")
        if obstacle := view.obstacle(move, mover):
            raise IllegalMove(move, mover, obstacle)
        player = view.seats[mover]
        hands, insurance, drawn = player.hands, player.insurance, 0
        if move is Move.INSURE:
            insurance = player.insurance_price
        elif move not in INSURANCE_MOVES:
            index = player.deciding
            played, drawn = self._play_hand(hands[index], move)
            hands = (*hands[:index], *played, *hands[index + 1 :])
        moved = Seat(player.bet, player.balance, hands, False, insurance, (*player.moves, move))
        if move is Move.SPLIT and not view.rules.play_split_aces:
            moved = _close_split_aces(view.rules, moved)
        seats = (*view.seats[:mover], moved, *view.seats[mover + 1 :])
        return _advance(view.rules, view.dealer[0], self.hole, seats, self.shoe, self.dealt + drawn)

    def cards_dealt(self) -> list[Card]:
        """Return the cards in the order dealt, the hole card included."""
        return [self.shoe.card(index) for index in range(self.dealt)]

    def _play_hand(self, hand: Hand, move: Move) -> tuple[tuple[Hand, ...], int]:
        """Return the hands that the move makes of this one, and how many cards it drew."""
        if move is Move.STAND or move is Move.SURRENDER:
            return (Hand(hand.cards, hand.bet, True, hand.from_split, move is Move.SURRENDER),), 0
        if move is Move.SPLIT:
            pairs = [(card, self.shoe.card(self.dealt + offset)) for offset, card in enumerate(hand.cards)]
            return tuple(Hand(cards, hand.bet, total(cards).points == 21, True) for cards in pairs), 2
        cards = (*hand.cards, self.shoe.card(self.dealt))
        if move is Move.DOUBLE:
            return (Hand(cards, 2 * hand.bet, True, hand.from_split),), 1
        return (Hand(cards, hand.bet, total(cards).points >= 21, hand.from_split),), 1


def _close_split_aces(rules: Rules, seat: Seat) -> Seat:
    """Close each split ace that has had its one card, unless it could be split again."""
    hands = [
        hand._replace(closed=True) if hand.is_split_ace and split_obstacle(rules, seat, hand) else hand
        for hand in seat.hands
    ]
    return seat._replace(hands=tuple(hands))


def deal(rules: Rules, shoe: Shoe, wagers: Sequence[Wager]) -> Round:
    count = len(wagers)
    if not 1 <= count <= MAX_SEATS:
        raise ValueError(f"a round has 1 to {MAX_SEATS} seats, not {count}")
    for bet, balance in wagers:
        if bet % CHIP or not rules.min_bet <= bet <= rules.max_bet:
            limits = f"{chips(rules.min_bet)} to {chips(rules.max_bet)}"
            raise ValueError(f"a bet of {chips(bet)} is not a whole number of chips within the limits, {limits}")
        if bet > balance:
            raise ValueError(f"a bet of {chips(bet)} is more than the balance of {chips(balance)}")
    upcard = shoe.card(count)
    hole = shoe.card(2 * count + 1) if rules.hole_card else None
    insurable = rules.may_insure(POINTS[upcard])
    seats = []
    for index, (bet, balance) in enumerate(wagers):
        cards = (shoe.card(index), shoe.card(count + 1 + index))
        asked = insurable and balance - bet >= bet // 2
        seats.append(Seat(bet, balance, (Hand(cards, bet, is_natural(cards)),), asked))
    return _advance(rules, upcard, hole, tuple(seats), shoe, 2 * count + (2 if hole else 1))


def _advance(rules: Rules, upcard: Card, hole: Card | None, seats: tuple[Seat, ...], shoe: Shoe, dealt: int) -> Round:
    """Run on to the next decision: insurance, the peek, each seat in order, then the dealer."""
    for index, seat in enumerate(seats):
        if seat.owes_insurance_answer:
            return Round(RoundView(rules, (upcard,), seats, index, True), hole, shoe, dealt)
    if hole is None or not is_natural((upcard, hole)):
        for index, seat in enumerate(seats):
            if seat.active is not None:
                return Round(RoundView(rules, (upcard,), seats, index, False), hole, shoe, dealt)
    dealer: tuple[Card, ...] = (upcard, hole) if hole else (upcard,)
    must_beat_a_hand = any(_is_live(hand) for seat in seats for hand in seat.hands)
    while len(dealer) < 2 or (must_beat_a_hand and _dealer_draws(dealer, rules)):
        dealer += (shoe.card(dealt),)
        dealt += 1
    return Round(RoundView(rules, dealer, seats, None, False), hole, shoe, dealt)


def _is_live(hand: Hand) -> bool:
    """Tell whether the dealer has to draw against this hand."""
    return not (hand.surrendered or hand.is_blackjack or total(hand.cards).points > 21)


def _dealer_draws(cards: tuple[Card, ...], rules: Rules) -> bool:
    points, soft = total(cards)
    return points < 17 or (points == 17 and soft and rules.hit_soft_17)


Step = tuple[Round, int, Move, Round]


def steps(start: Round, moves: Sequence[Sequence[Move]]) -> Iterator[Step]:
    """Play each seat's moves in the order of the table, and yield (before, seat, move, after) for each."""
    now = start
    while waiting := [index for index, seat in enumerate(now.view.seats) if len(seat.moves) < len(moves[index])]:
        view = now.view
        # Seats answer insurance in any order. A move out of turn is played anyway, to raise IllegalMove.
        due = (index for index in waiting if index == view.turn or view.seats[index].owes_insurance_answer)
        seat = next(due, waiting[0])
        move = moves[seat][len(view.seats[seat].moves)]
        before, now = now, now.play(move, seat)
        yield before, seat, move, now


def replay(start: Round, moves: Sequence[Sequence[Move]]) -> Round:
    now = start
    for step in steps(start, moves):
        now = step[3]
    return now
