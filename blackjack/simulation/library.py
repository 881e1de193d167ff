"""`blackjack.simulate`. What needs numpy is imported late, as in the rest of the library."""

from collections.abc import Callable, Mapping
from math import ceil
from typing import Any

from blackjack.arguments import read_rules, read_seed
from blackjack.counting.hi_lo import MAX_UNITS, units_for
from blackjack.counting.penetration import cut_card
from blackjack.rules import CLASSIC, MAX_SEATS, Rules
from blackjack.simulation.arguments import (
    COUNTS,
    HI_LO,
    Amount,
    OwnStrategy,
    read_bets,
    read_flag,
    read_spread,
    read_stakes,
    read_system,
    read_whole,
)
from blackjack.simulation.result import Simulation

ROUNDS = 100_000_000
ROUNDS_PER_HOUR = 100
RISK = 0.05


def simulate(
    table: str | Rules = CLASSIC.name,
    *,
    rounds: Amount = ROUNDS,
    seed: int | None = None,
    count: bool = False,
    penetration: Amount | None = None,
    bets: Mapping[int, float] | Callable[[int], float] | str | None = None,
    spread: int | tuple[int, int] | str | None = None,
    others: int = 0,
    rounds_per_hour: Amount = ROUNDS_PER_HOUR,
    unit: Amount = 1,
    bankroll: Amount | None = None,
    risk: Amount = RISK,
    strategy: OwnStrategy | None = None,
    tags: Mapping[Any, float] | None = None,
    true_count: bool = True,
    start: int = 0,
    cores: int | None = None,
    progress: Callable[[int], object] | None = None,
    **house_rules: Any,
) -> Simulation:
    """Play many rounds, and say what the game is worth. docs/simulator.md describes the arguments and the answers."""
    from threadpoolctl import threadpool_limits

    from blackjack.simulation import strategies
    from blackjack.simulation.answers import answers
    from blackjack.simulation.counter import counter_for
    from blackjack.simulation.shoes import Setup
    from blackjack.simulation.tally import tally_rounds

    rules = read_rules(table, house_rules)
    cut = cut_card(rules.decks, penetration)
    rounds, others = read_whole("rounds", rounds, 1), read_whole("others", others, 0, MAX_SEATS - 1)
    cores = None if cores is None else read_whole("cores", cores, 1, 1024)
    seed = int.from_bytes(read_seed(seed))
    stakes, system = read_stakes(unit, rounds_per_hour, bankroll, risk), read_system(tags, true_count, start)
    units = None if bets is None else read_bets(bets)
    limits = None if spread is None else read_spread(spread)
    for name, function in (("strategy", strategy), ("progress", progress)):
        if function is not None and not callable(function):
            raise ValueError(f"{name} is a function, not {function!r:.20}")
    counting = read_flag("count", count) or system != HI_LO or any(each is not None for each in (bets, spread, tags))

    with threadpool_limits(1):  # the solver's matrices are small, and on a busy machine more threads only spin
        if strategy:
            moves = strategies.own_moves(rules, strategy)
            counting |= bool((moves != moves[..., :1]).any())
        elif counting and system == HI_LO:
            moves = strategies.index_moves(rules)
        else:
            moves = strategies.chart_moves(rules)
        if not (units or limits) and system == HI_LO:  # another system gets its own best bets over the same spread
            units = [units_for(each) if counting else 1 for each in COUNTS]
        limits = limits or ((int(min(units) > 0), ceil(max(units))) if units else (1, MAX_UNITS))
        cut = cut if counting or penetration is not None else 1
        seats = (*[strategies.chart_moves(rules) for _ in range(others)], moves)
        setup = Setup(rules, cut, counter_for(system, rules.decks), seats)
        return answers(setup, tally_rounds(setup, rounds, seed, cores, progress), units, limits, stakes)
