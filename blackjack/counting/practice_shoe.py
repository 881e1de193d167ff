"""The last counting exercise: a whole shoe, stored as a log of bets and moves, and replayed from a seed."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from random import Random
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from blackjack.cards import DECK
from blackjack.chips import CHIP
from blackjack.counting.drills import CountQuestion, time_to_ask
from blackjack.counting.hi_lo import MAX_UNITS, LastingShoe, units_for
from blackjack.counting.indices import Strategy
from blackjack.counting.judging import Count, JudgedMove, judge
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


def _cache_key(log: ShoeLog, seed: bytes, _: Strategy | None = None, by_eye: bool = False) -> Hashable:
    return log.table, log.entries, seed, by_eye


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
            entry = entry._replace(question=CountQuestion(shoe.running))
        log = log._replace(ended=shoe.is_cut)
    return log.with_last(entry)


class SeenRound(NamedTuple):
    view: RoundView
    units: int
    before: Count  # the count before the deal, by which the bet is judged
    bet_followed: bool
    moves: tuple[JudgedMove, ...]
    question: CountQuestion | None


@dataclass(frozen=True, slots=True)
class ShoeView:
    """A shoe as its player has seen it, with no seed and no unseen card."""

    rules: Rules
    rounds: tuple[SeenRound, ...]
    count: Count
    ended: bool
    by_eye: bool  # the player judges the decks left from the discard tray, and is not told them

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
    def discarded(self) -> int:
        """Count the cards in the tray, which are those of the finished rounds."""
        return self.rules.decks * len(DECK) - (self.rounds[-1].before if self.playing else self.count).unseen

    @property
    def given_up(self) -> int:
        """Return the expected value that the player's moves gave up, in tenths of a unit as `net` is."""
        return round(sum(move.cost for each in self.rounds for move in each.moves))

    @property
    def net(self) -> int:
        outcomes = [each.view.outcome(each.view.seats[PLAYER]) for each in self.rounds]
        return sum(outcome.net for outcome in outcomes if outcome)


def view_of(log: ShoeLog, seed: bytes, strategy: Strategy, *, by_eye: bool) -> ShoeView:
    return ShoeView(log.rules, *_seen(log, seed, strategy, by_eye), log.ended, by_eye)


@cached(LRUCache(_LOGS_KEPT), _cache_key, Lock())
def _seen(log: ShoeLog, seed: bytes, strategy: Strategy, by_eye: bool) -> tuple[tuple[SeenRound, ...], Count]:
    if not log.entries:
        return (), Count(0, log.rules.decks * len(DECK))
    earlier, count = _seen(log.without_last(), seed, strategy, by_eye)
    entry, shoe, start, now = replayed(log, seed)[-1]
    moves = [
        judge(strategy, shoe, before.view, seat, move, by_eye=by_eye)
        for before, seat, move, _ in steps(start, entry.moves)
        if seat == PLAYER
    ]
    followed = entry.units in map(units_for, count.fair_trues(by_eye=by_eye))
    seen = SeenRound(now.view, entry.units, count, followed, tuple(moves), entry.question)
    return (*earlier, seen), Count(*shoe.count_during(now.view))
