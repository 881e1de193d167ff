"""Time the solver on one core, uncached, and measure its memory: python -m tools.bench.solver"""

import random
import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations_with_replacement, islice

import click
import numpy as np
import psutil
from threadpoolctl import threadpool_limits

from blackjack.coach.position import VALUES, Position, position_from, position_of
from blackjack.coach.solver import POSITIONS_KEPT, evaluate, odds_of
from blackjack.coach.strategy import chart
from blackjack.coach.table import solved_table
from blackjack.round import Wager, deal
from blackjack.rules import CASINO, CLASSIC, MAX_SEATS, TABLES, Move, Rules
from blackjack.shoe import SEED_BYTES, ShuffledShoe

MIB = 2**20


def every_first_decision(rules: Rules) -> list[Position]:
    hands = combinations_with_replacement(VALUES, 2)
    return [position_from(rules, hand, upcard) for hand in hands for upcard in VALUES]


def played_decisions(rules: Rules, seats: int) -> Iterator[Position]:
    seeds = random.Random(1)
    while True:
        now = deal(rules, ShuffledShoe(seeds.randbytes(SEED_BYTES), "", rules.decks), [Wager(rules.min_bet)] * seats)
        while (turn := now.view.turn) is not None:
            position = position_of(now.view, turn)
            yield position
            now = now.play(evaluate(position).best)


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def report(name: str, times: list[float]) -> None:
    click.echo(f"{name:48} {len(times):5} {statistics.median(times):10.3f} {max(times):10.3f}")


def report_decisions(name: str, positions: list[Position], solve: Callable[[Position], object]) -> None:
    for splits, kind in ((False, "no split"), (True, "with a split")):
        chosen = [position for position in positions if (Move.SPLIT in position.moves) == splits]
        report(f"{name}, {kind}", [milliseconds(partial(solve, position)) for position in chosen])


def peak_resident() -> int:
    import resource  # not on Windows

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if psutil.MACOS else 1024)


@click.command(help=__doc__)
def main() -> None:
    threadpool_limits(1)
    np.ones((200, 200)) @ np.ones((200, 200))  # BLAS's own buffers count as numpy's
    process = psutil.Process()
    baseline = process.memory_info().rss
    afresh = partial(odds_of, table=None)

    click.echo(f"{'':48} {'count':>5} {'median ms':>10} {'worst ms':>10}")
    report("first call of a process: A 2 against 2", [milliseconds(partial(afresh, position_from(CLASSIC, (1, 2), 2)))])
    for rules in TABLES.values():
        for hit_soft_17 in (False, True):
            work = partial(chart, replace(rules, hit_soft_17=hit_soft_17))
            report(f"edge and chart: {rules.name}, {'H17' if hit_soft_17 else 'S17'}", [milliseconds(work)])
    report_decisions("every first decision", every_first_decision(CLASSIC) + every_first_decision(CASINO), afresh)
    report_decisions("one deck, first decisions", every_first_decision(replace(CLASSIC, decks=1)), afresh)
    for seats in (1, MAX_SEATS):
        played = list(islice(played_decisions(CLASSIC, seats), 2 * POSITIONS_KEPT))  # fills the cache too
        report_decisions(f"as played at {seats} of {MAX_SEATS} seats", played, afresh)
    report_decisions("look-up in a table", every_first_decision(CLASSIC), partial(odds_of, table=solved_table(CLASSIC)))

    kept, peak = process.memory_info().rss - baseline, peak_resident() - baseline
    click.echo(f"resident beyond numpy, 6 tables and a full cache: {kept / MIB:.1f} MiB, peak {peak / MIB:.1f} MiB")


if __name__ == "__main__":
    main()
