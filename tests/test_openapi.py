"""The check against Discord's description can fail, and sees what both simulators are sent."""

import os

import aiohttp
import discord
import pytest
import simcord

from tests import openapi
from tools.loopback.payloads import TOKEN
from tools.loopback.server import Loopback

NOTE = {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Note"}}}}
SMALL = {
    "paths": {"/notes/{note_id}": {"patch": {"requestBody": NOTE}, "get": {"responses": {}}}},
    "components": {"schemas": {"Note": {"properties": {"text": {"maxLength": 3}}}}},
}


def test_a_bad_route_or_body_is_caught():
    problem = openapi.Description(SMALL).problem
    assert problem("PATCH", "/notes/1", {"text": "abc"}) is problem("GET", "/notes/1", None) is None
    assert "text" in problem("PATCH", "/notes/1", {"text": "abcd"})
    assert "no body" in problem("GET", "/notes/1", {"text": "abc"})
    assert "no such route" in problem("PUT", "/notes/1", {})
    assert "no such route" in problem("GET", "/notes/1/2", {})


@pytest.mark.skipif(not os.getenv("DISCORD_OPENAPI"), reason="DISCORD_OPENAPI is not set")
@pytest.mark.parametrize("fault", [{"label": "x" * 81}, {"custom_id": "x" * 101}, {"style": 9}, {"type": 99}])
def test_discords_description_refuses_a_bad_button(fault):
    def problems(button):
        screen = {"flags": 32768, "components": [{"type": 17, "components": [{"type": 1, "components": [button]}]}]}
        requests = [
            ("POST", "/interactions/1/token/callback", {"type": 4, "data": screen}),
            ("POST", "/interactions/1/token/callback", {"type": 7, "data": screen}),
            ("POST", "/webhooks/1/token", screen),
            ("PATCH", "/webhooks/1/token/messages/@original", screen),
            ("PATCH", "/channels/1/messages/2", screen),
        ]
        return [openapi.load(os.environ["DISCORD_OPENAPI"]).problem(*request) for request in requests]

    good = {"type": 2, "style": 1, "label": "Hit", "custom_id": "move"}
    assert not any(problems(good))
    assert all(problems(good | fault))


async def test_requests_to_both_simulators_are_recorded():
    with openapi.recorded_requests() as requests:
        async with Loopback() as stand_in, aiohttp.ClientSession(headers={"Authorization": f"Bot {TOKEN}"}) as http:
            await http.get(f"http://127.0.0.1:{stand_in.port}/api/users/@me")
        async with simcord.run(discord.Client(intents=discord.Intents(guilds=True))) as env:
            channel = env.create_guild().create_text_channel("casino")
            await env.bot.get_partial_messageable(channel.id).send("hello")
    assert requests[0][:2] == ("GET", "/users/@me")
    assert requests[-1][2]["content"] == "hello"
