"""A bot process on its own stand-in for Discord, and the gauges on it."""

import asyncio
import io
import subprocess
import tarfile
import tempfile
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import click

from db import grades
from db.connection import open_database, sqlite_url
from tools.loopback.process import EMPTY_BOT, PRODUCT, BotProcess
from tools.loopback.server import Loopback
from tools.players import card_art_is_up

PLAYERS = 50
MIB = 2**20
ROOT = Path(__file__).parents[2]

_COACH_THREADS = ("grading", "quick", "slow")


@dataclass
class Rig:
    discord: Loopback
    bot: BotProcess
    database_url: str | None  # None for the empty bot

    @property
    def cpu_seconds(self) -> float:
        times = self.bot.process.cpu_times()
        return times.user + times.system

    @property
    def coach_seconds(self) -> float:
        tasks = Path(f"/proc/{self.bot.process.pid}/task")
        return sum(
            thread.user_time + thread.system_time
            for thread in self.bot.process.threads()
            if (tasks / str(thread.id) / "comm").read_text().startswith(_COACH_THREADS)
        )

    @property
    def resident_mib(self) -> float:
        return self.bot.process.memory_info().rss / MIB

    async def graded(self) -> None:
        """Wait until the coach has caught up, so that all of its work is counted."""
        if self.database_url:
            async with open_database(self.database_url, create=False) as database:
                while await database.read(grades.ungraded, (0,), 1, 1):  # noqa: ASYNC110
                    await asyncio.sleep(0.1)


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="blackjack-bench-") as folder:
        yield Path(folder)


def unpack(release: str, folder: Path) -> None:
    """Copy a release's files out of git."""
    with tarfile.open(fileobj=io.BytesIO(subprocess.check_output(["git", "archive", release], cwd=ROOT))) as files:
        files.extractall(folder, filter="data")


@asynccontextmanager
async def product(database_url: str | None = None, **settings: str) -> AsyncIterator[Rig]:
    with scratch() as home:
        url = database_url or sqlite_url(home / "bench.db")
        settings = {"DATABASE_URL": url, "RATE_LIMIT": "0", **settings}
        async with Loopback() as discord, BotProcess(discord, home, PRODUCT, **settings) as bot:
            await card_art_is_up(discord)
            yield Rig(discord, bot, url)
            if " ERROR " in bot.log:
                raise click.ClickException(f"the bot logged an error:\n{bot.log}")


@asynccontextmanager
async def empty_bot() -> AsyncIterator[Rig]:
    with scratch() as home:
        async with Loopback() as discord, BotProcess(discord, home, EMPTY_BOT) as bot:
            yield Rig(discord, bot, None)


def spread(ratios: Sequence[float], form: str = ".2f") -> str:
    return f"{median(ratios):{form}} ({min(ratios):{form}} to {max(ratios):{form}})"


def show_waits(name: str, seconds: Sequence[float]) -> None:
    show(f"{name}, median and longest", f"{1000 * median(seconds):.1f} ms, {1000 * max(seconds):.0f} ms")


def show(name: str, figure: str, target: str = "", met: bool | None = None) -> None:
    verdict = {None: "", True: "met", False: "MISSED"}[met]
    click.echo(f"  {name:44}{figure:>34}   {target:14}{verdict}".rstrip())
