"""A screen's picture, through simcord and over real HTTP. tests/chaos has the cases that depend on time."""

import asyncio

import discord
import pytest
from discord.gateway import DiscordWebSocket
from yarl import URL

from bot.client import BlackjackBot
from bot.host.doctor import channel as doctor
from bot.host.doctor.gallery import throwaway_database
from bot.settings import Settings
from tests.bot.chat.counter import PNG, add_counter, counter_screen, left_out
from tests.e2e.casino import words
from tools.loopback.payloads import ATTACH_FILES, JOINED_SERVERS, TOKEN, Place
from tools.loopback.replies import Fault
from tools.loopback.server import Loopback, until
from tools.players import card_art_is_up

PICTURE = ["count.png"]


@pytest.fixture(autouse=True)
def counter(monkeypatch):
    add_counter(monkeypatch)
    monkeypatch.setattr("bot.chat.pictures.DRAWN_BY", 600)  # so that a slow machine leaves no picture out


def uploaded(casino, message):
    stored = casino.env.backend.get_message(message.channel_id, message.id)
    return [casino.env.backend.cdn.get(each["url"]) for each in stored.attachments]


@pytest.mark.parametrize("private", [False, True])
async def test_a_picture_goes_in_the_one_callback(casino, private):
    before = len(casino.env.http_requests)
    message = await casino.slash(casino.ann, "counter", private=private)
    assert message.ephemeral == private and uploaded(casino, message) == [PNG]
    edited = await casino.press(casino.ann, message, "More")
    assert words(edited) == "Count 1" and uploaded(casino, edited) == [PNG]
    sent = casino.env.http_requests[before:]
    assert [(each.json["type"], each.params) for each in sent] == [(4, {}), (7, {})]
    assert [each.json["data"]["allowed_mentions"] for each in sent] == [{"parse": []}] * 2


async def test_a_dm_has_pictures(casino):
    assert uploaded(casino, casino.answer(await casino.ann.user.slash("counter"))) == [PNG]


async def test_an_edit_whose_upload_is_refused_drops_the_old_picture(casino):
    message = await casino.slash(casino.ann, "counter")
    casino.env.inject_error("POST", "*/callback", status=400, code=50035)
    edited = await casino.press(casino.ann, message, "More")
    assert (edited.id, words(edited), uploaded(casino, edited)) == (message.id, "Count 1", [])


async def test_a_drawing_that_raises_is_logged_and_left_out(casino, monkeypatch, caplog):
    monkeypatch.setattr("tests.bot.chat.counter.pictured", lambda *_: 1 / 0)
    before = left_out()
    for _ in range(2):
        message = await casino.slash(casino.ann, "counter")
        assert words(message) == "Count 0" and not uploaded(casino, message)
    assert left_out() - before == {"error": 1, "paused": 1}
    assert caplog.text.count("Could not draw") == 1
    caplog.clear()


async def test_the_doctor_posts_the_picture_and_edits_it_away(casino):
    before = len(casino.env.http_requests)
    assert await doctor._try(casino.env.bot, casino.channel.id, counter_screen(0)) == ([], True)
    post, edit, _ = casino.env.http_requests[before:]
    assert [each["filename"] for each in post.json["attachments"]] == PICTURE
    assert edit.json["attachments"] == []


@pytest.fixture
async def stand_in(monkeypatch):
    """tools/loopback, with a bot in this process connected to it."""
    async with Loopback() as loopback, throwaway_database() as database:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{loopback.port}/api")
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", URL(f"ws://127.0.0.1:{loopback.port}/ws"))
        monkeypatch.setattr("tools.loopback.rest.ACKNOWLEDGE_WITHIN", 600)
        async with BlackjackBot(Settings.model_construct(rate_limit=0), database) as bot:
            serving = asyncio.create_task(bot.start(TOKEN))
            await until(lambda: loopback.gateway.shards)
            await card_art_is_up(loopback)
            yield loopback
        await serving


@pytest.fixture
def no_alarm(monkeypatch):
    monkeypatch.setattr("bot.chat.responder.ACKNOWLEDGE_AFTER", 600)


@pytest.mark.usefixtures("no_alarm")
async def test_only_attach_files_decides_where_a_picture_can_go(stand_in):
    stand_in.rest.channels.denied[barred := Place(channel=1)] = ATTACH_FILES
    places = Place(), Place(server=JOINED_SERVERS), barred
    assert [(await stand_in.new_user(each).slash("counter")).files for each in places] == [PICTURE, PICTURE, []]
    assert (stand_in.rest.calls["POST interactions"], stand_in.rest.uploads) == (3, 2)


@pytest.mark.usefixtures("no_alarm")
async def test_a_refused_upload_is_followed_by_the_compact_screen(stand_in, caplog):
    stand_in.rest.faults["POST interactions"].append(Fault(413, 40005))
    message = await stand_in.new_user().slash("counter")
    assert (message.text, message.files, list(stand_in.rest.messages)) == ("Count 0", [], [message.id])
    assert "40005" in caplog.text and "interaction-token" not in caplog.text


@pytest.mark.usefixtures("no_alarm")
async def test_a_picture_whose_reply_is_lost_is_not_posted_again(stand_in):
    stand_in.rest.faults["POST interactions"].append(Fault(502, takes_effect=True))
    message = await stand_in.new_user().slash("counter")
    await until(lambda: stand_in.rest.calls["GET webhooks"])
    assert list(stand_in.rest.messages.values()) == [message] and message.files == PICTURE


async def test_an_upload_that_never_arrives_is_not_waited_for(stand_in):
    message = await (user := stand_in.new_user()).slash("counter")
    stand_in.rest.upload_gate = asyncio.Event()
    edited = await user.press(message, "More")
    assert (edited.id, edited.text, edited.files) == (message.id, "Count 1", [])
    stand_in.rest.upload_gate.set()


@pytest.mark.usefixtures("no_alarm")
@pytest.mark.parametrize("command", ["chart", "privacy"])
async def test_an_answer_whose_own_file_is_refused_comes_without_it(stand_in, command):
    user = stand_in.new_user()
    await user.slash("daily")
    panel = await user.slash(command)
    stand_in.rest.faults["POST interactions"] += [Fault(403, 400001)] * 2
    message = await (user.slash(command) if command == "chart" else user.press(panel, "Send my data"))
    assert "could not upload" in message.text and message.files == []
