"""`simulate --count` beside release 1.1.0's, then /count's "Is it worth it?" while others play."""

import asyncio
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from blackjack.rules import TABLES
from db.counting import Step
from tools.bench.flood import readers, summary
from tools.bench.rig import MIB, PLAYERS, ROOT, Rig, product, scratch, show, spread, unpack
from tools.loopback.exchange import Exchange
from tools.loopback.message import Message

_RELEASE, _RELEASES_ROUNDS, _ROUNDS, _RUNS = "02d8a9f", 200_000, 200_000_000, 3


class Run(NamedTuple):
    rounds_a_cpu_second: float
    seconds: float
    cores: float
    peak_mib: float  # of the largest process


def _simulate(source: Path, rounds: int) -> Run:
    """Run the whole command, and count its start and its workers too."""
    command = [sys.executable, "-m", "bot", "simulate", "--count", "--rounds", str(rounds)]
    start = time.monotonic()
    with subprocess.Popen(command, cwd=source, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, used = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(status, command)
    seconds, cpu = time.monotonic() - start, used.ru_utime + used.ru_stime
    return Run(rounds / cpu, seconds, cpu / seconds, used.ru_maxrss * 1024 / MIB)


def _beside_the_release() -> None:
    with scratch() as released:
        unpack(_RELEASE, released)
        pairs = [(_simulate(released, _RELEASES_ROUNDS), _simulate(ROOT, _ROUNDS)) for _ in range(_RUNS)]
    ratios = [new.rounds_a_cpu_second / old.rounds_a_cpu_second for old, new in pairs]
    for name, runs in zip((_RELEASE, "now"), zip(*pairs, strict=True), strict=True):
        show(f"{name}, rounds in a CPU second", f"{median(run.rounds_a_cpu_second for run in runs):,.0f}")
    show("  ratio", spread(ratios, ",.0f"), "300 or more", median(ratios) >= 300)
    for rounds, run in ((_ROUNDS // 10, _simulate(ROOT, _ROUNDS // 10)), (_ROUNDS, pairs[0][1])):
        show(f"{rounds:,} rounds", f"{run.seconds:.1f} s, {run.cores:.1f} cores, {run.peak_mib:.0f} MiB")


async def _work_out(rig: Rig) -> list[float]:
    """Ask about each named table in turn. Return the seconds until each picture, which may follow a notice."""
    pictures = asyncio.Queue[float]()

    def watch(message: Message, exchange: Exchange | None) -> None:
        if exchange and "100 trips" in message.text:
            pictures.put_nowait(exchange.age)

    rig.discord.rest.watchers.append(watch)
    seconds = []
    for table in TABLES:
        user = rig.discord.new_user()
        await user.press(await user.slash("count", step=Step.WORTH.value, table=table), "Work it out")
        seconds.append(await asyncio.wait_for(pictures.get(), 60))
    return seconds


async def run(database_url: str | None) -> None:
    _beside_the_release()
    async with product(database_url) as rig:
        quiet, before = await readers(rig, 10), rig.resident_mib
        busy, first = await asyncio.gather(readers(rig, 15), _work_out(rig))
        after, again = rig.resident_mib, await _work_out(rig)
    show("a new game's answer, in seconds", spread(first, ".1f"), "5 or less", max(first) <= 5)
    show("the same game again", spread(again))
    show(f"{PLAYERS} others, before", summary(quiet))
    show(f"{PLAYERS} others, meanwhile", summary(busy))
    show("resident memory, before and after", f"{before:.0f} MiB, {after:.0f} MiB")
