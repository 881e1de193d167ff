"""Grades a decision by the expected value that it gave up, and never by how the hand turned out."""

from bisect import bisect_left
from collections.abc import Sequence
from enum import IntEnum, StrEnum
from typing import TYPE_CHECKING, NamedTuple

from blackjack.cards import Card, is_natural, total_of_points
from blackjack.payout import settle
from blackjack.round import Step
from blackjack.rules import INSURANCE_MOVES, Move
from blackjack.solver.odds import Odds, evaluate
from blackjack.solver.position import Position, position_of
from blackjack.view import RoundView

if TYPE_CHECKING:
    from blackjack.counting.indices import Play

NEAR_EQUAL = 0.01  # of the bet: a drill passes a move that is this close to the best


class Grade(IntEnum):
    BEST = 0
    INACCURACY = 1
    MISTAKE = 2
    BLUNDER = 3


_GRADES = tuple(Grade)
_WORST_LOSSES = (0.001, 0.02, 0.10)  # that each grade but the last allows


class Kind(StrEnum):
    HARD = "hard"
    SOFT = "soft"
    PAIR = "pairs"
    INSURANCE = "insurance"


class Situation(NamedTuple):
    """A cell of the strategy chart. `value` is the total, or one card of a pair."""

    kind: Kind
    value: int
    upcard: int


def situation_of(position: Position) -> Situation:
    if Move.INSURE in position.moves:
        return Situation(Kind.INSURANCE, 0, position.upcard)
    if Move.SPLIT in position.moves:
        return Situation(Kind.PAIR, position.hand[0], position.upcard)
    points, soft = total_of_points(position.hand)
    return Situation(Kind.SOFT if soft else Kind.HARD, points, position.upcard)


def loss_of(odds: Odds, move: Move) -> float:
    """Return the expected value that the move gives up, per unit bet."""
    return odds.ev[odds.best] - odds.ev[move]


def grade_of(loss: float) -> Grade:
    return _GRADES[bisect_left(_WORST_LOSSES, loss)]


class Decision(NamedTuple):
    cards: tuple[Card, ...]  # none if only a total was asked about
    upcard: Card
    bet: int
    position: Position
    odds: Odds
    true_count: int | None = None  # if one was asked about. The best move and the values are then for that count
    index_play: "Play | None" = None  # the index that decided the move, if any did


def decide(view: RoundView, seat: int) -> Decision:
    """Solve the decision that a seat faces now, from the cards that it can see."""
    player = view.seats[seat]
    hand = player.hands[player.deciding]
    position = position_of(view, seat)
    return Decision(hand.cards, view.dealer[0], hand.bet, position, evaluate(position))


class Graded(NamedTuple):
    decision: Decision
    move: Move
    loss: float
    won: int  # what the hands that it led to won or lost, in tenths

    @property
    def grade(self) -> Grade:
        return grade_of(self.loss)

    @property
    def cost(self) -> float:
        """Return the expected value given up, in tenths of a chip."""
        return self.loss * self.decision.bet


def grade_seat(played: Sequence[Step], seat: int) -> list[Graded]:
    """Grade every decision that one seat made in the steps of a finished round."""
    if not played:
        return []
    made: list[tuple[Decision, Move]] = []
    led_to: list[set[int]] = [set()]  # for each hand, the decisions that shaped it
    end = played[-1][-1].view
    for before, mover, move, _ in played:
        if mover != seat:
            continue
        hand = before.view.seats[seat].deciding
        led_to[hand].add(len(made))
        if move is Move.SPLIT:
            led_to.insert(hand + 1, set(led_to[hand]))
        made.append((decide(before.view, seat), move))
    outcome = settle(end.seats[seat], end.dealer, end.rules.blackjack_pays)
    graded = []
    for index, (decision, move) in enumerate(made):
        if move in INSURANCE_MOVES:
            side_bet = decision.bet if is_natural(end.dealer) else -decision.bet // 2
            won = side_bet if move is Move.INSURE else -side_bet
        else:
            won = sum(hand.net for hand, causes in zip(outcome.hands, led_to, strict=True) if index in causes)
        graded.append(Graded(decision, move, loss_of(decision.odds, move), won))
    return graded
