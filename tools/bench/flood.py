"""What other players feel while one sends commands and hints as fast as a script can."""

import asyncio
import random
import time
from itertools import cycle
from statistics import median, quantiles

from bot.chat.double_taps import READING_SECONDS
from bot.settings import Settings
from tools.bench.rig import PLAYERS, Rig, product, show
from tools.loopback.exchange import Exchange
from tools.players import BET, casual_move, has_decision

_SECONDS = 20
_FLOOD_PER_SECOND = 100
_PAUSE = 0.02


async def bystanders(rig: Rig, seconds: float, *, reading: float = 0, seed: int = 1) -> list[float]:
    """A new player for each round, so that none of them meets the limit."""
    rng, times, end = random.Random(seed), [], time.monotonic() + seconds
    while time.monotonic() < end:
        user = rig.discord.new_user()
        await asyncio.sleep(reading * rng.random())
        exchange = user.slash("deal", bet=BET)
        while True:
            screen = await exchange
            times.append(exchange.answered_after)
            await asyncio.sleep(reading * rng.uniform(1, 1.5) + rng.uniform(0, 2 * _PAUSE))
            if not has_decision(screen):
                break
            exchange = user.press(screen, casual_move(screen, rng))
    return times


async def readers(rig: Rig, seconds: float = _SECONDS) -> list[float]:
    """Bystanders who read each screen first, as the guard against double taps is on."""
    each = [bystanders(rig, seconds, reading=READING_SECONDS + _PAUSE, seed=seed) for seed in range(PLAYERS)]
    return [waited for times in await asyncio.gather(*each) for waited in times]


async def _flood(rig: Rig) -> list[Exchange]:
    user = rig.discord.new_user()
    while not has_decision(screen := await user.slash("deal", bet=BET)):
        pass
    sent, commands, start = [], cycle(("stats", None, "chart", None)), time.monotonic()
    for number in range(_SECONDS * _FLOOD_PER_SECOND):
        command = next(commands)
        sent.append(user.slash(command) if command else user.press(screen, "Hint"))
        await asyncio.sleep(start + number / _FLOOD_PER_SECOND - time.monotonic())
    return sent


def summary(seconds: list[float]) -> str:
    return f"median {1000 * median(seconds):.1f} ms, 99% {1000 * quantiles(seconds, n=100)[-1]:.1f} ms"


async def run(database_url: str | None) -> None:
    async with product(database_url, RATE_LIMIT=str(Settings.model_construct().rate_limit)) as rig:
        await rig.discord.new_user().slash("chart")
        quiet = await readers(rig)
        flooded, sent = await asyncio.gather(readers(rig), _flood(rig))
        refusals = [exchange.answered_after for exchange in sent if "The limit is" in (await exchange).text]
    show("others, with no flood", summary(quiet))
    show(f"others, while one sends {_FLOOD_PER_SECOND} a second", summary(flooded))
    show("  ratio of the medians", f"{median(flooded) / median(quiet):.2f}")
    show(f"{len(refusals):,} of {len(sent):,} refused", summary(refusals))
