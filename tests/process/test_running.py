"""Starting, serving and stopping the real process."""

import asyncio
import random
import re

import aiohttp
import pytest
from discord import Permissions

from bot.chat.card_emojis import NAMES
from db.connection import sqlite_url
from db.upkeep import backups
from tests.process.steps import assert_whole, deal_a_decision, value
from tools.loopback.payloads import INTERACTION_TOKEN_PREFIX, JOINED_SERVERS, TOKEN, Place
from tools.loopback.process import BotProcess
from tools.loopback.replies import Fault
from tools.loopback.server import until
from tools.players import BET, card_art_is_up, crowd_plays, finish_solo
from tools.postgres import free_port


async def test_the_invite_asks_for_four_permissions_and_no_token_is_logged(discord, start):
    async with start(LOG_LEVEL="DEBUG") as bot:
        discord.rest.faults["POST interactions"].append(Fault(400))
        await deal_a_decision(discord.new_user())
        assert await bot.terminate() == 0
    asked = Permissions(int(re.search(r"permissions=(\d+)", bot.log)[1]))
    assert asked == Permissions(view_channel=True, send_messages=True, attach_files=True, send_messages_in_threads=True)
    assert "Could not answer /deal" in bot.log
    assert TOKEN not in bot.log
    assert INTERACTION_TOKEN_PREFIX not in bot.log


async def test_a_rejected_token_is_traced_to_the_shell_or_the_file(discord, tmp_path):
    (tmp_path / ".env").write_text("\nDISCORD_TOKEN=from-the-file")
    bot = BotProcess(discord, tmp_path, DISCORD_TOKEN="from-the-shell")
    assert await bot.exit_code() == 1
    assert re.search("rejected DISCORD_TOKEN from the environment.* unset it", bot.log)
    bot = BotProcess(discord, tmp_path, DISCORD_TOKEN="")
    assert await bot.exit_code() == 1
    assert "rejected DISCORD_TOKEN from .env line 2" in bot.log
    assert "from-the-" not in bot.log
    assert "Traceback" not in bot.log


@pytest.mark.parametrize(("route", "status", "code"), [("PUT commands", 400, 50035), ("GET commands", 403, 20012)])
async def test_a_refused_start_gives_discords_reason(discord, start, route, status, code):
    discord.rest.faults[route].append(Fault(status, code, message="Not today"))
    bot = start()
    assert await bot.exit_code() == 1
    assert re.search("Discord refused.*Not today", bot.log, re.DOTALL)
    assert "network" not in bot.log


async def test_sigterm_answers_the_press_in_hand_and_a_restart_uploads_nothing(discord, start, file):
    user, calls = discord.new_user(), discord.rest.calls
    async with start() as bot:
        await card_art_is_up(discord)
        screen = await deal_a_decision(user)
        discord.rest.delay, answers = (lambda: 0.5), calls["POST interactions"]
        press = user.press(screen, "Stand")
        await until(lambda: calls["POST interactions"] > answers)
        assert await bot.terminate() == 0
        assert (await press).button("Deal again")
    assert not file.with_name(f"{file.name}-wal").exists()
    discord.rest.delay = None
    async with start():
        await until(lambda: calls["GET emojis"] == 2)
        await deal_a_decision(user)
    assert (calls["PUT commands"], calls["POST emojis"]) == (1, len(NAMES))


async def test_a_user_install_can_deal_and_is_told_why_it_has_no_table(discord, start):
    user = discord.new_user(Place(server=JOINED_SERVERS))
    async with start():
        await finish_solo(user, await deal_a_decision(user), random.Random(1))
        refusal = await user.slash("table")
    assert refusal.private
    assert "add me with this link" in refusal.text


async def test_a_backup_under_load_is_one_whole_moment(discord, start, database_url, tmp_path):
    async with start(DATABASE_URL=database_url):
        playing = asyncio.create_task(crowd_plays(discord, 10, 300))
        await until(lambda: discord.interactions > 100)
        await backups.save(database_url, tmp_path / "backup.db")
        assert not playing.done()
        playing.cancel()
    assert await value(sqlite_url(tmp_path / "backup.db"), "SELECT COUNT(*) FROM rounds") > 0
    await assert_whole(sqlite_url(tmp_path / "backup.db"))


async def test_health_and_metrics_are_off_by_default_and_local_when_on(discord, start):
    def listening(bot):
        return [tuple(each.laddr) for each in bot.process.net_connections() if each.status == "LISTEN"]

    async with start() as bot:
        assert listening(bot) == []
    port = free_port()
    async with start(METRICS_PORT=str(port)) as bot, aiohttp.ClientSession(f"http://127.0.0.1:{port}") as web:
        assert listening(bot) == [("127.0.0.1", port)]
        await discord.new_user().slash("deal", bet=BET)
        await discord.new_user().slash("deal", bet=0)
        assert await bot_says(web, "/healthz") == "ok\n"
        metrics = await bot_says(web, "/metrics")
    assert 'blackjack_interactions_total{name="/deal",outcome="ok"} 1.0' in metrics


async def bot_says(web, path):
    async with web.get(path, raise_for_status=True) as response:
        return await response.text()
