"""What the bot keeps of the servers that it is in."""

import gc
import tracemalloc

import orjson
import pytest

from bot.client import BlackjackBot
from bot.host.doctor.gallery import throwaway_database
from bot.settings import Settings
from tools.loopback import furnished, payloads
from tools.loopback.payloads import Place

SERVERS = 200


@pytest.fixture
async def bot():
    async with throwaway_database() as database, BlackjackBot(Settings.model_construct(), database) as offline:
        offline._connection.shard_ids = [0, 1]
        hear(offline, "READY", {"user": payloads.user(payloads.APP_ID), "guilds": [], "shard": [1, 2]})
        yield offline
        offline._connection._ready_tasks[1].cancel()


def hear(bot, event, data):
    if parse := bot._connection.parsers.get(event):
        parse(orjson.loads(orjson.dumps(data)))


async def test_a_full_server_takes_under_3_kib_whatever_happens_in_it(bot):
    tracemalloc.start()
    try:
        for server in range(SERVERS):
            for event, data in [("GUILD_CREATE", furnished.server(server)), *furnished.later_events(server)]:
                hear(bot, event, data)
        gc.collect()
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert len(bot.guilds) == SERVERS
    assert kept / SERVERS < 3 * 1024
    assert not any(guild.channels or guild.threads or guild.roles or guild.emojis for guild in bot.guilds)


@pytest.mark.parametrize("channel", [0, payloads.VOICE, payloads.PUBLIC_THREAD])
async def test_an_interaction_needs_only_part_of_its_channel(bot, monkeypatch, channel):
    heard, place = [], Place(channel=channel)
    monkeypatch.setattr(bot._connection, "dispatch", lambda _, interaction: heard.append(interaction))
    press = payloads.interaction(1, place, {"custom_id": "", "component_type": 2}, payloads.blank_message(place))
    promised = ("id", "type", "parent_id", "thread_metadata")
    press["channel"] = {key: value for key, value in press["channel"].items() if key in promised}
    hear(bot, "INTERACTION_CREATE", press)
    assert [interaction.channel_id for interaction in heard] == [place.channel_id]
