import asyncio

import aiohttp

from bot.demo import keep_time


async def test_a_click_that_lands_on_a_tick_of_the_clock_is_served(casino, monkeypatch):
    env, stop, ticking = casino.env, asyncio.Event(), asyncio.Event()
    advance_to = env._advance_to

    async def slow_tick(*args):
        ticking.set()
        await asyncio.sleep(0.3)
        await advance_to(*args)

    monkeypatch.setattr(env, "_advance_to", slow_tick)
    async with env.preview(casino.channel, viewers=[casino.ann], layout="channel") as preview:
        address, capability = preview.url.split("#")
        async with aiohttp.ClientSession(address, headers={"X-Simcord-Capability": capability}) as browser:
            page = await (await browser.post("/api/pages", json={})).json()
            clock = asyncio.create_task(keep_time(env, preview, stop))
            await ticking.wait()
            click = {"protocol_version": 3, "sequence": 1, "request_id": "first", "kind": "refresh"}
            click |= {"generation": page["context"]["generation"], "bot_generation": page["botGeneration"]}
            answer = await browser.post("/api/action", json=click, headers={"X-Simcord-Context": page["context"]["id"]})
            assert (await answer.json()).get("settlement") == "settled"
            stop.set()
            await clock
