"""Measures the house edge by playing the real engine and shuffle with the solver's moves, on all cores."""

import math
import multiprocessing
import os
import secrets
import signal
from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial
from itertools import islice
from random import Random
from statistics import NormalDist
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from blackjack.cards import POINTS
from blackjack.payout import settle
from blackjack.round import Round, Wager, deal
from blackjack.rules import INSURANCE_MOVES, Move, Rules
from blackjack.shoe import SEED_BYTES, Shoe, ShuffledShoe
from blackjack.solver.odds import evaluate
from blackjack.solver.position import Position, ample_bets, playing_rules, position_from, position_of
from blackjack.solver.solution import solved_shoe
from blackjack.view import RoundView

ROUNDS_PER_CHUNK = 5_000
_CHUNKS_QUEUED = 4  # for each worker, so that none waits for work
_MOVES_KEPT = 20_000  # 10 MB. Ten times as many save about 1% of the time of a million rounds
STANDARD_ERRORS = NormalDist().inv_cdf(0.975)

Histogram = Counter[tuple[int, float]]  # rounds by (true count, net win in bets). With flat bets the count is 0
Progress = Callable[[int], object]  # is told how many more rounds have been played
_Player = Callable[[Rules, Random], Iterator[tuple[int, float]]]  # plays without end, and yields each round's result


class Measured(NamedTuple):
    rounds: int
    edge_percent: float
    margin_percent: float  # half the width of the 95% interval; infinite after one round, which shows no spread


def simulate(rules: Rules, rounds: int, seed: int | None, progress: Progress) -> Measured:
    """Measure the edge against one seat with enough chips. A seed gives the same result on any number of cores."""
    return measure(tally_rounds(_play_flat, rules, rounds, seed, progress), true_count=0)


def measure(tally: Histogram, true_count: int) -> Measured:
    """Return the house edge over the rounds that were dealt at this true count."""
    nets = {net: times for (count, net), times in tally.items() if count == true_count}
    rounds = sum(nets.values())
    mean = math.fsum(net * times for net, times in nets.items()) / rounds
    squares = math.fsum((net - mean) ** 2 * times for net, times in nets.items())
    error = math.sqrt(squares / (rounds - 1) / rounds) if rounds > 1 else math.inf
    return Measured(rounds, 0.0 - 100 * mean, 100 * STANDARD_ERRORS * error)


def tally_rounds(player: _Player, rules: Rules, rounds: int, seed: int | None, progress: Progress) -> Histogram:
    """Play the rounds in chunks, and add up their results. Few chunks exist at a time, so any number of rounds fits."""
    if rounds < 1:
        raise ValueError(f"a simulation needs at least 1 round, not {rounds}")
    seed = secrets.randbits(128) if seed is None else seed
    starts = range(0, rounds, ROUNDS_PER_CHUNK)
    chunks = (
        partial(_play_chunk, player, playing_rules(rules), min(ROUNDS_PER_CHUNK, rounds - start), f"{seed}:{start}")
        for start in starts
    )
    total = Histogram()
    for tally in _run(chunks, workers=len(starts[: _cores()])):
        total += tally
        progress(tally.total())
    return total


def _run(chunks: Iterator[Callable[[], Histogram]], workers: int) -> Iterator[Histogram]:
    if workers == 1:
        yield from (chunk() for chunk in chunks)
        return
    # Not forked, as another thread may hold a lock of the solver's. Workers leave Ctrl+C to this process.
    spawn = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, spawn, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        waiting = deque(map(pool.submit, islice(chunks, _CHUNKS_QUEUED * workers)))
        while waiting:
            yield waiting.popleft().result()
            waiting.extend(map(pool.submit, islice(chunks, 1)))
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _play_chunk(player: _Player, rules: Rules, rounds: int, seed: str) -> Histogram:
    with threadpool_limits(1):
        return Counter(islice(player(rules, Random(seed)), rounds))


def play_round(rules: Rules, shoe: Shoe, choose: Callable[[RoundView], Move]) -> tuple[Round, float]:
    """Play one seat that can afford every split, double and insurance. Return the round and its net win in bets."""
    now = deal(rules, shoe, [Wager(rules.min_bet, rules.min_bet * (2 + ample_bets(rules.max_hands)))])
    while not now.view.finished:
        now = now.play(choose(now.view))
    return now, settle(now.view.seats[0], now.view.dealer, rules.blackjack_pays).net / rules.min_bet


def _play_flat(rules: Rules, seeds: Random) -> Iterator[tuple[int, float]]:
    solved_shoe(rules)  # so that first decisions are look-ups
    while True:
        _, net = play_round(rules, ShuffledShoe(seeds.randbytes(SEED_BYTES), "", rules.decks), _best_move)
        yield 0, net


def _best_move(view: RoundView) -> Move:
    hands = view.seats[0].hands
    if len(hands) > 1:
        return _move_after_split(position_of(view, 0))
    values = sorted([POINTS[card] for card in hands[0].cards])
    return _unsplit_move(view.rules, view.insuring, POINTS[view.dealer[0]], *values)


@lru_cache(_MOVES_KEPT)
def _unsplit_move(rules: Rules, insuring: bool, upcard: int, *hand: int) -> Move:
    """Return the best move, cached by a key that is far cheaper to build than a `Position`."""
    return evaluate(position_from(rules, hand, upcard, INSURANCE_MOVES if insuring else None)).best


@lru_cache(_MOVES_KEPT)
def _move_after_split(position: Position) -> Move:
    """Return the best move. These positions are many and slow to solve, and a move is smaller to cache than odds."""
    return evaluate(position).best
