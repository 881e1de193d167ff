"""Two real processes on one PostgreSQL database."""

import asyncio
import random

import pytest

from tests.process.steps import assert_whole, value
from tools.loopback.payloads import Place
from tools.loopback.server import User
from tools.players import finish_solo, has_decision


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
    assert (first.log + second.log).count("Applied migration 1\n") == 1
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
