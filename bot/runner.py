"""The life of the process: start, serve, and stop cleanly on a signal."""

import asyncio
import gc
import logging
import signal
from contextlib import AsyncExitStack

import aiohttp
import discord
from threadpoolctl import threadpool_limits

from bot import metrics
from bot.client import BlackjackBot, clock
from bot.delivery import describe
from bot.settings import Settings, SettingsError
from db.connection import open_database

log = logging.getLogger(__name__)

_ALLOCATIONS_BETWEEN_COLLECTIONS = 10_000  # at the default of 700, an interaction in flight outlives several
_WHERE_TOKENS_ARE = "https://discord.com/developers/applications (your application, Bot, Reset Token)"


def prepare_process(log_level: str) -> None:
    # Libraries never log below INFO: at DEBUG they print SQL arguments and payloads, which hold seeds and tokens.
    level = logging.getLevelNamesMapping()[log_level]
    logging.basicConfig(level=max(level, logging.INFO), format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    for package in ("bot", "cogs", "db"):
        logging.getLogger(package).setLevel(level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    threadpool_limits(1)  # the solver's matrices are small, and idle BLAS threads spin


def stop_signal() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


async def run(settings: Settings) -> None:
    token = settings.discord_token.get_secret_value().strip().removeprefix("Bot ")
    if not token:
        raise SettingsError(
            f"DISCORD_TOKEN is not set. Copy .env.example to .env and paste in the token from {_WHERE_TOKENS_ARE}. "
            "To play with no token, run blackjack-bot demo."
        )
    prepare_process(settings.log_level)
    stop = stop_signal()
    async with AsyncExitStack() as stack:
        database = await stack.enter_async_context(open_database(settings.database_url, clock=clock))
        bot = await stack.enter_async_context(BlackjackBot(settings, database))
        if settings.metrics_port:
            try:
                await stack.enter_async_context(
                    metrics.serve(settings.metrics_host, settings.metrics_port, bot.ailment)
                )
            except OSError as error:
                raise SettingsError(
                    f"Cannot serve metrics: {error.strerror}. Change METRICS_PORT or METRICS_HOST."
                ) from None
        serving, stopping = asyncio.create_task(_serve(bot, token)), asyncio.create_task(stop.wait())
        await asyncio.wait((serving, stopping), return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if serving.done():
            serving.result()
            return
        log.info("Stopping")
        await bot.close()
        serving.cancel()
        await asyncio.gather(serving, return_exceptions=True)


async def _serve(bot: BlackjackBot, token: str) -> None:
    rejected = SettingsError(f"Discord rejected DISCORD_TOKEN. Paste a new token into .env from {_WHERE_TOKENS_ARE}.")
    if not (token.isascii() and token.isprintable()):
        raise rejected
    try:
        await bot.login(token)
        print(f"Add the bot to a server: {bot.invite_link}", flush=True)
        gc.freeze()  # what is loaded by now lives for ever, so no collection need walk it
        await bot.connect()
    except discord.LoginFailure:
        raise rejected from None
    except discord.ConnectionClosed as error:
        raise SettingsError(
            f"Discord closed the connection with code {error.code}. Check DISCORD_TOKEN, SHARD_COUNT and SHARD_IDS."
        ) from None
    except (aiohttp.ClientError, discord.HTTPException, TimeoutError) as error:
        raise SettingsError(
            f"Could not start on Discord ({describe(error)}). Check the network and try again."
        ) from None
