"""What the bot keeps of the servers that it is in."""

import gc
import tracemalloc

import discord
import orjson
import pytest

from bot.chat.interaction import Interaction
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
    monkeypatch.setattr(bot, "dispatch", lambda _, interaction: heard.append(interaction))
    press = payloads.interaction(1, place, {"custom_id": "", "component_type": 2}, payloads.blank_message(place))
    promised = ("id", "type", "parent_id", "thread_metadata")
    press["channel"] = {key: value for key, value in press["channel"].items() if key in promised}
    hear(bot, "INTERACTION_CREATE", press)
    assert [(each.channel_id, each.channel.id) for each in heard] == [(place.channel_id, place.channel_id)]


@pytest.mark.parametrize("place", [Place(), Place(server=payloads.JOINED_SERVERS), None], ids=["server", "own", "DM"])
async def test_an_interaction_reads_as_discord_pys_own_does(bot, place):
    message = payloads.blank_message(Place()) | {"flags": 64, "edited_timestamp": payloads.timestamp()}
    data = payloads.interaction(1, place or Place(), {"custom_id": "move", "component_type": 2}, message)
    if not place:
        data |= {"user": data.pop("member")["user"] | {"global_name": "Ann"}, "channel": {"id": "5", "type": 1}}
        del data["guild_id"], data["guild"]
    ours, theirs = (kind(data=data, state=bot._connection) for kind in (Interaction, discord.Interaction))
    at_once = ("id", "type", "token", "guild_id", "channel_id", "custom_id", "permissions", "app_permissions")
    for name in (*at_once, "user", "channel", "message", "locale", "application_id"):
        assert getattr(ours, name) == getattr(theirs, name), name
    assert (ours.player_id, ours.player_name) == (1, theirs.user.global_name or theirs.user.name)
    for name in ("id", "flags", "edited_at"):
        assert getattr(ours.pressed, name) == getattr(theirs.message, name)
    assert ours.only_user_installed == (theirs.is_user_integration() and not theirs.is_guild_integration())
    assert not hasattr(ours, "misspelt")
