"""Resident memory over a long run of mixed play, and the bytes that a round takes."""

import asyncio
import random
from itertools import cycle

from blackjack.rules import TABLES
from db.connection import open_database, sqlite_url
from tools.bench.rig import PLAYERS, product, scratch, show
from tools.loopback.message import Message
from tools.loopback.payloads import Place
from tools.loopback.server import Loopback, User
from tools.players import BET, crowd_plays, finish_solo, has_decision, play_hands, play_table

_EARLY, _LATE = 10_000, 100_000
_ROUNDS = 20
_SEATS = 4


async def _study(user: User, table: str, rng: random.Random) -> None:
    for _ in range(5):
        screen = await user.slash("deal", bet=BET, table=table)
        if has_decision(screen):
            await user.press(screen, "Hint")
        screen = await finish_solo(user, screen, rng)
        if screen.button("Review"):
            await user.press(screen, "Review")
    await user.slash("chart", table=table)
    await user.slash("chart", table=table, show="indices")
    await user.press(await user.slash("stats"), "Share")
    await user.slash("train", table=table)
    course = await user.slash("train")
    for label in ("I'm not sure", "Carry on", "Start"):
        course = await user.press(course, label)
    for command in ("history", "leaderboard", "daily", "count", "rules", "help", "cards", "break"):
        await user.slash(command)


async def _wave(discord: Loopback, host: User, board: Message, table_name: str, rng: random.Random) -> None:
    """New players every time, so that anything kept for each player shows as growth."""
    table, entrant = await host.slash("table", seats=_SEATS), discord.new_user()
    await asyncio.gather(
        crowd_plays(discord, PLAYERS, _ROUNDS, deal_again=True),
        play_table(host, table, [discord.new_user(host.place) for _ in range(_SEATS)], 10, rng),
        _study(discord.new_user(), table_name, rng),
        play_hands(entrant, await entrant.press(board, "Play"), 5, rng),
    )


async def run(database_url: str | None) -> None:
    with scratch() as home:
        file = home / "bench.db"
        url = database_url or sqlite_url(file)
        async with product(url) as rig:
            discord, rng, tables = rig.discord, random.Random(1), cycle(TABLES)
            host, readings = discord.new_user(Place(channel=1)), []
            board = await host.slash("tournament", hands=5)
            while discord.interactions < _LATE:
                await _wave(discord, host, board, next(tables), rng)
                readings.append((discord.interactions, rig.resident_mib))
            await rig.graded()
            await rig.bot.terminate()
        early, late = min(readings, key=lambda reading: abs(reading[0] - _EARLY)), readings[-1]
        for count, resident in (early, late):
            show(f"resident after {count:,} interactions", f"{resident:.1f} MiB")
        highest, growth = max(resident for _, resident in readings), late[1] - early[1]
        show("highest reading", f"{highest:.1f} MiB", "under 150", highest < 150)
        show("growth", f"{growth:+.1f} MiB", "under 10", growth < 10)
        if database_url is None:
            async with open_database(url) as database:
                rounds = await database.read(lambda tx: tx.value("SELECT COUNT(*) FROM rounds"))
            show(f"whole file, for each of {rounds:,} rounds", f"{file.stat().st_size / rounds:.0f} bytes")
