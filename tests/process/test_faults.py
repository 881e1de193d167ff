"""The database and Discord fail under the real process. Nothing is half done, and it recovers by itself."""

import asyncio
import resource
import sqlite3
import time
from contextlib import closing

import aiohttp
import pytest

from tests.process.steps import assert_whole, deal_a_decision, moves_of_last_round, value
from tools import postgres
from tools.loopback.rest import ACKNOWLEDGED, TOO_LATE, Fault
from tools.loopback.server import until
from tools.players import card_art_is_up, place_bet

TROUBLE = "can't reach my database"


async def assert_doubles_now(user, screen, url):
    assert (await user.press(screen, "Double")).button("Deal again")
    assert await moves_of_last_round(url) == "double"
    await assert_whole(url)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_full_disk(discord, start, file, url):
    user = discord.new_user()
    async with start() as bot:
        screen = await deal_a_decision(user)
        unlimited = bot.process.rlimit(resource.RLIMIT_FSIZE)
        room_for_half_a_commit = file.with_name(f"{file.name}-wal").stat().st_size + 6_000
        bot.process.rlimit(resource.RLIMIT_FSIZE, (room_for_half_a_commit, unlimited[1]))
        refusal = await user.press(screen, "Double")
        assert refusal.private and TROUBLE in refusal.text
        assert "at stake" in (await user.slash("balance")).text.lower()
        assert await moves_of_last_round(url) == ""
        bot.process.rlimit(resource.RLIMIT_FSIZE, unlimited)
        await assert_doubles_now(user, screen, url)
    assert f"round={screen.button('Double').split(':')[1]}" in bot.log


async def test_a_locked_database_is_acknowledged_in_time_and_answered_after(discord, start, file, url):
    user, newcomer = discord.new_user(), discord.new_user()
    async with start():
        screen = await deal_a_decision(user)
        with closing(sqlite3.connect(file, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            press, deal = user.press(screen, "Double"), newcomer.slash("deal", bet=10)
            bad_bet = discord.new_user().slash("deal", bet=0)
            # The stand-in, like Discord, takes no acknowledgement after 3 s.
            await until(lambda: all(each.acknowledged_after for each in (press, deal, bad_bet)), 10)
            assert discord.current(screen) == screen
        assert (await press).id == screen.id
        assert (await press).button("Deal again")
        assert "Your hand" in (await deal).text
        assert not (await deal).private
        assert (await bad_bet).private
    await assert_whole(url)


async def test_a_database_that_stays_locked(discord, start, file, url):
    user = discord.new_user()
    async with start():
        screen = await deal_a_decision(user)
        with closing(sqlite3.connect(file, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            refusal = await user.press(screen, "Double")
        assert refusal.private and TROUBLE in refusal.text
        assert await moves_of_last_round(url) == ""
        await assert_doubles_now(user, screen, url)


@pytest.mark.usefixtures("postgres_server")  # for its skip; this test stops a server of its own
async def test_a_lost_postgres_connection(discord, start):
    user, port = discord.new_user(), postgres.free_port()

    async def health():
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/healthz") as response:
            return response.status

    with postgres.running_server() as server:
        url = server.new_database()
        async with start(DATABASE_URL=url, METRICS_PORT=str(port)):
            screen = await deal_a_decision(user)
            await asyncio.to_thread(server.stop)
            refusal = await user.press(screen, "Double")
            assert refusal.private and TROUBLE in refusal.text
            assert await health() == 503
            await asyncio.to_thread(server.start)
            assert await moves_of_last_round(url) == ""
            await assert_doubles_now(user, screen, url)
            assert await health() == 200


async def test_each_error_from_discord_still_shows_the_move_made_once(discord, start, url):
    faults = {
        "500": [Fault(500)],
        "503 twice": [Fault(503), Fault(503)],
        "429": [Fault(429)],
        "10062": [Fault(404, TOO_LATE)],
        "40060": [Fault(400, ACKNOWLEDGED)],
        "503 after the answer was taken": [Fault(503, takes_effect=True)],
    }
    async with start():
        for name, coming in faults.items():
            user = discord.new_user()
            screen = await deal_a_decision(user)
            discord.rest.faults["POST interactions"].extend(coming)
            user.press(screen, "Double")
            await until(lambda screen=screen: discord.current(screen).button("Deal again"), 20)
            assert not discord.rest.faults["POST interactions"], name
            assert await moves_of_last_round(url) == "double", name
    await assert_whole(url)


async def test_a_lost_reply_to_a_command_does_not_show_the_round_twice(discord, start):
    async with start():
        discord.rest.faults["POST interactions"].append(Fault(502, takes_effect=True))
        await discord.new_user().slash("deal", bet=10)
        await until(lambda: discord.rest.calls["PATCH webhooks"] or discord.rest.calls["POST webhooks"])
    assert len(discord.rest.messages) == 1


async def test_a_retried_reply_does_not_leave_an_older_round_on_screen(discord, start):
    user, faults = discord.new_user(), discord.rest.faults["POST interactions"]
    async with start():
        picker = await user.slash("deal")
        faults.append(Fault(502))
        retried = user.press(picker, "Max")
        await until(lambda: not faults)
        await user.press(picker, "Clear")
        await retried
        await until(lambda: "Your bet: 0" in discord.current(picker).text, 10)


async def test_a_reply_that_is_overtaken_on_the_way_is_mended(discord, start):
    user, delays, calls = discord.new_user(), [0.5], discord.rest.calls
    async with start():
        await card_art_is_up(discord)
        picker = await user.slash("deal")
        discord.rest.delay = lambda: delays.pop() if delays else 0
        slow = user.press(picker, "Max")
        await until(lambda: calls["POST interactions"] == 2)
        await user.press(picker, "Clear")
        await slow
        await until(lambda: "Your bet: 0" in discord.current(picker).text, 10)


async def test_a_timer_edit_that_is_being_retried_holds_no_press_up(discord, start, url):
    user, other, faults = discord.new_user(), discord.new_user(), discord.rest.faults["PATCH channels"]
    async with start():
        table = await user.slash("table")
        await place_bet(user, table)
    faults.extend([Fault(502)] * 2)  # tried again after 1 s and 3 s more
    async with start():
        await until(lambda: len(faults) < 2)
        shown = []
        discord.rest.watchers.append(lambda message, press: shown.append((bool(press), message.text.count("Seat "))))
        await place_bet(other, table)
        await until(lambda: len(shown) >= 4, 15)
    assert shown[:4] == [(True, 1), (True, 2), (False, 1), (False, 2)]  # the old screen lands last, and is mended


async def test_nobody_is_stood_for_a_press_that_the_database_turned_away(discord, start, file, url):
    user = discord.new_user()
    async with start():
        table = await user.slash("table", rules="after-hours")
        while "Stand" not in table.buttons:
            table = await user.press(await place_bet(user, table), "Deal now")
        await asyncio.sleep(1.5)  # past the first tick, which restarts every clock
        await value(url, "UPDATE shared_tables SET deadline = $1", time.time() + 5)
        with closing(sqlite3.connect(file, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            assert TROUBLE in (await user.press(table, "Double")).text
        await until(lambda: discord.current(table) != table, 10)
        await user.press(table, "Double")
    assert await moves_of_last_round(url) == "double"
