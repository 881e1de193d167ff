"""Judges a move in the practice shoe: by the chart and its indices, and by the cards that are really left."""

from dataclasses import dataclass
from typing import NamedTuple

from blackjack.cards import Card
from blackjack.counting.drills import EYE_ERROR, TAUGHT, Deviation
from blackjack.counting.hi_lo import LastingShoe, true_count
from blackjack.counting.indices import Strategy
from blackjack.rules import Move
from blackjack.solver.partial_shoe import decide_from
from blackjack.solver.position import position_of
from blackjack.training.grading import loss_of
from blackjack.view import RoundView

_TIE = 1e-9  # of the bet


class Count(NamedTuple):
    running: int
    unseen: int

    @property
    def true(self) -> int:
        return true_count(self.running, self.unseen)

    def fair_trues(self, *, by_eye: bool) -> set[int]:
        """Return the true counts that a careful player could reach. By eye, the decks may round either way."""
        return {true_count(self.running, self.unseen + by_eye * error) for error in (-EYE_ERROR, EYE_ERROR)}


@dataclass(frozen=True, slots=True)
class JudgedMove:
    """One of the player's decisions, judged by the cards that were face up."""

    cards: tuple[Card, ...]
    upcard: Card
    count: Count
    said: Move
    right: Move  # by the chart and its indices
    deviation: Deviation | None  # if a taught index decides it
    deviates: bool  # whether that index changes the chart's move
    favoured: bool  # the exact values rate the player's move at least as high as `right`
    fair: bool  # the player's move is right at one of the fair true counts
    cost: float  # the expected value given up against the best move, in tenths

    @property
    def passed(self) -> bool:
        return self.said is self.right or self.favoured or self.fair

    @property
    def missed(self) -> Deviation | None:
        """Return the index that the player got wrong. None also for a move that is right at no count."""
        deviation = self.deviation
        if deviation and not self.passed and (self.deviates or self.said in (deviation.below, deviation.move)):
            return deviation
        return None


def judge(strategy: Strategy, shoe: LastingShoe, view: RoundView, seat: int, said: Move, *, by_eye: bool) -> JudgedMove:
    """Judge a seat's move in a round that was dealt from this shoe."""
    hand = view.seats[seat].hands[view.seats[seat].deciding]
    position, count = position_of(view, seat), Count(*shoe.count_during(view))
    (right, play), by_chart = strategy.counted_move(position, count.true), strategy.chart_move(position)
    deviation = Deviation.of(position, count.true, play) if play and play in strategy.plays[:TAUGHT] else None
    if deviation is None and said is not right:
        right = by_chart  # an index that is not taught is allowed, and never required
    odds, fair_trues = decide_from(view, seat, shoe.left()).odds, count.fair_trues(by_eye=by_eye)
    if by_eye:  # the tray does not hold the round on the table
        fair_trues |= Count(count.running, shoe.unseen).fair_trues(by_eye=True)
    return JudgedMove(
        cards=hand.cards,
        upcard=view.dealer[0],
        count=count,
        said=said,
        right=right,
        deviation=deviation,
        deviates=deviation is not None and right is not by_chart,
        favoured=odds.ev[said] >= odds.ev[right] - _TIE,
        fair=any(strategy.counted_move(position, true).move is said for true in fair_trues),
        cost=loss_of(odds, said) * hand.bet,
    )
