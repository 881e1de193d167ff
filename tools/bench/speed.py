"""CPU and throughput beside the empty bot, with compact cards and with pictures."""

import time
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from tools.bench.rig import PLAYERS, Rig, empty_bot, product, show, spread
from tools.players import crowd_plays

_ROUNDS = 40
_REPEATS = 5
_MOST_WITH_PICTURES = 6
_LARGEST_BODY = 40_000


class Cost(NamedTuple):
    """For one interaction, but for `per_second`."""

    cpu_ms: float
    coach_ms: float
    per_second: float
    rest_calls: float
    uploads: float


async def _cost(rig: Rig) -> Cost:
    discord = rig.discord
    cpu, coach, sent = rig.cpu_seconds, rig.coach_seconds, discord.interactions
    calls, uploads = discord.rest.calls.total(), discord.rest.uploads
    started = time.perf_counter()
    await crowd_plays(discord, PLAYERS, _ROUNDS)
    elapsed, count = time.perf_counter() - started, discord.interactions - sent
    await rig.graded()
    return Cost(
        1000 * (rig.cpu_seconds - cpu) / count,
        1000 * (rig.coach_seconds - coach) / count,
        count / elapsed,
        (discord.rest.calls.total() - calls) / count,
        (discord.rest.uploads - uploads) / count,
    )


async def run(database_url: str | None) -> None:
    # Pictures have the same target on either database, and two bots cannot share one, so theirs is always SQLite.
    async with (
        empty_bot() as floor,
        product(database_url, CARDS="compact") as compact,
        product(CARDS="picture") as pictured,
    ):
        # They take turns, so that a change in the machine's pace falls on them all.
        turns = [[await _cost(rig) for rig in (floor, compact, pictured)] for _ in range(1 + _REPEATS)]
    empty, with_emojis, with_pictures = zip(*turns, strict=True)
    warm = _warm(empty)
    show("empty bot", f"{warm.cpu_ms:.2f} ms CPU, {warm.per_second:,.0f} a second")

    most, least = (2.8, 0.33) if database_url else (1.6, 0.62)
    _show_costs("compact", with_emojis, empty, most)
    cold = with_emojis[0].cpu_ms / empty[0].cpu_ms
    show("  CPU against the empty bot, cold", f"{cold:.2f}", *(() if database_url else ("at most 2.0", cold <= 2)))
    pace = [ours.per_second / theirs.per_second for ours, theirs in zip(with_emojis[1:], empty[1:], strict=True)]
    show("  throughput against the empty bot", spread(pace, ".0%"), f"at least {least:.0%}", median(pace) >= least)

    _show_costs("picture, on SQLite" if database_url else "picture", with_pictures, empty, _MOST_WITH_PICTURES)
    carried, largest = min(cost.uploads for cost in with_pictures[1:]), pictured.discord.rest.largest_answer
    show("  answers with a picture, in the worst turn", f"{carried:.1%}", "all", carried == 1)
    show("  largest request body", f"{largest / 1000:.1f} KB", "at most 40", largest <= _LARGEST_BODY)


def _warm(costs: Sequence[Cost]) -> Cost:
    """The median of each figure, over all turns but the first."""
    return Cost(*map(median, zip(*costs[1:], strict=True)))


def _show_costs(cards: str, costs: Sequence[Cost], empty: Sequence[Cost], most: float) -> None:
    for name, cost in (("cold", costs[0]), ("warm", _warm(costs))):
        show(f"{cards}, {name}", f"{cost.cpu_ms:.2f} ms CPU, {cost.per_second:,.0f} a second")
        show("  of which the coach's threads", f"{cost.coach_ms:.3f} ms, {cost.coach_ms / cost.cpu_ms:.0%}")
    cpu = [ours.cpu_ms / theirs.cpu_ms for ours, theirs in zip(costs[1:], empty[1:], strict=True)]
    show("  CPU against the empty bot", spread(cpu), f"at most {most}", median(cpu) <= most)
    calls = max(cost.rest_calls for cost in costs[1:])
    show("  REST calls for an interaction", f"{calls:.3f}", "1", calls == 1)
