"""Time the solver on one core beside the first release, then under 50 sets of rules: python -m tools.bench.solver"""

import io
import json
import os
import random
import statistics
import subprocess
import sys
import tarfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np
import psutil
from threadpoolctl import threadpool_limits

from blackjack.counting.indices import indices
from blackjack.rules import CLASSIC, HOUSE_RULES, MAX_DECKS, Rules
from blackjack.solver.odds import evaluate
from blackjack.solver.solution import full_shoe, solve_shoe
from blackjack.solver.strategy import house_edge
from tools.bench import solver_timings
from tools.bench.solver_timings import MIB, cpu_ms, peak_resident, played_decisions

RELEASE = "a2122f1"
ROOT = Path(__file__).parents[2]
SETS_OF_RULES = 50


def measured(source: Path, part: str) -> dict[str, float]:
    """In a new process, so that nothing is cached."""
    command = [sys.executable, "-P", solver_timings.__file__, part]
    figures: dict[str, float] = json.loads(
        subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(source)})
    )
    return figures


def beside_the_release(runs: int) -> None:
    click.echo(f"{f'CPU time, the median of {runs} runs':52} {RELEASE:>9} {'now':>9} {'ratio':>7}")
    with TemporaryDirectory() as released:
        archive = subprocess.check_output(["git", "archive", RELEASE, "blackjack"], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(released, filter="data")
        for part in ("classic", "casino", "after-hours", "decisions"):
            pairs = defaultdict(list)
            for _ in range(runs):
                before, now = measured(Path(released), part), measured(ROOT, part)
                for name in now:
                    pairs[name].append((before[name], now[name]))
            for name, each in pairs.items():
                old, new = np.median(each, axis=0)
                click.echo(f"{name:52} {old:9.2f} {new:9.2f} {new / old:7.2f}")


def under_many_rules() -> None:
    """Hints under 50 sets of rules, while another thread solves every shoe, then asks for edges and indices."""
    chooser, process = random.Random(1), psutil.Process()

    def any_rules() -> Rules:
        return Rules("any", **{rule.field: chooser.choice(rule.values) for rule in HOUSE_RULES})

    def flip() -> None:
        for decks in range(1, MAX_DECKS + 1):
            for hit_soft_17 in (False, True):
                house_edge(replace(CLASSIC, decks=decks, hit_soft_17=hit_soft_17))
        for _ in range(300):
            house_edge(any_rules())
        indices(any_rules())

    baseline = process.memory_info().rss
    games = [played_decisions(any_rules(), chooser.choice((1, 1, 7))) for _ in range(SETS_OF_RULES)]
    positions = cycle([next(game) for game in islice(cycle(games), 5000)])
    evaluate.cache_clear()
    waits = []
    with ThreadPoolExecutor(1) as pool:
        flipping = pool.submit(flip)
        while not flipping.done():
            start = time.perf_counter()
            evaluate(next(positions))
            waits.append(1000 * (time.perf_counter() - start))
        flipping.result()
    median, slow = np.percentile(waits, (50, 99))
    click.echo(f"{len(waits)} hints under {SETS_OF_RULES} sets of rules, by the clock, beside a thread that solves:")
    click.echo(f"  median {median:.2f} ms, 99th percentile {slow:.1f} ms, worst {max(waits):.1f} ms")
    kept, peak = process.memory_info().rss - baseline, peak_resident() - baseline
    click.echo(f"  resident beyond numpy, with every shoe solved: {kept / MIB:.1f} MiB, peak {peak / MIB:.1f} MiB")


def indices_beside_a_table(runs: int) -> None:
    names = (replace(CLASSIC, name=f"run {run}") for run in range(runs))
    ratios = [cpu_ms(partial(indices, rules)) / cpu_ms(partial(solve_shoe, full_shoe(rules), rules)) for rules in names]
    click.echo(f"A set of indices takes {statistics.median(ratios):.1f} times a table's solve")


@click.command(help=__doc__)
@click.option("--runs", type=click.IntRange(1), default=5, show_default=True)
def main(runs: int) -> None:
    threadpool_limits(1)
    np.ones((200, 200)) @ np.ones((200, 200))  # BLAS's own buffers count as numpy's
    beside_the_release(runs)
    under_many_rules()
    indices_beside_a_table(runs)


if __name__ == "__main__":
    main()
