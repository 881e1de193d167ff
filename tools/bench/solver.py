"""Time the solver on one core beside the first release, then under 50 sets of rules: python -m tools.bench.solver"""

import json
import os
import random
import statistics
import subprocess
import sys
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
from tools.bench.rig import ROOT, unpack
from tools.bench.solver_timings import MIB, cpu_ms, peak_resident, played_decisions

RELEASE = "a2122f1"
SCRIPT = Path(solver_timings.__file__)
SETS_OF_RULES = 50


def measured(script: Path, source: Path, part: str) -> dict[str, float]:
    """Run one part of the timing script on the `blackjack` in `source`, in a new process so that nothing is cached."""
    command = [sys.executable, "-P", str(script), part]
    figures: dict[str, float] = json.loads(
        subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(source)})
    )
    return figures


def unpack_release(folder: Path) -> Path:
    """Unpack the first release's library. Return a copy of the timing script that imports its modules' old names."""
    unpack(RELEASE, folder)
    text = SCRIPT.read_text("utf-8").replace("blackjack.solver.odds", "blackjack.coach.solver")
    script = folder / SCRIPT.name
    script.write_text(text.replace("blackjack.solver.", "blackjack.coach."), "utf-8")
    return script


def beside_the_release(runs: int) -> None:
    click.echo(f"{f'CPU time, the median of {runs} runs':52} {RELEASE:>9} {'now':>9} {'ratio':>7}")
    with TemporaryDirectory() as released:
        old_script = unpack_release(Path(released))
        for part in ("classic", "casino", "after-hours", "decisions"):
            pairs = defaultdict(list)
            for _ in range(runs):
                before, now = measured(old_script, Path(released), part), measured(SCRIPT, ROOT, part)
                for name in now:
                    pairs[name].append((before[name], now[name]))
            for name, each in pairs.items():
                old, new = np.median(each, axis=0)
                click.echo(f"{name:52} {old:9.2f} {new:9.2f} {new / old:7.2f}")


def under_many_rules() -> None:
    """Time hints under 50 sets of rules, while another thread solves every shoe, then edges and indices."""
    chooser, process = random.Random(1), psutil.Process()

    def any_rules() -> Rules:
        return Rules("any", **{rule.field: chooser.choice(rule.values) for rule in HOUSE_RULES})

    def solve_everything() -> None:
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
        solving = pool.submit(solve_everything)
        while not solving.done():
            start = time.perf_counter()
            evaluate(next(positions))
            waits.append(1000 * (time.perf_counter() - start))
        solving.result()
    median, slow = np.percentile(waits, (50, 99))
    click.echo(f"{len(waits)} hints under {SETS_OF_RULES} sets of rules, by the clock, beside a thread that solves:")
    click.echo(f"  median {median:.2f} ms, 99th percentile {slow:.1f} ms, worst {max(waits):.1f} ms")
    kept, peak = process.memory_info().rss - baseline, peak_resident() - baseline
    click.echo(f"  resident beyond numpy, with every shoe solved: {kept / MIB:.1f} MiB, peak {peak / MIB:.1f} MiB")


def indices_beside_a_shoe(runs: int) -> None:
    names = (replace(CLASSIC, name=f"run {run}") for run in range(runs))
    ratios = [cpu_ms(partial(indices, rules)) / cpu_ms(partial(solve_shoe, full_shoe(rules), rules)) for rules in names]
    click.echo(f"A set of indices takes {statistics.median(ratios):.1f} times a whole shoe's solve")


@click.command(help=__doc__)
@click.option("--runs", type=click.IntRange(1), default=5, show_default=True)
def main(runs: int) -> None:
    threadpool_limits(1)
    np.ones((200, 200)) @ np.ones((200, 200))  # BLAS's own buffers count as numpy's
    beside_the_release(runs)
    under_many_rules()
    indices_beside_a_shoe(runs)


if __name__ == "__main__":
    main()
