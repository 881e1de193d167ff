"""The real bot against a simulated Discord, served as a local web page."""

import asyncio
import tempfile
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Any

import discord
import simcord

from bot.card_emojis import NAMES, art
from bot.client import BlackjackBot, clock
from bot.runner import prepare_process, stop_signal
from bot.settings import Settings
from db.connection import open_database, sqlite_url

VIEWERS = ("you", "second", "third")


async def run_demo(port: int | None, open_browser: bool, database_url: str | None) -> None:
    prepare_process("WARNING")
    stop = stop_signal()
    with tempfile.TemporaryDirectory() as folder:
        async with open_database(database_url or sqlite_url(Path(folder, "demo.db")), clock=clock) as database:
            bot = BlackjackBot(Settings.model_construct(shard_count=1), database)
            async with simcord.run(bot, settle_timeout=30) as env:
                env.backend.bot_user.name = "Blackjack"
                guild = env.create_guild("Demo server")
                channel = guild.create_text_channel("casino")
                managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
                viewers = [guild.add_member(env.create_user(name), roles=[managers]) for name in VIEWERS]
                # The simulator keeps the emojis but drops their images.
                images = {
                    f"https://cdn.simcord.invalid/emojis/{discord.PartialEmoji.from_str(markup).id}.png": (
                        f"{NAMES[card]}.png",
                        art(card),
                    )
                    for card, markup in bot.faces.items()
                }
                async with env.preview(channel, viewers=viewers, layout="channel", port=port, assets=images) as preview:
                    print(f"Play at {preview.url}", flush=True)
                    print('Type /deal or /table. "Viewing as" changes player. Ctrl+C stops.', flush=True)
                    if open_browser:
                        await asyncio.to_thread(webbrowser.open, preview.url)
                    await keep_time(env, preview, stop)
            bot.workers.close()


async def keep_time(env: simcord.Env, preview: "simcord.Preview", stop: asyncio.Event) -> None:
    """The simulator's clock stands still, and its page misses edits that a timer makes."""
    # The simulator does one thing at a time, and a click that it turns away freezes the page, so clicks queue.
    turn, serve = asyncio.Lock(), preview._action

    async def serve_in_turn(*args: Any) -> dict[str, Any]:
        async with turn:
            return await serve(*args)

    preview._action = serve_in_turn  # type: ignore[assignment, method-assign]
    closed = asyncio.create_task(preview.wait_closed())
    while not (stop.is_set() or closed.done()):
        await asyncio.sleep(1)
        async with turn:
            with suppress(simcord.SetupError):  # the page has just ended the session
                sent = len(env.http_requests)
                await env.advance_time(1)
                preview._advance_presentation_time()  # or a countdown is drawn from the last refresh
                if len(env.http_requests) > sent:  # a refresh voids a click in flight, so only when there is news
                    await preview.refresh()
    closed.cancel()
