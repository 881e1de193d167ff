"""200 full seven-seat tables played as fast as the bot answers, and whether grading keeps up."""

import asyncio
import random
import time

from db.connection import open_database
from db.database import Database, Transaction
from tools.bench.rig import PLAYERS, Rig, product, show
from tools.loopback.payloads import Place
from tools.players import BET, casual_move, has_decision, waited_for

_TABLES, _SEATS = 200, 7
_SECONDS = 90


async def _play(rig: Rig, number: int, turn: asyncio.Semaphore, ends: float) -> None:
    users = [rig.discord.new_user(Place(channel=number)) for _ in range(_SEATS)]
    rng = random.Random(number)
    async with turn:
        table = await users[0].slash("table")
    while time.perf_counter() < ends:
        async with turn:
            table = rig.discord.current(table)
            if has_decision(table):
                await waited_for(table, users[0])[0].press(table, casual_move(table, rng))
                continue
            user = next(user for user in users if f"<@{user.id}> bets" not in table.text)
            chosen = f"<@{user.id}> is choosing" in table.text
            await user.press(table, "Same bet" if table.button("Same bet") else "Place Bet" if chosen else str(BET))


async def _ungraded(tx: Transaction) -> int:
    return int(await tx.value("SELECT COUNT(*) FROM seats WHERE net IS NOT NULL AND expected IS NULL"))


async def _watch(database: Database, ends: float) -> list[int]:
    backlog = []
    while time.perf_counter() < ends:
        backlog.append(await database.read(_ungraded))
        await asyncio.sleep(0.25)
    return backlog


async def run(database_url: str | None) -> None:
    async with product(database_url) as rig, open_database(rig.database_url or "", create=False) as database:
        turn, ends = asyncio.Semaphore(PLAYERS), time.perf_counter() + _SECONDS
        cpu, coach = rig.cpu_seconds, rig.coach_seconds
        players = asyncio.gather(*[_play(rig, number, turn, ends) for number in range(_TABLES)])
        backlog, _ = await asyncio.gather(_watch(database, ends), players)
        stopped = time.perf_counter()
        await rig.graded()
        caught_up = time.perf_counter() - stopped
        cpu, coach, count = rig.cpu_seconds - cpu, rig.coach_seconds - coach, rig.discord.interactions
        sql = "SELECT COUNT(*), COUNT(DISTINCT round_id) FROM seats WHERE net IS NOT NULL"
        [(seats, rounds)] = await database.read(lambda tx: tx.rows(sql))
        resident = rig.resident_mib
    show(f"{rounds:,} rounds in {_SECONDS} s", f"{seats / rounds:.1f} seats each")
    show("an interaction", f"{1000 * cpu / count:.2f} ms CPU, {count / _SECONDS:,.0f} a second")
    show("  of which the coach's threads", f"{coach / cpu:.0%}")
    third = len(backlog) // 3
    most = [max(backlog[start : start + third]) for start in (0, third, 2 * third)]
    show("most seats ungraded, in each third of the run", ", ".join(map(str, most)))
    show("  as seconds of play", f"{max(most) * _SECONDS / seats:.1f} s")
    show("all graded, after the last press", f"{caught_up:.1f} s")
    show("resident memory", f"{resident:.1f} MiB", "under 150", resident < 150)
