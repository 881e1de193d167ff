"""Runs the bot's process: starts it, serves, and stops cleanly on a signal."""

import asyncio
import ctypes
import gc
import logging
import platform
import signal
import sys
from collections.abc import AsyncIterator, Collection
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import discord

from bot import metrics
from bot.background import repeat
from bot.chat.discord_clock import clock
from bot.client import BlackjackBot, invite_link
from bot.host import restoring
from bot.host.login import explain_discord_errors, require_token
from bot.play import deletion
from bot.settings import Settings, SettingsError
from db.connection import sqlite_path
from db.database import Database, Unavailable
from db.upkeep import backups, compaction, safety_copies
from db.upkeep.restore import restore
from db.upkeep.run_lock import EVERY_SHARD, Shard
from db.upkeep.startup import open_to_serve

if sys.platform == "win32":
    new_loop = None
else:
    import uvloop

    new_loop = uvloop.new_event_loop  # which takes less CPU

log = logging.getLogger(__name__)

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from malloc.h
_UPKEEP_SECONDS = 600
_LARGE_BLOCK = 4 * 2**20
_ALLOCATIONS_BETWEEN_COLLECTIONS = 10_000  # at the default of 700, an interaction in flight outlives several


def _keep_the_heap_small() -> None:
    """Tell glibc to give freed memory back. Untuned, it keeps the 20 MiB that a thread used to draw one chart."""
    if platform.libc_ver()[0] == "glibc":
        for option, value in {
            _M_TRIM_THRESHOLD: _LARGE_BLOCK,
            _M_MMAP_THRESHOLD: _LARGE_BLOCK,
            _M_ARENA_MAX: 1,
        }.items():
            ctypes.CDLL(None).mallopt(option, value)


def prepare_process(log_level: str) -> None:
    # Libraries never log below INFO: at DEBUG they print SQL arguments and payloads, which hold seeds and tokens.
    level = logging.getLevelNamesMapping()[log_level]
    logging.basicConfig(level=max(level, logging.INFO), format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    for package in ("bot", "cogs", "db"):
        logging.getLogger(package).setLevel(level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    _keep_the_heap_small()


def stop_signal() -> asyncio.Event:
    """Return an event that Ctrl+C or SIGTERM sets."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


@asynccontextmanager
async def serving_database(url: str, shards: Collection[Shard] = EVERY_SHARD) -> AsyncIterator[Database]:
    """Open and lock the database for a running bot, and keep deleted players out of its file and safety copies."""

    async def upkeep() -> None:
        safety_copies.remove_expired(url)
        await compaction.compact_if_due(database)

    if await backups.is_backup(url) and (file := sqlite_path(url)):
        log.warning("%s is a backup, so it is restored before play. Later deletions are not known to it", file)
        await restore(file, url, restoring.prepare)
    async with open_to_serve(url, shards, clock=clock) as database:
        chore = asyncio.create_task(repeat("Upkeep", _UPKEEP_SECONDS, upkeep))
        try:
            yield database
        finally:
            chore.cancel()
        with suppress(Unavailable):  # the next start finishes it
            await deletion.tidy_up(database)
            await compaction.compact_if_due(database, now=True)


async def run(settings: Settings) -> None:
    token = require_token(settings)
    prepare_process(settings.log_level)
    async with AsyncExitStack() as stack:
        shards = [Shard(number, settings.shard_count or 1) for number in settings.shard_ids or ()] or EVERY_SHARD
        database = await stack.enter_async_context(serving_database(settings.database_url, shards))
        stop = stop_signal()  # until now a signal simply breaks the start off
        bot = await stack.enter_async_context(BlackjackBot(settings, database))
        if settings.metrics_port:
            try:
                await stack.enter_async_context(
                    metrics.serve(settings.metrics_host, settings.metrics_port, bot.health_problem)
                )
            except OSError as error:
                raise SettingsError(
                    f"Cannot serve metrics: {error.strerror}. Change METRICS_PORT or METRICS_HOST."
                ) from None
        serving, stopping = asyncio.create_task(_serve(bot, token)), asyncio.create_task(stop.wait())
        try:
            await asyncio.wait((serving, stopping), return_when=asyncio.FIRST_COMPLETED)
            if serving.done():
                with explain_discord_errors(settings):
                    serving.result()
        finally:  # also when another process has taken the database
            stopping.cancel()
            if not serving.done():
                log.info("Stopping")
                await bot.close()
                serving.cancel()
                await asyncio.gather(serving, return_exceptions=True)


async def _serve(bot: BlackjackBot, token: str) -> None:
    await bot.login(token)
    print(f"Add the bot to a server: {invite_link(bot)}", flush=True)
    gc.freeze()  # what is loaded by now lives for ever, so no collection need walk it
    await bot.connect()
