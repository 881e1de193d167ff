"""The last counting exercise: a whole shoe, stored as a log of bets and moves, and replayed from a seed."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from random import Random
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from blackjack.cards import DECK, Card
from blackjack.chips import CHIP
from blackjack.counting.drills import TAUGHT, CountQuestion, Deviation, time_to_ask
from blackjack.counting.hi_lo import MAX_UNITS, LastingShoe, true_count, units_for
from blackjack.counting.indices import Strategy
from blackjack.round import Round, Wager, deal, replay, steps
from blackjack.rules import Move, Rules
from blackjack.shoe import ShuffledShoe
from blackjack.solver.position import position_of
from blackjack.view import RoundView

UNIT = CHIP
PLAYER = 2  # the last of three seats, so that the others' cards are there to count before each decision
_LOGS_KEPT = 256


class LoggedRound(NamedTuple):
    units: int
    moves: tuple[tuple[Move, ...], ...] = ((),) * (PLAYER + 1)
    question: CountQuestion | None = None  # asked once the round is over


class ShoeLog(NamedTuple):
    table: str  # the spelling of its rules
    entries: tuple[LoggedRound, ...] = ()
    ended: bool = False  # by the cut card, or early by the player

    @property
    def rules(self) -> Rules:
        return Rules.spelt(self.table)

    @property
    def question(self) -> CountQuestion | None:
        return self.entries[-1].question if self.entries else None

    def without_last(self) -> "ShoeLog":
        return self._replace(entries=self.entries[:-1])

    def with_last(self, entry: LoggedRound) -> "ShoeLog":
        return self._replace(entries=(*self.entries[:-1], entry))


class ReplayedRound(NamedTuple):
    entry: LoggedRound
    shoe: LastingShoe  # before the deal
    start: Round
    now: Round


def _next_shoe(log: ShoeLog, seed: bytes) -> LastingShoe:
    """Return the shoe as it is after the log's rounds."""
    if rounds := replayed(log, seed):
        return rounds[-1].shoe.after(rounds[-1].now)
    decks = log.rules.decks
    shuffled = ShuffledShoe(seed, "", decks)
    shuffled.card((decks + 1) * len(DECK))  # shuffle it all now, as threads will share it
    return LastingShoe(shuffled, decks)


def _cache_key(log: ShoeLog, seed: bytes, *_: Strategy) -> Hashable:
    return log.table, log.entries, seed


@cached(LRUCache(_LOGS_KEPT), _cache_key, Lock())
def replayed(log: ShoeLog, seed: bytes) -> tuple[ReplayedRound, ...]:
    """Replay the log's rounds. This builds on the cached log of one round fewer, so its cost does not grow."""
    if not log.entries:
        return ()
    earlier, entry = replayed(log.without_last(), seed), log.entries[-1]
    shoe = _next_shoe(log.without_last(), seed)
    rules = replace(log.rules, min_bet=UNIT, max_bet=MAX_UNITS * UNIT)
    start = deal(rules, shoe, [*[Wager(UNIT)] * PLAYER, Wager(entry.units * UNIT)])
    return (*earlier, ReplayedRound(entry, shoe, start, replay(start, entry.moves)))


def cards_left(log: ShoeLog, seed: bytes) -> tuple[int, ...]:
    """Count the cards of each value left in the shoe. Call it between rounds, when no card is face down."""
    return _next_shoe(log, seed).left()


def after_bet(random: Random, log: ShoeLog, seed: bytes, strategy: Strategy, units: int) -> ShoeLog:
    return after_move(random, log._replace(entries=(*log.entries, LoggedRound(units))), seed, strategy, None)


def after_move(random: Random, log: ShoeLog, seed: bytes, strategy: Strategy, move: Move | None) -> ShoeLog:
    """Log the player's move, if any, then the other seats' moves as far as the player's next decision."""
    entry, shoe, _, now = replayed(log, seed)[-1]
    if move:
        now = now.play(move, PLAYER)
    while now.view.turn not in (None, PLAYER):
        now = now.play(strategy.chart_move(position_of(now.view, now.view.mover)))
    entry = entry._replace(moves=tuple(seat.moves for seat in now.view.seats))
    if now.view.finished:
        shoe = shoe.after(now)
        since_asked = next((age for age, each in enumerate(log.entries[::-1]) if each.question), len(log.entries))
        if shoe.is_cut or time_to_ask(random, since_asked):
            entry = entry._replace(question=CountQuestion.about(random, shoe.running))
        log = log._replace(ended=shoe.is_cut)
    return log.with_last(entry)


class Count(NamedTuple):
    running: int
    unseen: int

    @property
    def true(self) -> int:
        return true_count(self.running, self.unseen)


@dataclass(frozen=True, slots=True)
class JudgedMove:
    """One of the player's decisions, judged by the cards that were face up."""

    cards: tuple[Card, ...]
    upcard: Card
    count: Count
    said: Move
    right: Move
    deviation: Deviation | None  # if a taught index decides it
    deviates: bool  # whether that index changes the chart's move

    @property
    def passed(self) -> bool:
        return self.said is self.right

    @property
    def missed(self) -> Deviation | None:
        """Return the index that the player got wrong. None also for a move that is right at no count."""
        deviation = self.deviation
        if deviation and not self.passed and (self.deviates or self.said in (deviation.below, deviation.move)):
            return deviation
        return None


class SeenRound(NamedTuple):
    view: RoundView
    units: int
    before: Count  # the count before the deal, by which the bet is judged
    moves: tuple[JudgedMove, ...]
    question: CountQuestion | None

    @property
    def bet_followed(self) -> bool:
        return self.units == units_for(self.before.true)


@dataclass(frozen=True, slots=True)
class ShoeView:
    """A shoe as its player has seen it, with no seed and no unseen card."""

    rules: Rules
    rounds: tuple[SeenRound, ...]
    count: Count
    ended: bool

    @property
    def playing(self) -> bool:
        return bool(self.rounds) and not self.rounds[-1].view.finished

    @property
    def question(self) -> CountQuestion | None:
        return self.rounds[-1].question if self.rounds else None

    @property
    def asking(self) -> bool:
        return self.question is not None and self.question.said is None

    @property
    def betting(self) -> bool:
        return not (self.playing or self.asking or self.ended)

    @property
    def over(self) -> bool:
        return self.ended and not self.asking

    @property
    def net(self) -> int:
        outcomes = [each.view.outcome(each.view.seats[PLAYER]) for each in self.rounds]
        return sum(outcome.net for outcome in outcomes if outcome)


def view_of(log: ShoeLog, seed: bytes, strategy: Strategy) -> ShoeView:
    return ShoeView(log.rules, *_seen(log, seed, strategy), log.ended)


@cached(LRUCache(_LOGS_KEPT), _cache_key, Lock())
def _seen(log: ShoeLog, seed: bytes, strategy: Strategy) -> tuple[tuple[SeenRound, ...], Count]:
    if not log.entries:
        return (), Count(0, log.rules.decks * len(DECK))
    earlier, count = _seen(log.without_last(), seed, strategy)
    entry, shoe, start, now = replayed(log, seed)[-1]
    moves = [
        judge(strategy, before.view, Count(*shoe.count_during(before.view)), move)
        for before, seat, move, _ in steps(start, entry.moves)
        if seat == PLAYER
    ]
    seen = SeenRound(view=now.view, units=entry.units, before=count, moves=tuple(moves), question=entry.question)
    return (*earlier, seen), Count(*shoe.count_during(now.view))


def judge(strategy: Strategy, view: RoundView, count: Count, said: Move) -> JudgedMove:
    seat, position = view.seats[PLAYER], position_of(view, PLAYER)
    (right, play), by_chart = strategy.counted_move(position, count.true), strategy.chart_move(position)
    deviation = Deviation.of(position, count.true, play) if play and play in strategy.plays[:TAUGHT] else None
    if deviation is None and said is not right:
        right = by_chart  # an index that is not taught is allowed, and never required
    return JudgedMove(
        cards=seat.hands[seat.deciding].cards,
        upcard=view.dealer[0],
        count=count,
        said=said,
        right=right,
        deviation=deviation,
        deviates=deviation is not None and right is not by_chart,
    )
