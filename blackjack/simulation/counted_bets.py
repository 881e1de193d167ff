"""Measures what card counting wins, by playing each shoe to its cut card with the indices and the taught bets."""

import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from blackjack.counting.hi_lo import LastingShoe, true_count, units_for
from blackjack.counting.indices import strategy_for
from blackjack.rules import Move, Rules
from blackjack.shoe import SEED_BYTES, ShuffledShoe
from blackjack.simulation.flat_bets import STANDARD_ERRORS, Measured, Progress, measure, play_round, tally_rounds
from blackjack.solver.position import position_of
from blackjack.view import RoundView

WIDEST_COUNT = 6  # true counts beyond it, either way, are reported with it


class CountMeasured(NamedTuple):
    overall: Measured  # in percent of all the first bets, and positive for the house
    average_units: float
    by_true_count: dict[int, Measured]  # by the count before the deal


def simulate_count(rules: Rules, rounds: int, seed: int | None, progress: Progress) -> CountMeasured:
    """Measure the edge against a counter with enough chips. A seed gives the same result on any number of cores."""
    tally = tally_rounds(_play_counting, rules, rounds, seed, progress)
    results = [(units_for(count), net, times) for (count, net), times in tally.items()]
    staked = sum(units * times for units, _, times in results)
    won = math.fsum(units * net * times for units, net, times in results) / staked
    # The error of a ratio: how far each round falls from what the overall edge gives for its bet.
    squares = math.fsum((units * (net - won)) ** 2 * times for units, net, times in results)
    margin = STANDARD_ERRORS * math.sqrt(squares) / staked if rounds > 1 else math.inf
    by_true_count = {count: measure(tally, count) for count in sorted({count for count, _ in tally})}
    return CountMeasured(Measured(rounds, -100 * won, 100 * margin), staked / rounds, by_true_count)


def _play_counting(rules: Rules, seeds: Random) -> Iterator[tuple[int, float]]:
    def choose(view: RoundView) -> Move:
        return strategy_for(rules).counted_move(position_of(view, 0), true_count(*shoe.count_during(view))).move

    while True:
        shoe = LastingShoe(ShuffledShoe(seeds.randbytes(SEED_BYTES), "", rules.decks), rules.decks)
        while not shoe.is_cut:
            finished, net = play_round(rules, shoe, choose)
            yield min(max(shoe.true_count, -WIDEST_COUNT), WIDEST_COUNT), net
            shoe = shoe.after(finished)
