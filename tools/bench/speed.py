"""CPU and throughput beside the empty bot."""

import time
from statistics import median
from typing import NamedTuple

from tools.bench.rig import PLAYERS, Rig, empty_bot, product, show, spread
from tools.players import crowd_plays

_ROUNDS = 40
_REPEATS = 5


class Cost(NamedTuple):
    """For one interaction, but for `per_second`."""

    cpu_ms: float
    coach_ms: float
    per_second: float
    rest_calls: float


async def _cost(rig: Rig) -> Cost:
    discord = rig.discord
    cpu, coach, calls, sent = rig.cpu_seconds, rig.coach_seconds, discord.rest.calls.total(), discord.interactions
    started = time.perf_counter()
    await crowd_plays(discord, PLAYERS, _ROUNDS)
    elapsed, count = time.perf_counter() - started, discord.interactions - sent
    await rig.graded()
    return Cost(
        1000 * (rig.cpu_seconds - cpu) / count,
        1000 * (rig.coach_seconds - coach) / count,
        count / elapsed,
        (discord.rest.calls.total() - calls) / count,
    )


async def run(database_url: str | None) -> None:
    async with empty_bot() as floor, product(database_url) as rig:
        # The two take turns, so that a change in the machine's pace falls on both.
        (floor_cold, cold), *pairs = [(await _cost(floor), await _cost(rig)) for _ in range(1 + _REPEATS)]
    empty, warm = (Cost(*map(median, zip(*side, strict=True))) for side in zip(*pairs, strict=True))
    cpu = [ours.cpu_ms / theirs.cpu_ms for theirs, ours in pairs]
    pace = [ours.per_second / theirs.per_second for theirs, ours in pairs]
    show("empty bot", f"{empty.cpu_ms:.2f} ms CPU, {empty.per_second:,.0f} a second")
    for name, cost in (("warm", warm), ("cold", cold)):
        show(f"this bot, {name}", f"{cost.cpu_ms:.2f} ms CPU, {cost.per_second:,.0f} a second")
        show("  of which the coach's threads", f"{cost.coach_ms:.3f} ms, {cost.coach_ms / cost.cpu_ms:.0%}")
    most, least = (2.8, 0.33) if database_url else (1.6, 0.62)
    cold_cpu = cold.cpu_ms / floor_cold.cpu_ms
    cold_target = () if database_url else ("at most 2.0", cold_cpu <= 2)
    show("CPU against the empty bot, cold", f"{cold_cpu:.2f}", *cold_target)
    show("CPU against the empty bot", spread(cpu), f"at most {most}", median(cpu) <= most)
    show("throughput against the empty bot", spread(pace, ".0%"), f"at least {least:.0%}", median(pace) >= least)
    calls = max(ours.rest_calls for _, ours in pairs)
    show("REST calls for an interaction", f"{calls:.3f}", "1", calls == 1)
