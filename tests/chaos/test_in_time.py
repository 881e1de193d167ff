"""Scripted play in the simulation's virtual time, for what would be a race against a real clock."""

import asyncio
from dataclasses import replace

import aiohttp
import pytest

from blackjack.rules import CLASSIC
from bot.play.message_ref import MessageRef
from cogs.settings.cog import change_server
from db.servers import SAVED
from tests.chaos.scripted import hold_up, play
from tools.loopback.payloads import JOINED_SERVERS, Place
from tools.loopback.server import until

MESSAGE, EDIT = 4, 7  # the kinds of first answer that need no second call


def test_a_crowd_at_a_table_on_a_slow_line_costs_one_call_a_press():
    async def script(run, people):
        table = await people[0].slash("table")
        hold_up(run, 0.3)  # one after another, these would take 6 s and be acknowledged first
        await asyncio.gather(*(presses := [each.press(table, "10") for each in people]))
        await asyncio.sleep(5)
        assert {press.tried_kind for press in presses} == {EDIT}
        assert "and 15 more" in run.stage.messages[table.id].text

    play(script)


def test_a_slow_upload_is_overtaken_by_an_acknowledgement():
    async def script(run, people):
        hold_up(run, 3.2, only_uploads=True)
        chart = await people[0].slash("chart")
        assert chart.private and "house edge" in chart.text
        assert list(run.stage.messages) == [chart.id]

    play(script)


def test_a_locked_database_is_acknowledged_in_time_and_answered_after():
    async def script(run, people):
        ann, bob, cat = people[:3]
        while "Stand" not in (screen := await ann.slash("deal", bet=10, table="after-hours")).buttons:
            pass
        run.disk.lock(True)
        asked = ann.press(screen, "Double"), bob.slash("deal", bet=10), cat.slash("deal", bet=0)
        await until(lambda: all(each.acknowledged_after for each in asked), 3)
        assert run.stage.messages[screen.id] == screen
        run.disk.lock(False)
        doubled, dealt, refused = await asyncio.gather(*asked)
        assert doubled.id == screen.id and doubled.button("Deal again")
        assert "Your hand" in dealt.text and not dealt.private
        assert refused.private

    play(script)


@pytest.mark.parametrize("skew", [-60, 60])
def test_a_wrong_clock_refuses_only_what_is_really_late(skew):
    async def script(run, people):
        for socket in (sockets := list(run.wire.sockets)):
            socket.fall_silent()
        late = people[0].slash("deal", bet=10)
        await asyncio.sleep(3.1)
        for socket in sockets:
            socket.drop()
        await until(lambda: late.tried_after)
        assert "Your hand" in (await people[1].slash("deal", bet=10)).text
        run.world.skew += 60
        for each in people[2:5]:
            assert "Your hand" in (await (deal := each.slash("deal", bet=10))).text
        assert deal.tried_kind == MESSAGE  # it has learnt Discord's time again
        assert run.disk.rows("SELECT COUNT(*) FROM rounds") == [(4,)]

    play(script, skew)


def test_a_deleted_placeholder_is_followed_by_a_new_message():
    async def script(run, people):
        people[0].place = Place(server=JOINED_SERVERS)  # where the bot has no channel to fall back on
        run.disk.lock(True)
        deal = people[0].slash("deal", bet=10)
        await until(lambda: deal.acknowledged_after, 3)
        del run.stage.messages[deal.original_id]
        run.disk.lock(False)
        await asyncio.sleep(5)
        assert ["Your hand" in each.text for each in run.stage.messages.values()] == [True]

    play(script)


def test_a_table_that_is_posted_twice_over_ends_on_its_latest_screen():
    async def script(run, people):
        carry, pressed = run.wire.carry, asyncio.Event()

        async def lose_the_reply(*request):
            run.wire.carry = carry
            await carry(*request)
            await pressed.wait()
            raise aiohttp.ServerDisconnectedError

        run.wire.carry = lose_the_reply
        table = await people[0].slash("table")
        latest = await people[1].press(table, "100")
        pressed.set()
        await asyncio.sleep(5)
        assert run.stage.messages[table.id].text == latest.text != table.text

    play(script)


def save_for_server(run, decks):
    rules = replace(CLASSIC, decks=decks).spelling
    return change_server(run.host.process.bot, Place().guild_id, saved_rules=rules, table_name=SAVED)


def test_a_table_that_loses_its_ranking_while_it_is_being_posted_says_so():
    async def script(run, people):
        await save_for_server(run, decks=8)
        hold_up(run, 1)
        posting = people[0].slash("table")
        await asyncio.sleep(0.5)
        await save_for_server(run, decks=4)
        table = await posting
        await asyncio.sleep(5)
        assert "unranked" not in table.text
        assert "unranked" in run.stage.messages[table.id].text

    play(script)


def test_a_change_that_undoes_one_just_before_it_reaches_the_tables_too():
    async def script(run, people):
        await save_for_server(run, decks=8)
        table = await people[0].slash("table")
        await asyncio.sleep(5)
        database = run.host.process.bot.database
        write = database.write

        async def write_after_another_manager(*args, **changes):
            database.write = write
            await save_for_server(run, decks=4)
            await asyncio.sleep(5)
            assert "unranked" in run.stage.messages[table.id].text
            return await write(*args, **changes)

        database.write = write_after_another_manager
        await save_for_server(run, decks=8)
        await asyncio.sleep(5)
        assert "unranked" not in run.stage.messages[table.id].text

    play(script)


def test_a_screen_that_lands_by_a_press_gives_failing_edits_ten_minutes_afresh():
    async def script(run, people):
        table = await people[0].slash("table")
        await asyncio.sleep(5)
        carry = run.wire.carry

        async def fail_in_the_channel(method, url, headers, data):
            if "/channels/" in url:
                raise aiohttp.ServerDisconnectedError
            return await carry(method, url, headers, data)

        run.wire.carry = fail_in_the_channel
        ((table_id,),) = run.disk.rows("SELECT id FROM shared_tables")
        run.host.process.bot.refresh(MessageRef("table", table_id, Place().channel_id, int(table.id)))
        await asyncio.sleep(60)
        await people[1].press(table, "100")
        await asyncio.sleep(700)  # it falls idle, and cannot say so, 300 s after it opened
        assert run.disk.rows("SELECT closing FROM shared_tables") == [(1,)]
        await asyncio.sleep(300)
        assert not run.disk.rows("SELECT closing FROM shared_tables")

    play(script)
