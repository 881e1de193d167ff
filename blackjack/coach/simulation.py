"""Measure the house edge by playing the real engine and shuffle with the coach's moves."""

import math
import multiprocessing
import os
import random
import secrets
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from blackjack.cards import POINTS
from blackjack.coach.position import Position, ample_bets, playing_rules, position_of
from blackjack.coach.solver import evaluate
from blackjack.coach.table import solved_table
from blackjack.payout import settle
from blackjack.round import Wager, deal
from blackjack.rules import Move, Rules
from blackjack.shoe import SEED_BYTES, ShuffledShoe
from blackjack.view import RoundView

ROUNDS_PER_CHUNK = 5_000
_MOVES_KEPT = 200_000
_STANDARD_ERRORS = NormalDist().inv_cdf(0.975)

_Moves = dict[tuple[int, ...], Move]


class Measured(NamedTuple):
    rounds: int
    edge_percent: float
    margin_percent: float  # half the width of the 95% interval; infinite after one round, which shows no spread


class _Chunk(NamedTuple):
    rules: Rules
    rounds: int
    seed: str


class _Tally(NamedTuple):
    """In tenths of a chip: integers add up the same in whatever order the chunks finish."""

    rounds: int
    net: int
    net_squared: int


def simulate(
    rules: Rules,
    rounds: int,
    *,
    workers: int | None = None,
    seed: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Measured:
    """Play a lone seat with ample chips. A seed gives the same result with any number of workers."""
    if rounds < 1:
        raise ValueError(f"a simulation needs at least 1 round, not {rounds}")
    if workers is not None and workers < 1:
        raise ValueError(f"a simulation needs at least 1 worker, not {workers}")
    rules = playing_rules(rules)
    seed = secrets.randbits(128) if seed is None else seed
    chunks = [
        _Chunk(rules, min(ROUNDS_PER_CHUNK, rounds - start), f"{seed}:{start}")
        for start in range(0, rounds, ROUNDS_PER_CHUNK)
    ]
    net = net_squared = 0
    for tally in _play_chunks(chunks, min(workers or _cores(), len(chunks))):
        net += tally.net
        net_squared += tally.net_squared
        if progress:
            progress(tally.rounds)
    variance = (rounds * net_squared - net**2) / (rounds * (rounds - 1)) if rounds > 1 else math.inf
    margin = _STANDARD_ERRORS * math.sqrt(variance / rounds)
    return Measured(rounds, 100 * -net / (rounds * rules.min_bet), 100 * margin / rules.min_bet)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _play_chunks(chunks: list[_Chunk], workers: int) -> Iterator[_Tally]:
    if workers == 1:
        yield from map(_play_chunk, chunks)
        return
    # Not forked: the caller may have threads, and one of them may hold a lock of the solver's.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _leave_interrupts_to_the_parent)
    try:
        for finished in as_completed([pool.submit(_play_chunk, chunk) for chunk in chunks]):
            yield finished.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _play_chunk(chunk: _Chunk) -> _Tally:
    rules = chunk.rules
    seeds = random.Random(chunk.seed)
    # The bet, every split and double, and insurance.
    wagers = [Wager(rules.min_bet, rules.min_bet * (1 + ample_bets(rules.max_hands) + 1))]
    unsplit_moves = _unsplit_moves(rules)
    nets = []
    with threadpool_limits(1):
        solved_table(rules)
        for _ in range(chunk.rounds):
            now = deal(rules, ShuffledShoe(seeds.randbytes(SEED_BYTES), "", rules.decks), wagers)
            while not now.view.finished:
                now = now.play(_move(now.view, unsplit_moves))
            nets.append(settle(now.view.seats[0], now.view.dealer).net)
    return _Tally(chunk.rounds, sum(nets), sum(net * net for net in nets))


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
