"""Two processes on PostgreSQL with a shard each, beside one process. It always starts a PostgreSQL server."""

import asyncio
import random
import time
from statistics import median

from bot.host.audit import audit
from db.connection import open_database
from tools.bench.rig import PLAYERS, Rig, product, scratch, show
from tools.loopback.payloads import Place
from tools.loopback.process import BotProcess
from tools.players import play_solo
from tools.postgres import running_server

_ROUNDS = 20
_REPEATS = 3


async def _cost(*rigs: Rig) -> tuple[float, float]:
    """Milliseconds of CPU for an interaction, and interactions a second. Half of the players are on each shard."""
    discord = rigs[0].discord
    users = [discord.new_user(Place(server=number % 2)) for number in range(PLAYERS)]
    cpu, sent, started = sum(rig.cpu_seconds for rig in rigs), discord.interactions, time.perf_counter()
    await asyncio.gather(*[play_solo(user, _ROUNDS, random.Random(user.id)) for user in users])
    elapsed, count = time.perf_counter() - started, discord.interactions - sent
    await rigs[0].graded()
    return 1000 * (sum(rig.cpu_seconds for rig in rigs) - cpu) / count, count / elapsed


async def run(_: str | None) -> None:
    with running_server() as server, scratch() as home:
        url = server.new_database()
        settings = {"DATABASE_URL": url, "RATE_LIMIT": "0", "SHARD_COUNT": "2", "SHARD_IDS": "1"}
        async with (
            product(server.new_database()) as alone,
            product(url, SHARD_COUNT="2", SHARD_IDS="0") as first,
            BotProcess(first.discord, home, **settings) as other,
        ):
            second = Rig(first.discord, other, url)
            _cold, *pairs = [(await _cost(alone), await _cost(first, second)) for _ in range(1 + _REPEATS)]
        async with open_database(url, create=False) as database:
            problems = (await audit(database)).problems
    for name, side in zip(("one process", "two processes"), zip(*pairs, strict=True), strict=True):
        cpu_ms, per_second = map(median, zip(*side, strict=True))
        show(name, f"{cpu_ms:.2f} ms CPU, {per_second:,.0f} a second")
    show("CPU, two against one", f"{median(two[0] / one[0] for one, two in pairs):.2f}")
    show("throughput, two against one", f"{median(two[1] / one[1] for one, two in pairs):.2f}")
    show("problems in the audit", f"{len(problems)}", "0", not problems)
