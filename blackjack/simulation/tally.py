"""Plays any number of rounds on all cores, in flat memory, and counts how they came out."""

from collections.abc import Callable
from math import ceil

import numpy as np

from blackjack.simulation.arguments import COUNTS
from blackjack.simulation.shoes import NETS, Setup, play_shoes, shuffled
from blackjack.solver.draws import Ints

ROUNDS_PER_CHUNK = 4_000_000  # a third of a second's work. Each chunk has its own seed
SHOES_AT_ONCE = 25_000  # fewer spend their time in Python, and more fall out of the processor's cache

Progress = Callable[[int], object]  # is told how many more rounds have been played


def tally_rounds(setup: Setup, rounds: int, seed: int, cores: int | None, progress: Progress | None) -> Ints:
    """Count rounds by [place in `COUNTS`, place in `NETS`]. A seed gives the same result on any number of cores."""
    import joblib  # late, so that it costs the bot no memory until then

    starts = range(0, rounds, ROUNDS_PER_CHUNK)
    chunks = (joblib.delayed(_tally)(setup, min(ROUNDS_PER_CHUNK, rounds - start), [start, seed]) for start in starts)
    workers = len(starts[: cores or joblib.cpu_count()])
    total = np.zeros((len(COUNTS), len(NETS)), np.int64)
    for tally in joblib.Parallel(workers, return_as="generator", batch_size=1, max_nbytes=None)(chunks):
        total += tally
        if progress:
            progress(int(tally.sum()))
    return total


def _tally(setup: Setup, rounds: int, seed: list[int]) -> Ints:
    random, tally = np.random.PCG64(seed), np.zeros(len(COUNTS) * len(NETS), np.int64)
    while rounds:
        shoes = ceil(rounds / setup.rounds_a_shoe)
        shoes = ceil(shoes / ceil(shoes / SHOES_AT_ONCE))  # in even batches, as a small one costs more for each round
        # Surplus rounds are dropped by the shoe. Dropping every shoe's last would leave out the highest counts.
        results = play_shoes(setup, shuffled(random, setup.rules.decks, shoes))[:rounds]
        tally += np.bincount(results, minlength=len(tally))
        rounds -= len(results)
    return tally.reshape(len(COUNTS), len(NETS))
