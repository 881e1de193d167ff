"""Measure what counting wins, by playing lasting shoes through the real engine with the indices and the taught bets."""

import math
import random
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from blackjack.counting.hi_lo import LastingShoe, units_for
from blackjack.counting.indices import counted_move
from blackjack.payout import settle
from blackjack.round import Wager, deal
from blackjack.rules import Rules
from blackjack.shoe import SEED_BYTES, ShuffledShoe
from blackjack.simulation.flat_bets import STANDARD_ERRORS, Chunk, Measured, Sums, play_in_chunks
from blackjack.solver.position import ample_bets, position_of

WIDEST_COUNT = 6  # true counts beyond it, either way, are reported with it


class CountMeasured(NamedTuple):
    """Edges are in percent of the first bets, and positive for the house."""

    overall: Measured
    average_units: float
    by_true_count: dict[int, Measured]  # by the count before the deal


def simulate_count(
    rules: Rules,
    rounds: int,
    *,
    workers: int | None = None,
    seed: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> CountMeasured:
    """Play a lone seat with ample chips. A seed gives the same result with any number of workers."""
    totals: defaultdict[int, Sums] = defaultdict(Sums)
    for tallies in play_in_chunks(_play_chunk, rules, rounds, workers, seed):
        for count, tally in tallies.items():
            totals[count] = totals[count].plus(tally)
        if progress:
            progress(sum(tally.rounds for tally in tallies.values()))
    tallies = dict(sorted(totals.items()))
    units = sum(units_for(count) * tally.rounds for count, tally in tallies.items())
    won = sum(units_for(count) * tally.mean * tally.rounds for count, tally in tallies.items()) / units
    # The error of a ratio: how far each round falls from what the overall edge gives for its bet.
    scatter = sum(units_for(count) ** 2 * tally.squares_about(won) for count, tally in tallies.items())
    margin = STANDARD_ERRORS * math.sqrt(scatter) / units if rounds > 1 else math.inf
    return CountMeasured(
        overall=Measured(rounds, -100 * won, 100 * margin),
        average_units=units / rounds,
        by_true_count={count: tally.measured for count, tally in tallies.items()},
    )


def _play_chunk(chunk: Chunk) -> dict[int, Sums]:
    rules, seeds = chunk.rules, random.Random(chunk.seed)
    nets: defaultdict[int, list[int]] = defaultdict(list)
    shoe = None
    with threadpool_limits(1):
        for _ in range(chunk.rounds):
            if shoe is None or shoe.is_cut:
                shoe = LastingShoe(ShuffledShoe(seeds.randbytes(SEED_BYTES), "", rules.decks), rules.decks)
            count = min(max(shoe.true_count, -WIDEST_COUNT), WIDEST_COUNT)
            bet = units_for(count) * rules.min_bet
            now = deal(rules, shoe, [Wager(bet, bet * (2 + ample_bets(rules.max_hands)))])
            while not now.view.finished:
                now = now.play(counted_move(position_of(now.view, 0), shoe.true_count_during(now.view)).move)
            nets[count].append(settle(now.view.seats[0], now.view.dealer, rules.blackjack_pays).net // units_for(count))
            shoe = shoe.after(now)
    return {count: Sums.of(each) for count, each in nets.items()}
