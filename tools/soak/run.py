"""One life of the bot after another: start, check, finish what was open, play, and be killed."""

import asyncio
import random
from collections import Counter
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

from bot.host.audit import audit
from db.connection import open_database
from db.database import Database, Transaction
from db.tournaments import Stage
from tools.loopback.exchange import Exchange
from tools.loopback.message import Message
from tools.loopback.payloads import Place
from tools.loopback.process import BotProcess
from tools.loopback.server import Loopback, User
from tools.players import (
    BET,
    finish_solo,
    finish_table,
    has_decision,
    leave_a_hand_open,
    play_solo,
    play_table,
    play_tournament,
)
from tools.soak.witness import Witness

SOLO_PLAYERS = 12
TABLES = 3
SEATS = 4
ENTRANTS = 6  # at any moment
HANDS = 5
LOAD_SECONDS = (0.1, 1.0)
ENDING_SECONDS = (0.0, 0.15)  # from the answer to End until the kill, in the lives that end their tournament
AUDIT_EVERY = 10  # an audit replays every round so far
_RESULT_POLLS = 200  # a tenth of a second apart
_MOST_ROUNDS = 200  # more than anyone can play in one life


class SoakFailure(Exception):
    pass


def _require_none(problems: list[str]) -> None:
    if problems:
        raise SoakFailure("\n".join(problems))


class _OpenSeat(NamedTuple):
    round_id: int
    player_id: int
    table_id: int | None
    tournament_id: int | None


async def _open_seats(tx: Transaction) -> list[_OpenSeat]:
    sql = (
        "SELECT r.id, s.player_id, r.table_id, s.tournament_id "
        "FROM seats s JOIN rounds r ON r.id = s.round_id WHERE s.net IS NULL"
    )
    return [_OpenSeat(*row) for row in await tx.rows(sql)]


async def _stages(tx: Transaction) -> dict[int, Stage]:
    return {each: Stage(stage) for each, stage in await tx.rows("SELECT id, stage FROM tournaments")}


class Soak:
    def __init__(self, discord: Loopback, home: Path, database_url: str, seed: int) -> None:
        self._discord = discord
        self._home = home
        self._url = database_url
        self._rng = random.Random(seed)
        self._hosts = [discord.new_user(Place(channel=1 + number)) for number in range(TABLES)]
        self._seated: list[list[User]] = [[] for _ in self._hosts]
        self._organiser = discord.new_user(Place(channel=1 + TABLES))
        self._board: Message | None = None  # of the latest tournament
        self._results_by_last_kill: set[int] = set()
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
            tables, board = await self._finish_open_rounds()
            end_question = await self._organiser.press(await self._organiser.press(board, "Manage"), "End now")
            idler = self._discord.new_user()  # so that every kill meets an open hand, however slow the machine
            await leave_a_hand_open(idler, await idler.press(board, "Play"))
            load = self._load(tables, board)
            await asyncio.wait(load, timeout=self._rng.uniform(*LOAD_SECONDS), return_when=asyncio.FIRST_EXCEPTION)
            if self.counts["kills"] % 2:
                await self._organiser.press(end_question, "Yes")
                await asyncio.sleep(self._rng.uniform(*ENDING_SECONDS))
            bot.kill()
            self.counts["kills"] += 1
            await asyncio.sleep(0.05)  # replies already on their way are still seen
            self._results_by_last_kill = set(self.witness.results)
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

    async def _finish_open_rounds(self) -> tuple[list[Message], Message]:
        """As their players would, through Discord. Returns each table, ready for bets, and a running tournament."""
        async with open_database(self._url, create=False) as database:
            board = await self._running_tournament(database)
            seats = await database.read(_open_seats)
            solo = [seat.player_id for seat in seats if not (seat.table_id or seat.tournament_id)]
            entrants = [User(self._discord, seat.player_id, Place()) for seat in seats if seat.tournament_id]
            await asyncio.gather(*map(self._finish_solo, solo))
            await asyncio.gather(*[play_tournament(user, board, HANDS, self._rng) for user in entrants])
            tables = [
                await finish_table(host, await host.slash("table", seats=SEATS), self._rng) for host in self._hosts
            ]
            for table, users in zip(tables, self._seated, strict=True):  # or their seats would be held for them
                await asyncio.gather(*[user.press(table, "Leave") for user in users if table.button("Leave")])
            _require_none([f"round {seat.round_id} could not be finished" for seat in await database.read(_open_seats)])
        self.counts["open solo rounds finished"] += len(solo)
        self.counts["open table rounds finished"] += len({seat.round_id for seat in seats if seat.table_id})
        self.counts["open tournament hands finished"] += len(entrants)
        self._last_screens.clear()
        return tables, board

    async def _running_tournament(self, database: Database) -> Message:
        """The last one, or a new one once the bot has seen the last one's end through."""
        for _ in range(_RESULT_POLLS):
            stages = await database.read(_stages)
            if set(stages.values()) <= {Stage.RUNNING, Stage.OVER}:
                break
            await asyncio.sleep(0.1)
        closed = {each: stage for each, stage in stages.items() if stage is not Stage.RUNNING}
        _require_none([f"tournament {each} is still {stage}" for each, stage in closed.items() if stage != Stage.OVER])
        _require_none([f"tournament {each} has no result" for each in closed.keys() - self.witness.results.keys()])
        self.counts["results posted only after a kill"] += len(closed.keys() - self._results_by_last_kill)
        if self._board is None or len(closed) == len(stages):
            self._board = await self._organiser.slash("tournament", hands=HANDS, lasts="a day")
        return self._board

    async def _finish_solo(self, player_id: int) -> None:
        """With the buttons from before the crash, or by /deal if the round was never shown."""
        user, screen = User(self._discord, player_id, Place()), self._last_screens.get(player_id)
        if screen is None or not has_decision(screen):
            screen = await user.slash("deal", bet=BET)
            self.counts["rounds dealt but not shown before the kill"] += 1
        await finish_solo(user, screen, self._rng)

    async def _enter_one_after_another(self, board: Message) -> None:
        while await play_tournament(self._discord.new_user(), board, HANDS, self._rng):
            pass

    def _load(self, tables: list[Message], board: Message) -> list[asyncio.Task[None]]:
        """New players each time, so that none goes broke."""
        new_user = self._discord.new_user
        games = [play_solo(new_user(), _MOST_ROUNDS, self._rng, deal_again=True) for _ in range(SOLO_PLAYERS)]
        self._seated = [[new_user(host.place) for _ in range(SEATS)] for host in self._hosts]
        for host, table, users in zip(self._hosts, tables, self._seated, strict=True):
            games.append(play_table(host, table, users, _MOST_ROUNDS, self._rng))
        games += [self._enter_one_after_another(board) for _ in range(ENTRANTS)]
        return [asyncio.create_task(game) for game in games]
