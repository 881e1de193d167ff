"""A restart with 3,000 tables, 300 of them in play, under Discord's limit."""

import asyncio
import random
import time

from db.connection import sqlite_url
from tools.bench.rig import scratch, show, show_waits
from tools.loopback.exchange import Exchange
from tools.loopback.message import Message
from tools.loopback.payloads import Place
from tools.loopback.process import BotProcess
from tools.loopback.server import Loopback, until
from tools.players import BET, card_art_is_up, finish_solo, table_in_play

_TABLES, _IN_PLAY = 3_000, 300
_AT_ONCE = 50
_SOLO_PLAYERS = 10
_THINKING_SECONDS = 0.1
_WATCHED_SECONDS = 20


async def _open_tables(discord: Loopback) -> set[str]:
    """Returns the messages of those in play."""
    hosts = [discord.new_user(Place(channel=number)) for number in range(_TABLES)]
    for start in range(_IN_PLAY, _TABLES, _AT_ONCE):
        await asyncio.gather(*[host.slash("table") for host in hosts[start : start + _AT_ONCE]])
    playing: list[Message] = []
    for start in range(0, _IN_PLAY, _AT_ONCE):
        playing += await asyncio.gather(*map(table_in_play, hosts[start : start + _AT_ONCE]))
    await asyncio.sleep(1)
    return {table.id for table in playing}


async def _play_solo(discord: Loopback, ends: float, waits: list[float]) -> None:
    while time.perf_counter() < ends:
        user = discord.new_user()
        await finish_solo(user, await (deal := user.slash("deal", bet=BET)), random.Random(user.id))
        waits.append(deal.answered_after)
        await asyncio.sleep(_THINKING_SECONDS)


async def run(database_url: str | None) -> None:
    painted: dict[str, float] = {}
    waits: list[float] = []

    def watch(message: Message, exchange: Exchange | None) -> None:
        if exchange is None:
            painted.setdefault(message.id, time.perf_counter())

    with scratch() as home:
        url = database_url or sqlite_url(home / "bench.db")
        async with Loopback() as discord:
            async with BotProcess(discord, home, DATABASE_URL=url, RATE_LIMIT="0"):
                await card_art_is_up(discord)
                playing = await _open_tables(discord)
            discord.rest.watchers.append(watch)
            discord.rest.busiest_second, launched = 0, time.perf_counter()
            async with BotProcess(discord, home, DATABASE_URL=url, RATE_LIMIT="0"):
                connected = time.perf_counter()
                ends = connected + _WATCHED_SECONDS
                await asyncio.gather(*[_play_solo(discord, ends, waits) for _ in range(_SOLO_PLAYERS)])
                await until(lambda: playing <= painted.keys())
    last, rest = max(painted[message_id] for message_id in playing), discord.rest
    show("429s", f"{rest.too_many:,}", "0", rest.too_many == 0)
    show("requests arriving in the busiest second", f"{rest.busiest_second}")
    show("all in play shown, from connecting", f"{last - connected:.1f} s", "within 10 s", last - connected <= 10)
    show("  from launching the process", f"{last - launched:.1f} s")
    show("idle tables repainted", f"{len(painted.keys() - playing):,}", "0", painted.keys() == playing)
    show_waits(f"{len(waits):,} solo deals", waits)
