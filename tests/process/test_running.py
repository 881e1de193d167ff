"""Starting, serving and stopping the real process."""

import asyncio
import random
import re

import aiohttp
from discord import Permissions

from bot.card_emojis import NAMES
from db import backups
from db.connection import sqlite_url
from tests.process.steps import assert_whole, deal_a_decision, moves_of_last_round, value
from tools.loopback.payloads import INTERACTION_TOKEN_PREFIX, JOINED_SERVERS, TOKEN, Place
from tools.loopback.rest import Fault
from tools.loopback.server import until
from tools.players import BET, card_art_is_up, crowd_plays, finish_solo, place_bet
from tools.postgres import free_port


async def test_the_invite_asks_for_two_permissions_and_no_token_is_logged(discord, start):
    async with start(LOG_LEVEL="DEBUG") as bot:
        discord.rest.faults["POST interactions"].append(Fault(400))
        await deal_a_decision(discord.new_user())
        assert await bot.terminate() == 0
    asked = Permissions(int(re.search(r"permissions=(\d+)", bot.log)[1]))
    assert asked == Permissions(view_channel=True, send_messages=True)
    assert "Could not answer /deal" in bot.log
    assert TOKEN not in bot.log
    assert INTERACTION_TOKEN_PREFIX not in bot.log


async def test_a_rejected_token_says_how_to_fix_it(start):
    bot = start(DISCORD_TOKEN="not-the-token")
    assert await bot.exit_code() == 1
    assert "Discord rejected DISCORD_TOKEN" in bot.log
    assert "not-the-token" not in bot.log
    assert "Traceback" not in bot.log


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
    assert "Add to Server" in refusal.text


async def test_a_hundred_presses_at_once_are_all_answered_and_double_once(discord, start, url):
    user = discord.new_user()
    async with start():
        screen = await deal_a_decision(user)
        answers = await asyncio.gather(*[user.press(screen, "Double") for _ in range(100)])
    assert sum("nothing changed" not in answer.text for answer in answers) == 1
    assert await moves_of_last_round(url) == "double"
    await assert_whole(url)


async def test_slow_edits_never_leave_an_older_table_standing(discord, start):
    users, rng, seats_shown = [discord.new_user() for _ in range(6)], random.Random(1), []
    async with start():
        await card_art_is_up(discord)
        table = await users[0].slash("table")
        discord.rest.watchers.append(lambda message, _: seats_shown.append(message.text.count("Seat ")))
        discord.rest.delay = lambda: rng.uniform(0, 0.1)
        await asyncio.gather(*[place_bet(user, table) for user in users])
    assert seats_shown == sorted(seats_shown)
    assert "6 of 7 seats taken" in discord.current(table).text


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


async def test_a_crowd_at_a_table_on_a_slow_line_costs_one_call_a_press(discord, start):
    users = [discord.new_user() for _ in range(20)]
    async with start():
        await card_art_is_up(discord)
        table = await users[0].slash("table")
        discord.rest.delay = lambda: 0.3  # one after another, these would take 6 s and be acknowledged first
        await asyncio.gather(*[user.press(table, "10") for user in users])
    assert (discord.rest.calls["POST interactions"], discord.rest.calls["PATCH webhooks"]) == (21, 0)
    assert "and 13 more" in discord.current(table).text
