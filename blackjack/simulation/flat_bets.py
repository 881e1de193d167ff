"""Measure the house edge by playing the real engine and shuffle with the coach's moves."""

import math
import multiprocessing
import os
import random
import secrets
import signal
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache
from itertools import islice
from operator import add
from statistics import NormalDist
from typing import NamedTuple, TypeVar

from threadpoolctl import threadpool_limits

from blackjack.cards import POINTS
from blackjack.payout import settle
from blackjack.round import Wager, deal
from blackjack.rules import CLASSIC, Move, Rules
from blackjack.shoe import SEED_BYTES, ShuffledShoe
from blackjack.solver.odds import evaluate
from blackjack.solver.position import Position, ample_bets, playing_rules, position_of
from blackjack.solver.solution import solved_shoe
from blackjack.view import RoundView

ROUNDS_PER_CHUNK = 5_000
_QUEUED_FOR_A_WORKER = 4  # chunks, so that none waits for work
_MOVES_KEPT = 20_000  # 10 MB. Ten times as many save about 1% of the time of a million rounds
_BET = CLASSIC.min_bet  # the lowest bet under any `playing_rules`
STANDARD_ERRORS = NormalDist().inv_cdf(0.975)

_Result = TypeVar("_Result")
_Moves = dict[tuple[int, ...], Move]


class Measured(NamedTuple):
    rounds: int
    edge_percent: float
    margin_percent: float  # half the width of the 95% interval; infinite after one round, which shows no spread


class Chunk(NamedTuple):
    rules: Rules
    rounds: int
    seed: str


class Sums(NamedTuple):
    """In tenths of a chip, at the lowest bet: integers add up exactly, however many rounds there are."""

    rounds: int = 0
    net: int = 0
    net_squared: int = 0

    @classmethod
    def of(cls, nets: list[int]) -> "Sums":
        return cls(len(nets), sum(nets), sum(net * net for net in nets))

    def plus(self, other: "Sums") -> "Sums":
        return Sums(*map(add, self, other))

    @property
    def mean(self) -> float:
        """In bets."""
        return self.net / (self.rounds * _BET)

    def squares_about(self, centre: float) -> float:
        """The sum of each round's squared distance from `centre`, in bets."""
        return max(self.net_squared / _BET**2 - self.rounds * centre * (2 * self.mean - centre), 0.0)

    @property
    def measured(self) -> Measured:
        variance = self.squares_about(self.mean) / (self.rounds - 1) if self.rounds > 1 else math.inf
        return Measured(self.rounds, 0.0 - 100 * self.mean, 100 * STANDARD_ERRORS * math.sqrt(variance / self.rounds))


def simulate(
    rules: Rules,
    rounds: int,
    *,
    workers: int | None = None,
    seed: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Measured:
    """Play a lone seat with ample chips. A seed gives the same result with any number of workers."""
    total = Sums()
    for tally in play_in_chunks(_play_chunk, rules, rounds, workers, seed):
        total = total.plus(tally)
        if progress:
            progress(tally.rounds)
    return total.measured


def play_in_chunks(
    play: Callable[[Chunk], _Result], rules: Rules, rounds: int, workers: int | None, seed: int | None
) -> Iterator[_Result]:
    """What `play` gives for each chunk of the rounds. Only a few exist at a time, so any number of rounds fits."""
    if rounds < 1:
        raise ValueError(f"a simulation needs at least 1 round, not {rounds}")
    if workers is not None and workers < 1:
        raise ValueError(f"a simulation needs at least 1 worker, not {workers}")
    seed = secrets.randbits(128) if seed is None else seed
    starts = range(0, rounds, ROUNDS_PER_CHUNK)
    chunks = (Chunk(playing_rules(rules), min(ROUNDS_PER_CHUNK, rounds - start), f"{seed}:{start}") for start in starts)
    workers = len(starts[: workers or _cores()])
    if workers == 1:
        yield from map(play, chunks)
        return
    # Not forked: the caller may have threads, and one of them may hold a lock of the solver's.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _leave_interrupts_to_the_parent)
    try:
        waiting = deque(pool.submit(play, chunk) for chunk in islice(chunks, _QUEUED_FOR_A_WORKER * workers))
        while waiting:
            yield waiting.popleft().result()
            waiting.extend(pool.submit(play, chunk) for chunk in islice(chunks, 1))
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _play_chunk(chunk: Chunk) -> Sums:
    rules = chunk.rules
    seeds = random.Random(chunk.seed)
    # The bet, every split and double, and insurance.
    wagers = [Wager(rules.min_bet, rules.min_bet * (1 + ample_bets(rules.max_hands) + 1))]
    unsplit_moves = _unsplit_moves(rules)
    nets = []
    with threadpool_limits(1):
        solved_shoe(rules)
        for _ in range(chunk.rounds):
            now = deal(rules, ShuffledShoe(seeds.randbytes(SEED_BYTES), "", rules.decks), wagers)
            while not now.view.finished:
                now = now.play(_move(now.view, unsplit_moves))
            nets.append(settle(now.view.seats[0], now.view.dealer, rules.blackjack_pays).net)
    return Sums.of(nets)


@lru_cache(1)
def _unsplit_moves(rules: Rules) -> _Moves:
    """A memo that lasts from one chunk of these rules to the next."""
    return {}


def _move(view: RoundView, unsplit_moves: _Moves) -> Move:
    hands = view.seats[0].hands
    if len(hands) > 1:
        return _best_move(position_of(view, 0))
    # With one hand and ample chips, this much settles the position, and is far cheaper to build.
    key = (view.insuring, POINTS[view.dealer[0]], *sorted([POINTS[card] for card in hands[0].cards]))
    if key not in unsplit_moves:
        unsplit_moves[key] = evaluate(position_of(view, 0)).best
    return unsplit_moves[key]


@lru_cache(_MOVES_KEPT)
def _best_move(position: Position) -> Move:
    """Far more moves than odds fit in memory, and the positions after a split are many and each a new solve."""
    return evaluate(position).best
