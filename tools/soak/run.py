"""One life of the bot after another: start, check, finish what was open, play, and be killed."""

import asyncio
import random
from collections import Counter
from copy import deepcopy
from pathlib import Path

from db.audit import audit
from db.connection import open_database
from db.database import Transaction
from tools.loopback.exchange import Exchange
from tools.loopback.message import Message
from tools.loopback.payloads import Place
from tools.loopback.process import BotProcess
from tools.loopback.server import Loopback, User
from tools.players import BET, finish_solo, finish_table, has_decision, play_solo, play_table
from tools.soak.witness import Witness

SOLO_PLAYERS = 12
TABLES = 3
SEATS = 4
LOAD_SECONDS = (0.1, 1.0)
AUDIT_EVERY = 10  # an audit replays every round so far
_MOST_ROUNDS = 200  # more than anyone can play in one life


class SoakFailure(Exception):
    pass


def _require_none(problems: list[str]) -> None:
    if problems:
        raise SoakFailure("\n".join(problems))


async def _open_seats(tx: Transaction) -> list[tuple[int, int, int | None]]:
    sql = "SELECT r.id, s.player_id, r.table_id FROM seats s JOIN rounds r ON r.id = s.round_id WHERE s.net IS NULL"
    return [(round_id, player_id, table_id) for round_id, player_id, table_id in await tx.rows(sql)]


class Soak:
    def __init__(self, discord: Loopback, home: Path, database_url: str, seed: int) -> None:
        self._discord = discord
        self._home = home
        self._url = database_url
        self._rng = random.Random(seed)
        self._hosts = [discord.new_user(Place(channel=1 + number)) for number in range(TABLES)]
        self._last_screens: dict[int, Message] = {}  # by player
        self._this_life = Witness()
        self.witness = Witness()  # of every life
        self.counts: Counter[str] = Counter()
        discord.rest.watchers.append(self._see)

    def _see(self, screen: Message, exchange: Exchange | None) -> None:
        self.witness.see(screen, exchange)
        self._this_life.see(screen, exchange)
        if exchange:
            self._last_screens[exchange.user_id] = screen

    def _start(self) -> BotProcess:
        return BotProcess(self._discord, self._home, DATABASE_URL=self._url, RATE_LIMIT="0")

    async def live_and_die(self) -> None:
        async with self._start() as bot:
            seen, self._this_life = self._this_life, Witness()
            await self._check(seen, with_audit=self.counts["kills"] % AUDIT_EVERY == 0)
            load = self._load(await self._finish_open_rounds())
            await asyncio.wait(load, timeout=self._rng.uniform(*LOAD_SECONDS), return_when=asyncio.FIRST_EXCEPTION)
            bot.kill()
            self.counts["kills"] += 1
            await asyncio.sleep(0.05)  # replies already on their way are still seen
            for task in load:
                task.cancel()
            endings = await asyncio.gather(*load, return_exceptions=True)
            _require_none([repr(ending) for ending in endings if isinstance(ending, Exception)])
            _require_none([line for line in bot.log.splitlines() if " ERROR " in line])

    async def conclude(self) -> None:
        """A last restart, which checks everything that was seen in any life."""
        async with self._start():
            await self._check(self.witness, with_audit=True)
            await self._finish_open_rounds()
            await self._check(self.witness, with_audit=True)

    async def _check(self, witness: Witness, *, with_audit: bool) -> None:
        # Opened only while the bot runs, so that recovering from the crash is left to the bot.
        async with open_database(self._url, create=False) as database:
            _require_none(await database.read(deepcopy(witness).losses))  # tables are still being redrawn
            if with_audit:
                _require_none((await audit(database)).problems)
                self.counts["clean audits"] += 1

    async def _finish_open_rounds(self) -> list[Message]:
        """As their players would, through Discord. Returns each table, ready for bets."""
        async with open_database(self._url, create=False) as database:
            seats = await database.read(_open_seats)
            await asyncio.gather(*[self._finish_solo(player_id) for _, player_id, table_id in seats if not table_id])
            tables = [
                await finish_table(host, await host.slash("table", seats=SEATS), self._rng) for host in self._hosts
            ]
            _require_none([f"round {seat[0]} could not be finished" for seat in await database.read(_open_seats)])
        self.counts["open solo rounds finished"] += sum(not table_id for _, _, table_id in seats)
        self.counts["open table rounds finished"] += len({round_id for round_id, _, table_id in seats if table_id})
        self._last_screens.clear()
        return tables

    async def _finish_solo(self, player_id: int) -> None:
        """With the buttons from before the crash, or by /deal if the round was never shown."""
        user, screen = User(self._discord, player_id, Place()), self._last_screens.get(player_id)
        if screen is None or not has_decision(screen):
            screen = await user.slash("deal", bet=BET)
            self.counts["rounds dealt but not shown before the kill"] += 1
        await finish_solo(user, screen, self._rng)

    def _load(self, tables: list[Message]) -> list[asyncio.Task[None]]:
        """New players each time, so that none goes broke."""
        new_user = self._discord.new_user
        games = [play_solo(new_user(), _MOST_ROUNDS, self._rng, deal_again=True) for _ in range(SOLO_PLAYERS)]
        for host, table in zip(self._hosts, tables, strict=True):
            games.append(play_table(host, table, [new_user(host.place) for _ in range(SEATS)], _MOST_ROUNDS, self._rng))
        return [asyncio.create_task(game) for game in games]
