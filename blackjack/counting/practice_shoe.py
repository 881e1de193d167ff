"""The last counting exercise: a whole shoe, stored as a log of bets and moves, and replayed from a seed."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from random import Random
from threading import Lock
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache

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

T = TypeVar("T")
_cache, _cache_lock = LRUCache[Hashable, tuple[tuple["LoggedRound", Any], ...]](256), Lock()  # two entries a shoe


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

    def with_last(self, entry: LoggedRound) -> "ShoeLog":
        return self._replace(entries=(*self.entries[:-1], entry))


class ReplayedRound(NamedTuple):
    entry: LoggedRound
    shoe: LastingShoe  # before the deal
    start: Round
    now: Round


def _for_each_round(key: Hashable, log: ShoeLog, work_out: Callable[[LoggedRound, list[T]], T]) -> tuple[T, ...]:
    """Work something out for each round, from the results before it. Rounds that have not changed are cached."""
    with _cache_lock:
        known = _cache.get(key, ())
    unchanged = takewhile(lambda pair: pair[0][0] == pair[1], zip(known, log.entries, strict=False))
    results = [result for (_, result), _ in unchanged]
    for entry in log.entries[len(results) :]:
        results.append(work_out(entry, results))
    with _cache_lock:
        _cache[key] = tuple(zip(log.entries, results, strict=True))
    return tuple(results)


def _shoe_after(rounds: Sequence[ReplayedRound], decks: int, seed: bytes) -> LastingShoe:
    if rounds:
        return rounds[-1].shoe.after(rounds[-1].now)
    shuffled = ShuffledShoe(seed, "", decks)
    shuffled.shuffle_all()
    return LastingShoe(shuffled, decks)


def replayed(log: ShoeLog, seed: bytes) -> tuple[ReplayedRound, ...]:
    def play(entry: LoggedRound, earlier: list[ReplayedRound]) -> ReplayedRound:
        rules = replace(log.rules, min_bet=UNIT, max_bet=MAX_UNITS * UNIT)
        shoe = _shoe_after(earlier, rules.decks, seed)
        start = deal(rules, shoe, [*[Wager(UNIT)] * PLAYER, Wager(entry.units * UNIT)])
        return ReplayedRound(entry, shoe, start, replay(start, entry.moves))

    return _for_each_round((log.table, seed), log, play)


def cards_left(log: ShoeLog, seed: bytes) -> tuple[int, ...]:
    """Count the cards of each value left in the shoe. Call it between rounds, when no card is face down."""
    return _shoe_after(replayed(log, seed), log.rules.decks, seed).left()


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
    rounds = replayed(log, seed)

    def see(entry: LoggedRound, earlier: list[SeenRound]) -> SeenRound:
        _, shoe, start, now = rounds[len(earlier)]
        count = Count(shoe.running, shoe.unseen)
        moves = [
            judge(strategy, shoe, before.view, seat, move, by_eye=by_eye)
            for before, seat, move, _ in steps(start, entry.moves)
            if seat == PLAYER
        ]
        followed = entry.units in map(units_for, count.fair_trues(by_eye=by_eye))
        return SeenRound(now.view, entry.units, count, followed, tuple(moves), entry.question)

    seen = _for_each_round((log.table, seed, by_eye), log, see)
    running, unseen = rounds[-1].shoe.count_during(rounds[-1].now.view) if rounds else (0, log.rules.decks * len(DECK))
    return ShoeView(log.rules, seen, Count(running, unseen), log.ended, by_eye)
