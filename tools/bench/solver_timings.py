"""Times whichever `blackjack` is on the path, and prints JSON. It may use only functions that the first release has."""

import json
import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations_with_replacement, islice
from pathlib import Path

import numpy as np
import psutil
from threadpoolctl import threadpool_limits

from blackjack.round import Wager, deal
from blackjack.rules import CASINO, CLASSIC, MAX_SEATS, TABLES, Move, Rules
from blackjack.shoe import SEED_BYTES, ShuffledShoe
from blackjack.solver.odds import evaluate, odds_of
from blackjack.solver.position import VALUES, Position, position_from, position_of
from blackjack.solver.strategy import chart

MIB = 2**20


def cpu_ms(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def peak_resident() -> int:
    if psutil.LINUX:  # where getrusage would count the parent's peak too
        status = Path("/proc/self/status").read_text().splitlines()
        return next(int(line.split()[1]) * 1024 for line in status if line.startswith("VmHWM"))
    import resource  # not on Windows

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def played_decisions(rules: Rules, seats: int) -> Iterator[Position]:
    seeds = random.Random(1)
    while True:
        now = deal(rules, ShuffledShoe(seeds.randbytes(SEED_BYTES), "", rules.decks), [Wager(rules.min_bet)] * seats)
        while (turn := now.view.turn) is not None:
            position = position_of(now.view, turn)
            yield position
            now = now.play(evaluate(position).best)


def table(name: str) -> dict[str, float]:
    rules, baseline = TABLES[name], psutil.Process().memory_info().rss
    return {
        f"{name}: the first table of a process, ms": cpu_ms(partial(chart, rules)),
        f"{name}: its peak memory, MiB": (peak_resident() - baseline) / MIB,
        f"{name}: then with other decks, ms": cpu_ms(partial(chart, replace(rules, decks=8))),
        f"{name}: then with surrender changed, ms": cpu_ms(
            partial(chart, replace(rules, surrender=not rules.surrender))
        ),
    }


def decisions() -> dict[str, float]:
    hands = list(combinations_with_replacement(VALUES, 2))
    first = [position_from(rules, hand, upcard) for rules in (CLASSIC, CASINO) for hand in hands for upcard in VALUES]
    played = list(islice(played_decisions(CLASSIC, MAX_SEATS), 1000))
    figures = {}
    for name, positions in (("first decisions", first), ("at seven seats", played)):
        for splits, kind in ((False, "no split"), (True, "with a split")):
            chosen = [position for position in positions if (Move.SPLIT in position.moves) == splits]
            times = [cpu_ms(partial(odds_of, position, None)) for position in chosen]
            figures[f"{name}, {kind}: median ms"] = statistics.median(times)
            figures[f"{name}, {kind}: worst ms"] = max(times)
    return figures


if __name__ == "__main__":
    threadpool_limits(1)
    np.ones((200, 200)) @ np.ones((200, 200))  # BLAS's own buffers count as numpy's
    json.dump(decisions() if sys.argv[1] == "decisions" else table(sys.argv[1]), sys.stdout)
