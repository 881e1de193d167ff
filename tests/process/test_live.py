"""The real process against the ways in which Discord itself is slow, strict or silent."""

from tests.process.steps import assert_whole, end_turn_in, value
from tools.loopback.payloads import PRIVATE_THREAD, Place
from tools.loopback.server import until
from tools.players import table_in_play


async def test_a_silent_connection_stands_nobody_and_its_replay_takes_no_bet(discord, start, url):
    user, other, gateway = discord.new_user(), discord.new_user(), discord.gateway
    async with start():
        table = await table_in_play(user)
        picker = await other.slash("deal")
        rounds = await value(url, "SELECT COUNT(*) FROM rounds")
        gateway.shards[0].fall_silent()
        late = [user.press(table, "Double"), other.press(picker, "Place Bet"), discord.new_user().slash("deal", bet=10)]
        await end_turn_in(url, 0)
        await until(lambda: gateway.probes and late[0].age > 3.1)
        calls = discord.rest.calls["POST interactions"]
        await gateway.shards[0].hang_up()
        await until(lambda: discord.rest.calls["POST interactions"] == calls + 3 and discord.current(table) != table)
        assert await value(url, "SELECT COUNT(*) FROM rounds") == rounds
        await user.press(table, "Double")
    assert await value(url, "SELECT moves FROM seats WHERE moves <> ''") == "double"
    await assert_whole(url)


async def test_a_quiet_connection_is_probed_once_and_the_timer_fires(discord, start, url):
    async with start():
        table = await table_in_play(discord.new_user())
        await end_turn_in(url, 0)
        await until(lambda: "timed out" in discord.current(table).text)
    assert discord.gateway.probes == 1


async def test_a_private_thread_needs_the_bot_in_it(discord, start, url):
    user = discord.new_user(Place(channel=PRIVATE_THREAD))
    async with start():
        refusal = await user.slash("table")
        assert refusal.private and "Mention <@" in refusal.text
        assert await value(url, "SELECT COUNT(*) FROM shared_tables") == 0
        discord.rest.in_private_threads = True
        assert (await user.slash("table")).button("Place Bet")
