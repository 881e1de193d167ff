"""Works out a simulation's result from its tally."""

from itertools import pairwise

from blackjack.cards import DECK
from blackjack.simulation.arguments import COUNTS, Stakes
from blackjack.simulation.betting import Bets, best_bets, edge_of, prospects_of
from blackjack.simulation.result import AtCount, Simulation
from blackjack.simulation.shoes import Setup
from blackjack.solver.draws import Ints
from blackjack.solver.strategy import house_edge

_WIDEST_COUNT = 6  # counts beyond it, either way, are reported with it, unless their bets differ


def answers(setup: Setup, tally: Ints, bets: Bets | None, spread: tuple[int, int], stakes: Stakes) -> Simulation:
    """Value these bets, or with none the best for the spread."""
    best = best_bets(tally, *spread)
    bets = bets or best
    rounds, edge, each = int(tally.sum()), edge_of(tally, bets), prospects_of(tally, bets, stakes.unit)
    hundred, hour = each.over(100), each.over(stakes.rounds_per_hour)
    return Simulation(
        *stakes,
        penetration=setup.cut / (setup.rules.decks * len(DECK)) if setup.cut > 1 else 0,
        others=len(setup.seats) - 1,
        rounds=rounds,
        edge_percent=edge.percent,
        margin_percent=edge.margin,
        computed_edge_percent=house_edge(setup.rules),
        average_units=float(tally.sum(axis=1) @ bets) / rounds,
        win_per_100=hundred.win,
        win_margin_per_100=100 * each.margin(rounds),
        deviation_per_100=hundred.deviation,
        win_per_hour=hour.win,
        deviation_per_hour=hour.deviation,
        n0=each.n0,
        score=each.score,
        risk_of_ruin=None if stakes.bankroll is None else each.risk_of_ruin(stakes.bankroll),
        bankroll_for_risk=each.bankroll_for(stakes.risk),
        bets=steps_of(bets),
        best_bets=steps_of(best),
        best_score=prospects_of(tally, best, stakes.unit).score,
        true_counts=_by_count(tally, bets),
    )


def steps_of(bets: Bets) -> dict[int, float]:
    """Return the counts at which the bet changes, with the units from there up. The first stands for all under it."""
    changes = {count: units for count, (below, units) in zip(COUNTS[1:], pairwise(bets), strict=True) if units != below}
    first = min(changes, default=1) - 1
    steps = {first if bets[0] <= 1 else min(first, 0): bets[0], **changes}  # as `read_bets` takes them
    return {count: int(units) if units == int(units) else units for count, units in steps.items()}


def _by_count(tally: Ints, bets: Bets) -> tuple[AtCount, ...]:
    steps = steps_of(bets)
    low, high, rows = min(-_WIDEST_COUNT, *steps), max(_WIDEST_COUNT, *steps), []
    for count in range(low, high + 1):
        here = [min(max(each, low), high) == count for each in COUNTS]
        if rounds := int(tally[here].sum()):
            rows.append(AtCount(count, bets[COUNTS.index(count)], rounds, *edge_of(tally, here)))
    return tuple(rows)
