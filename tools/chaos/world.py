"""Time, chance and threads, all made to follow from one seed, and the record of a run."""

import asyncio
import datetime
import hashlib
import itertools
import re
import selectors
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from enum import StrEnum
from functools import cache
from math import inf
from random import Random
from types import SimpleNamespace
from typing import Any, NamedTuple
from unittest.mock import patch

from blackjack.counting.indices import _work_out
from blackjack.training.course import build_course
from cogs.counting.worth import simulate

_work_out_once, _build_course_once = cache(_work_out), cache(build_course)
_simulate_a_little = cache(lambda rules, depth, _: simulate(rules, depth, 5_000))
MIDNIGHT = 1_801_440_000  # it ends a week and a month. A run starts shortly before it


class Invariant(StrEnum):
    AUDIT = "the audit is clean"
    KEPT = "nothing shown was lost"
    ANSWERED = "every interaction that could be answered was"
    ONCE = "nothing was answered or staked twice"
    MEANT = "a double tap acted once"
    IN_TIME = "a late interaction took no bet"
    FULL_TURN = "nobody was stood without a full turn"
    MATCHES = "messages come to match the database"
    RELEASED = "no stake is held for ever"
    SECRET = "no secret was sent early"
    RANKED = "the rankings hold only what was fairly won"
    BOUND = "a server's rules held"
    TITLES = "titles and places went only to those who earned them"
    IN_SIGHT = "a tournament stayed in its channel"
    DUEL = "a duel was fair, and moved no wallet"
    PINGED = "only those who should be were pinged, and once"
    PUNCTUAL = "a night started on time"
    CLOSES = "a season closed once, and each period's board is what its rounds gave"
    ANNOUNCED = "each period's winners were announced once"
    CROWNED = "the champion's role went only to the champion"
    COACHED = "no advice went unmarked"
    RESTED = "nobody bet during their break"
    RATE = "the rate limit held"
    FORGOTTEN = "a deleted player's ID is nowhere"
    NO_ERROR = "the bot logged no error"
    ENDS = "the run comes to its end"


class Breach(NamedTuple):
    invariant: Invariant
    detail: str
    at: float


class World:
    def __init__(self, seed: int, length: int, tell: Callable[[str], object] | None = None) -> None:
        self.seed = seed
        self.length = length  # the fewest interactions
        self.now = 0.0  # the steady clock
        self.skew = 0.0  # how far the host's wall clock is ahead of Discord's
        self._epoch = MIDNIGHT - self.chance("epoch").uniform(0, 3_000)
        self.latest_host_time = 0.0  # the furthest on that the host's clock has been read
        self.calm_since = inf  # when the faults last ceased and the bot was back
        self.secrets: set[str] = set()  # every one that the bot has drawn, in hex
        self.struck: Counter[str] = Counter()  # faults
        self.asked: Counter[str] = Counter()  # interactions, by command or action
        self.tried: Counter[str] = Counter()  # tricks
        self.counts: Counter[str] = Counter()  # all else
        self.breach: Breach | None = None  # the first
        self.breached = asyncio.Event()
        self.digest = hashlib.sha256()
        self.tell = tell

    def chance(self, purpose: object) -> Random:
        """A stream of its own for each purpose, so that a change to one part disturbs the others less."""
        return Random(f"{self.seed} {purpose}")

    def true_time(self) -> float:
        return self._epoch + self.now

    def host_time(self) -> float:
        now = self._epoch + self.now + self.skew
        self.latest_host_time = max(self.latest_host_time, now)
        return now

    def skip(self, seconds: float) -> None:
        """Move every wall clock on at once. The bot takes it for downtime."""
        self._epoch += seconds

    def secrets_in(self, text: str) -> set[str]:
        return self.secrets.intersection(re.findall("[0-9a-f]{64}", text))

    def note(self, event: str, content: str = "") -> None:
        self.digest.update(f"{self.now}{event}{content}".encode())
        if self.tell:
            self.tell(f"{self.now:9.3f} {event} {content}")

    def strike(self, fault: str, about: object = "") -> None:
        self.struck[fault] += 1
        self.note(f"FAULT {fault} {about}")

    def fail(self, invariant: Invariant, detail: str) -> None:
        if self.breach is None:
            self.breach = Breach(invariant, detail, self.now)
            self.breached.set()
            if self.tell:
                self.tell(f"{self.now:9.3f} BREACH {detail}")

    def report(self, *options: str) -> str:
        assert self.breach is not None
        replay = " ".join([f"--seed {self.seed} --length {self.length} --trace", *options])
        broke = f'Seed {self.seed} broke "{self.breach.invariant}" at {self.breach.at:.1f} s: {self.breach.detail}'
        return f'{broke}\nReplay it: make chaos ARGS="{replay}"'

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Puts this world's clocks and chance in place of the machine's."""
        shuffles, host_time = self.chance("secrets"), self.host_time

        def token_bytes(size: int) -> bytes:
            self.secrets.add((secret := shuffles.randbytes(size)).hex())
            return secret

        class HostDatetime(datetime.datetime):
            @classmethod
            def now(cls, tz: datetime.tzinfo | None = None) -> Any:
                return datetime.datetime.fromtimestamp(host_time(), tz)

        host_datetime = SimpleNamespace(**vars(datetime) | {"datetime": HostDatetime})
        backoff = SimpleNamespace(seed=lambda: None, uniform=self.chance("backoff").uniform)
        stand_ins = {
            "time.monotonic": lambda: self.now,
            "time.perf_counter": lambda: self.now,
            "time.time": host_time,
            "discord.utils.datetime": host_datetime,
            "discord.ext.tasks.datetime": host_datetime,
            "discord.backoff.random": SimpleNamespace(Random=lambda: backoff),
            "secrets.token_bytes": token_bytes,
            "secrets.randbits": shuffles.getrandbits,
            "cogs.training.service.drills.chance": self.chance("training"),
            "cogs.counting.service._random": self.chance("counting"),
            # The bot takes another path once these are solved, so each run starts with none. Only the sums are kept.
            "blackjack.counting.indices._strategies": {},
            "cogs.counting.worth._tallies": {},
            "cogs.counting.worth.simulate": _simulate_a_little,
            "bot.play.grader.solved_edges": {},
            "cogs.training.service.learner._courses": {},
            "cogs.training.service.learner.build_course": _build_course_once,
            "blackjack.counting.indices._work_out": _work_out_once,
            "tools.loopback.payloads.time": SimpleNamespace(time=self.true_time),
            "tools.loopback.payloads._serial": itertools.count(),
        }
        with ExitStack() as stack:
            for target, stand_in in stand_ins.items():
                stack.enter_context(patch(target, stand_in))
            yield


class _Skipper(selectors.SelectSelector):
    def __init__(self, world: World, on_turn: Callable[[float | None], None]) -> None:
        super().__init__()
        self._world, self._on_turn = world, on_turn
        self._chance = world.chance("lag")
        self._lag = self._chance.choice((0.001, 0.01, 0.04))  # a busy loop wakes late, so timers fall due together

    def select(self, timeout: float | None = None) -> list[Any]:
        self._on_turn(timeout)
        if timeout:
            self._world.now += timeout + self._chance.random() * self._lag
        return []


class Loop(asyncio.SelectorEventLoop):
    """Skips to the next timer where another loop would wait. A thread's job is done here too, after a while."""

    def __init__(self, world: World, on_turn: Callable[[float | None], None]) -> None:
        super().__init__(_Skipper(world, on_turn))
        self._world = world
        self._chance = world.chance("threads")

    def run_in_executor(self, executor: Any, func: Callable[..., Any], *args: Any) -> "asyncio.Future[Any]":  # type: ignore[override]
        done = self.create_future()
        seconds = 2.5 if self._chance.random() < 0.01 else 0.01
        self.call_later(self._chance.uniform(0, seconds), settle, done, lambda: func(*args))
        return done

    def call_exception_handler(self, context: dict[str, Any]) -> None:
        if not self.is_closed():  # or what a broken run left behind is blamed on the seed that collects it
            super().call_exception_handler(context)


def settle(future: "asyncio.Future[Any]", job: Callable[[], object]) -> None:
    if not future.cancelled():
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)
