"""blackjack-bot doctor, as a real process."""

import re
import signal
import sqlite3
import time
from contextlib import closing

import pytest

from tests.process.steps import deal_a_decision
from tools.loopback.application import GUILD_INSTALL, USER_INSTALL, install
from tools.loopback.channels import Limit
from tools.loopback.message import walk
from tools.loopback.payloads import JOINED_SERVERS, TOKEN, Place
from tools.loopback.process import BotProcess
from tools.loopback.replies import Fault
from tools.players import card_art_is_up

CHANNEL = ("--channel", str(Place().channel_id))


@pytest.fixture
def doctor(discord, tmp_path):
    started = []

    def start_doctor(*args, **settings):
        started.append(BotProcess(discord, tmp_path, ("bot.__main__:main", "doctor", *args), **settings))
        return started[-1]

    yield start_doctor
    for process in started:
        process.kill()
        assert not re.search(f"Traceback|Unclosed|hunter2|{TOKEN}", process.log)


def topics(process, verdict):
    return set(re.findall(rf"^{verdict} +(\w+)", process.log, re.MULTILINE))


async def test_beside_a_running_bot_all_is_well_and_every_screen_comes_and_goes(discord, start, doctor):
    rest, shown, times = discord.rest, [], []
    rest.application.enable_activities()
    rest.channels.edit_limit = Limit(100, 5)  # or each screen takes a second
    async with start():
        await card_art_is_up(discord)
        connection, before = discord.gateway.shards[0], rest.calls.copy()
        rest.watchers.append(lambda message, _: shown.append(message))
        rest.observers.append(lambda _, path, __: path.startswith("/channels") and times.append(time.monotonic()))
        examined = doctor("--channel", f"https://discord.com/channels/{Place().guild_id}/{Place().channel_id}")
        assert await examined.exit_code() == 0, examined.log
        assert topics(examined, "ok") == {
            *("settings", "database", "clock", "token", "install", "commands", "emojis", "screens")
        }
        count = int(re.search(r"let all (\d+)", examined.log)[1])
        writes = {route: calls for route, calls in (rest.calls - before).items() if not route.startswith("GET")}
        assert writes == {"POST channels": count, "PATCH channels": count, "DELETE channels": count}
        assert min(later - earlier for earlier, later in zip(times, times[10:], strict=False)) > 1
        assert (dict(rest.messages), discord.gateway.shards[0]) == ({}, connection)
        assert any("_of_spades:" in message.text for message in shown)
        nodes = [node for message in shown for node in walk(message.payload["components"])]
        assert {node.get("disabled") for node in nodes if "custom_id" in node} == {True}
        await deal_a_decision(discord.new_user())


async def test_every_fault_of_a_first_try_is_told_at_once_with_its_remedy(discord, doctor, tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=hunter2\nRATE_LIMIT=fast\nSHARD_COUNT=2\n")
    discord.rest.clock_lead = 90
    discord.rest.application.settings |= {
        "interactions_endpoint_url": "https://example.invalid",
        "bot_require_code_grant": True,
        "integration_types_config": {GUILD_INSTALL: install("applications.commands")},
    }
    examined = doctor("--channel", str(Place(JOINED_SERVERS).channel_id))
    assert await examined.exit_code() == 1
    assert topics(examined, "FAILED") == {"settings", "clock", "install", "commands", "emojis", "screens"}
    for said in (
        r"DISCORD_TOKEN is set \(hidden\), from the environment",
        "SHARD_COUNT is 2, from .env line 3",
        "LOG_LEVEL is INFO, from the defaults",
        "wins over the different one in .env line 1",
        "RATE_LIMIT from .env line 2: .*integer",
        "The first start will make .*blackjack.db",
        r"(8\d|90) s behind.*\n.*time sync",
        "Endpoint URL.*\n +Clear it",
        "Turn off Requires OAuth2 Code Grant",
        "User Install is off.*\n +Tick it",
        "lacks the bot scope.*\n +Add bot under",
        "Add View Channel, Send Messages, Attach Files, Send Messages in Threads under",
        "/deal.*\n +Start the bot",
        "53 of 53 card emojis.*\n +Start the bot",
        "50001.*\n.*oauth2/authorize",
    ):
        assert re.search(said, examined.log), said
    assert discord.rest.calls["POST channels"] == 1
    assert not (tmp_path / "blackjack.db").exists()


async def test_a_bad_token_and_database_hide_neither_each_other_nor_the_clock(discord, doctor):
    discord.rest.clock_lead = -60
    examined = doctor(*CHANNEL, DISCORD_TOKEN="hunter2", DATABASE_URL="mysql://me:hunter2@127.0.0.1/x")
    assert await examined.exit_code() == 1
    assert topics(examined, "FAILED") == {"database", "clock", "token"}
    assert topics(examined, "skipped") == {"install", "commands", "emojis", "screens"}
    assert re.search(r"(5\d|60) s ahead", examined.log)


async def test_a_broken_line_does_not_get_the_default_database_examined(discord, doctor, tmp_path):
    (tmp_path / ".env").write_text('DATABASE_URL="postgresql://me:hunter2@127.0.0.1/x\n')
    discord.rest.faults["GET commands"].append(Fault(403, message="Not today"))
    discord.rest.application.settings["integration_types_config"] = {
        GUILD_INSTALL: install("bot", permissions=3072),
        USER_INSTALL: {},
    }
    examined = doctor()
    assert await examined.exit_code() == 1
    assert topics(examined, "skipped") == {"database"}
    assert topics(examined, "FAILED") == {"settings", "install", "commands", "emojis"}
    assert "Add Attach Files, Send Messages in Threads under" in examined.log
    assert "Not today" in examined.log


async def test_an_unforeseen_error_hides_no_other_check(discord, doctor, tmp_path):
    with closing(sqlite3.connect(tmp_path / "blackjack.db")) as foreign:
        foreign.execute("CREATE TABLE migrations (name TEXT)")
    discord.rest.application.commands["nameless"] = {}
    examined = doctor()
    assert await examined.exit_code() == 1
    assert re.search("FAILED +database .*another program's", examined.log)
    assert re.search("FAILED +commands +The check broke off: KeyError.*FAILED +emojis", examined.log, re.DOTALL)
    assert {"clock", "token", "install"} <= topics(examined, "ok")


async def test_refused_screens_are_named_with_discords_reason_until_one_cannot_be_deleted(discord, doctor):
    discord.rest.faults["POST channels"].append(Fault(400, 50035, message="Too long"))
    discord.rest.faults["PATCH channels"].append(Fault(400, message="Too wide"))
    discord.rest.faults["DELETE channels"] += [Fault(404, takes_effect=True), Fault(403)]
    examined = doctor(*CHANNEL)
    assert await examined.exit_code() == 1
    assert re.search("breaks.choice_screen\n +Could not post: .*Too long", examined.log)
    assert re.search("breaks.question_screen\n +Could not edit: .*Too wide", examined.log)
    assert re.search("breaks.started_screen\n +Could not delete.*\n +Delete the message by hand", examined.log)
    assert "Stopped after 3 of" in examined.log
    assert len(discord.rest.messages) == 1


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
async def test_an_interrupt_during_a_post_leaves_no_message(discord, doctor, number):
    def interrupt(method, *_):
        if method == "POST":
            examined.process.send_signal(number)

    discord.rest.observers.append(interrupt)
    discord.rest.delay = lambda: 0.05
    examined = doctor(*CHANNEL)
    assert await examined.exit_code() == 1
    assert "Stopped after 1 of" in examined.log
    assert (discord.rest.calls["DELETE channels"], dict(discord.rest.messages)) == (1, {})
