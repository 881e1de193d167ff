"""Two real processes on one PostgreSQL database."""

import asyncio
import random

import pytest

from db.connection import open_database
from tests.process.steps import assert_whole, until_stored, value
from tools.loopback.payloads import Place
from tools.loopback.server import User, until
from tools.players import finish_solo, has_decision, place_bet


@pytest.fixture
def url(postgres_server):
    return postgres_server.new_database()


@pytest.fixture
def shard(start):
    return lambda number: start(SHARD_COUNT="2", SHARD_IDS=str(number))


async def test_starting_together_migrates_once(discord, shard):
    first, second = shard(0), shard(1)
    async with first, second:
        for server in (0, 1):
            assert "1,000" in (await discord.new_user(Place(server)).slash("balance")).text
    assert (first.log + second.log).count("Applied migration 1") == 1
    assert discord.rest.calls["PUT commands"] == 1


async def test_one_player_in_two_servers_cannot_overdraw_or_open_two_rounds(discord, shard, url):
    open_rounds = "SELECT COUNT(*) FROM seats WHERE player_id = $1 AND net IS NULL"
    doubled = 0
    async with shard(0), shard(1):
        for _ in range(20):
            here = discord.new_user(Place(0))
            both = [here, User(discord, here.id, Place(1))]
            # Half of the balance, so that a second stake or a second double would overdraw.
            screens = await asyncio.gather(*[user.slash("deal", bet=500, table="after-hours") for user in both])
            assert await value(url, open_rounds, here.id) <= 1
            if all(screen.button("Double") for screen in screens):
                assert screens[0].button("Double") == screens[1].button("Double")
                pairs = zip(both, screens, strict=True)
                answers = await asyncio.gather(*[user.press(screen, "Double") for user, screen in pairs])
                assert sum("nothing changed" in answer.text for answer in answers) == 1
                doubled += 1
            for screen in filter(has_decision, map(discord.current, screens)):
                await finish_solo(here, screen, random.Random(1))
    assert doubled
    await assert_whole(url)


async def test_a_timer_fires_once_even_when_two_processes_serve_its_shard(discord, shard, url):
    user, calls = discord.new_user(), discord.rest.calls
    async with shard(0):
        table = await user.slash("table", rules="after-hours")
        await place_bet(user, table)
    edits = calls["PATCH channels"]
    async with shard(0), shard(0):  # as when a new release starts before the old one stops
        await until(lambda: calls["PATCH channels"] >= edits + 2)  # each has restarted the countdown
        async with open_database(url) as database, database.session(write=True) as holder:
            await holder.lock(await value(url, "SELECT id FROM shared_tables"))
            await value(url, "UPDATE shared_tables SET deadline = 0")
            await until_stored(url, "SELECT COUNT(*) >= 2 FROM pg_locks WHERE NOT granted")  # both saw it fall due
        await until(lambda: "Dealer" in discord.current(table).text)
        await asyncio.sleep(2.5)  # two more ticks in each
    assert await value(url, "SELECT SUM(step) FROM rounds") == 0  # a second firing would stand the player
    assert await value(url, "SELECT COUNT(*) FROM rounds") == 1
    await assert_whole(url)
