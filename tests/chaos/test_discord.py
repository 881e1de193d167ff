"""Scripted play against what Discord does in threads, without permissions and under its limits."""

import asyncio

import pytest

from cogs.tournaments.buttons import TournamentButton
from tests.chaos.scripted import play
from tests.chaos.steps import (
    BAD_GATEWAY,
    HERE,
    THREAD,
    choose_seats,
    deal_a_hand,
    fail_once,
    showing,
    versions,
)
from tests.support import erase
from tools.loopback import channels
from tools.loopback.channels import Limit
from tools.loopback.payloads import JOINED_SERVERS, PRIVATE_THREAD, VOICE, Place
from tools.loopback.server import until


def test_with_external_apps_off_a_solo_game_stays_in_one_message():
    async def script(run, people):
        ann = people[0]
        ann.place = Place(JOINED_SERVERS)
        run.stage.channels.without_external_apps.add(ann.place)
        screen = await ann.slash("deal", table="after-hours")
        for label in ("Max", "Clear", "5", "Place Bet", "Deal again", "Change bet", "Place Bet"):
            screen = await ann.press(screen, label)
            if "Stand" in screen.buttons:
                screen = await ann.press(screen, "Stand")
        assert screen.private and list(run.stage.messages) == [screen.id]

    play(script)


def test_a_share_that_nobody_else_could_see_is_not_used_up():
    async def script(run, people):
        ann = people[0]
        await ann.press(await deal_a_hand(ann), "Stand")
        ann.place = Place(JOINED_SERVERS)
        run.stage.channels.without_external_apps.add(ann.place)
        stats = await ann.slash("stats")
        assert (await ann.press(stats, "Share")).private
        await asyncio.sleep(1)
        run.stage.channels.without_external_apps.clear()
        assert not (await ann.press(stats, "Share")).private

    play(script)


@pytest.mark.parametrize("denied", [0, channels.SEND_MESSAGES], ids=["may unarchive", "may only post"])
def test_a_tournament_in_an_archived_thread_ends_at_once(denied):
    async def script(run, people):
        people[0].place = THREAD
        run.stage.channels.denied[THREAD] = denied
        board = await people[0].slash("tournament", lasts="10 minutes")
        run.stage.channels.archived.add(THREAD)
        await asyncio.sleep(605)
        assert len(showing(run, "Tournament result")) == 1
        assert list(run.stage.messages[board.id].buttons) == ["Result"]

    play(script)


def test_a_tournament_in_a_locked_thread_ends_at_once_and_an_entrant_can_read_its_result_elsewhere():
    async def script(run, people):
        people[0].place = THREAD
        run.stage.channels.denied[THREAD] = channels.MANAGE_THREADS
        board = await people[0].slash("tournament", lasts="10 minutes")
        await people[0].press(board, "Play")
        await asyncio.sleep(5)
        run.stage.channels.archived.add(THREAD)
        run.stage.channels.locked.add(THREAD)
        await asyncio.sleep(605)
        assert run.disk.rows("SELECT stage FROM tournaments") == [("over",)]
        assert any("of tournament=" in line and "out of reach" in line for line in run.host.log)
        people[0].place = HERE
        tournament_id = board.button("Play").partition(":")[2]
        listed = await people[0].slash("tournament")
        assert TournamentButton.STANDINGS.id(tournament_id) in listed.buttons.values()

    play(script)


@pytest.mark.parametrize("locked", [False, True])
def test_a_table_in_an_archived_thread_settles_by_its_timers(locked, shoes):
    shoes.stack("T 9 6 8")  # a blackjack would leave no turn to time out

    async def script(run, people):
        ann = people[0]
        ann.place = THREAD
        run.stage.channels.denied[THREAD] = channels.MANAGE_THREADS
        table = await ann.slash("table", rules="after-hours")
        await ann.press(await ann.press(table, "10"), "Place Bet")
        run.stage.channels.archived.add(THREAD)
        if locked:
            run.stage.channels.locked.add(THREAD)
        await asyncio.sleep(60)
        assert run.disk.rows("SELECT COUNT(dealer) FROM rounds") == [(1,)]
        assert ("Dealer" in run.stage.messages[table.id].text) != locked

    play(script)


@pytest.mark.parametrize("command", [("table", {}), ("tournament", {"hands": 5})], ids=["table", "tournament"])
@pytest.mark.parametrize(
    ("place", "denied", "remedy"),
    [
        (THREAD, channels.SEND_IN_THREADS, "Send Messages in Threads"),
        (Place(channel=VOICE), channels.CONNECT, "Connect"),
        (THREAD, channels.MANAGE_THREADS, "unlock"),
    ],
)
def test_what_runs_on_timers_is_refused_where_the_bot_could_not_post(command, place, denied, remedy):
    async def script(run, people):
        people[0].place = place
        run.stage.channels.denied[place] = denied
        if denied == channels.MANAGE_THREADS:
            run.stage.channels.locked.add(place)
        refusal = await people[0].slash(command[0], **command[1])
        assert refusal.private and remedy in refusal.text
        assert not run.disk.rows("SELECT id FROM shared_tables UNION SELECT id FROM tournaments")
        run.stage.channels.denied.clear()
        assert not (await people[0].slash(command[0], **command[1])).private

    play(script)


@pytest.mark.parametrize("limit", ["edit_limit", "old_edit_limit"])
def test_a_channel_at_its_limit_of_edits_holds_up_no_press_and_shows_nothing_stale(limit):
    async def script(run, people):
        table = await people[0].slash("table")
        panel = await people[0].press(table, "Manage")
        setattr(run.stage.channels, limit, Limit(1, 10))
        landed = versions(run)
        for seats, person in zip("654", people[1:], strict=False):
            await choose_seats(people[0], table, panel, seats)
            await asyncio.sleep(0.5)
            await (press := person.press(table, "10"))
            assert press.tried_after < 0.3  # in virtual time
        await choose_seats(people[0], table, panel, "3")
        before = run.stage.messages[table.id]
        await asyncio.sleep(25)
        choosing = [each.text.count("is choosing") for each in landed if each.id == table.id]
        assert choosing == sorted(choosing) and choosing[-1] == 3
        assert run.stage.messages[table.id] != before and not run.mirror.mismatches()
        assert run.stage.channels.edits_refused == (limit == "old_edit_limit")

    play(script)


@pytest.mark.parametrize("hangs", [False, True], ids=["502", "no reply"])
def test_trouble_with_one_message_does_not_hold_up_the_others_in_its_channel(hangs):
    async def script(run, people):
        ann, bob = people[:2]
        board = await ann.slash("tournament", lasts="an hour")
        table = await ann.slash("table", rules="after-hours")
        await bob.press(board, "Play")
        await asyncio.sleep(10)  # by which discord.py has learnt the channel's limit
        carry = run.wire.carry

        async def troubled(*request):
            if not request[1].endswith(board.id):
                return await carry(*request)
            await asyncio.sleep(300 * hangs)
            return BAD_GATEWAY

        run.wire.carry = troubled
        await ann.press(board, "Play")
        await asyncio.sleep(10)
        await ann.press(await ann.press(table, "10"), "Place Bet")
        await asyncio.sleep(25)
        assert "Dealer" in run.stage.messages[table.id].text

    play(script)


def test_a_refused_edit_that_uses_up_the_limit_holds_up_no_press():
    async def script(run, people):
        ann, bob = people[:2]
        ann.place = bob.place = THREAD
        table = await ann.slash("table")
        panel = await ann.press(table, "Manage")
        run.stage.channels.edit_limit = Limit(1, 10)
        run.stage.channels.archived.add(THREAD)
        await choose_seats(ann, table, panel, "5")
        await asyncio.sleep(4)
        await (press := bob.press(table, "10"))
        assert press.tried_after < 0.3  # in virtual time

    play(script)


def test_a_table_opens_in_a_private_thread_though_discord_fails_to_say_who_is_in_it():
    async def script(run, people):
        people[0].place, run.stage.in_private_threads = Place(channel=PRIVATE_THREAD), True
        fail_once(run, "GET", "thread-members", lands=False, reply=BAD_GATEWAY._replace(status=503))
        assert "Place Bet" in (await people[0].slash("table")).buttons

    play(script)


@pytest.mark.parametrize("place", [HERE, THREAD, Place(channel=VOICE)], ids=["text", "thread", "voice"])
def test_an_interaction_that_names_only_the_id_and_type_of_its_channel_is_answered(place):
    async def script(run, people):
        people[0].place, describe = place, run.stage.channels.describe
        run.stage.channels.describe = lambda place: {key: describe(place)[key] for key in ("id", "type")}
        assert "Place Bet" in (await people[0].slash("table")).buttons

    play(script)


def test_an_old_deal_again_of_a_deleted_player_takes_no_bet():
    async def script(run, people):
        ann = people[0]
        result = await ann.press(await deal_a_hand(ann), "Stand")
        picker = await ann.press(result, "Change bet")
        await erase(run.host.process.bot.database, ann.id)
        for screen, label in ((result, "Deal again"), (picker, "Place Bet")):
            assert "not stored" in (await ann.press(screen, label)).text
        assert not run.disk.rows("SELECT id FROM players")

    play(script)


@pytest.mark.parametrize("cause", ["restarts", "lost sessions"])
def test_the_last_logins_of_the_day_are_never_spent(cause):
    async def script(run, people):
        logins, day = run.stage.logins, 7_200
        logins.leave(30, for_seconds=day)
        made, lowest = logins.made, []
        for _ in range(day // 10 - 1):
            if cause == "lost sessions":
                for socket in run.wire.sockets:
                    socket.connection.end_session()
            elif run.host.is_up:
                run.host.stop(kill=True)
            await asyncio.sleep(9.9)
            lowest.append(logins.limit()["remaining"])
        assert logins.made > made and min(lowest) >= 10
        await asyncio.sleep(100)
        await until(lambda: run.host.is_up, 1_500)
        assert "Your hand" in (await people[0].slash("deal", bet=10)).text

    play(script)
