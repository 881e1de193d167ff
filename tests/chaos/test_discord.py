"""Scripted play against what Discord does in threads, under its limits and when its replies are lost."""

import asyncio
from unittest.mock import AsyncMock, patch

import pytest

from blackjack.chips import CHIP
from cogs.tables.buttons import TableButton
from cogs.tournaments.buttons import TournamentButton
from tests.chaos.scripted import play, run_script
from tests.support import erase
from tools.chaos.wire import Reply
from tools.chaos.world import Invariant
from tools.loopback import channels
from tools.loopback.channels import Limit
from tools.loopback.payloads import JOINED_SERVERS, PRIVATE_THREAD, PUBLIC_THREAD, VOICE, Place
from tools.loopback.server import until

THREAD, HERE = Place(channel=PUBLIC_THREAD), Place()
BAD_GATEWAY = Reply(502, {"code": 0, "message": "Bad gateway"})


def showing(run, words):
    return [each for each in run.stage.messages.values() if words in each.text and not each.private]


def versions(run):
    """From now on, every screen that lands."""
    landed = []
    run.stage.watchers.append(lambda message, _: landed.append(message))
    return landed


def fail_once(run, method, part, *, lands, then=lambda: None, reply=BAD_GATEWAY):
    """The next such request gets that reply."""
    carry = run.wire.carry

    async def failing(*request):
        if request[0] != method or part not in request[1]:
            return await carry(*request)
        run.wire.carry = carry
        if lands:
            await carry(*request)
        then()
        return reply

    run.wire.carry = failing


def choose_seats(person, table, panel, seats):
    menu = TableButton.CONTROL.id(table.button("Manage").partition(":")[2], "seats")
    return person._send({"custom_id": menu, "component_type": 3, "values": [seats]}, panel)


async def restart(run):
    run.host.stop(kill=True)
    await asyncio.sleep(1)
    await until(lambda: run.host.is_up)
    await asyncio.sleep(5)


async def stay_down(run, seconds):
    run.wire.down = True
    await asyncio.sleep(seconds)
    run.wire.down = False
    await until(lambda: run.host.is_up, 1_500)


async def deal_a_hand(person):
    while "Stand" not in (screen := await person.slash("deal", bet=10, table="after-hours")).buttons:
        pass
    return screen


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


@pytest.mark.parametrize("deferred", [False, True])
def test_a_hand_whose_reply_was_lost_does_not_come_back_over_its_result(deferred):
    async def script(run, people):
        ann = people[0]
        await deal_a_hand(ann)
        fail_once(run, *(("PATCH", "/webhooks/") if deferred else ("POST", "/callback")), lands=True)
        run.disk.lock(deferred)
        asyncio.get_running_loop().call_later(2, run.disk.lock, False)
        hand = await ann.slash("deal", bet=10)
        landed = versions(run)
        await ann.press(hand, "Stand")
        await asyncio.sleep(20)
        assert landed and all(each.id == hand.id and each.button("Deal again") for each in landed)

    play(script)


def test_the_simulation_notices_a_hand_that_comes_back(monkeypatch):
    async def send_it_again(exchange, *_):
        exchange._in_doubt = False

    async def script(run, people):
        await deal_a_hand(people[0])
        fail_once(run, "POST", "/callback", lands=True)
        await people[0].press(await people[0].slash("deal", bet=10), "Stand")
        await asyncio.sleep(20)
        await run.check_the_end()

    monkeypatch.setattr("bot.chat.responder.Responder._by_looking", send_it_again)
    assert "on an older screen" in run_script(script).breach.detail


@pytest.mark.parametrize("lands", [False, True])
def test_a_retried_answer_to_a_press_never_shows_an_older_screen(lands):
    async def script(run, people):
        picker = await people[0].slash("deal")
        fail_once(run, "POST", "/callback", lands=lands)
        people[0].press(picker, "Max")
        await asyncio.sleep(0.3)
        landed = versions(run)
        await people[0].press(picker, "Clear")
        await asyncio.sleep(20)
        assert all("Your bet: 0" in each.text for each in landed)

    play(script)


def test_a_new_message_that_answers_a_press_is_posted_once_though_its_reply_was_lost():
    async def script(run, people):
        hand = await deal_a_hand(people[0])
        before = len(run.stage.messages)
        fail_once(run, "POST", "/callback", lands=True)
        await people[0].press(hand, "Hint")
        await asyncio.sleep(20)
        assert len(run.stage.messages) == before + 1

    play(script)


def test_a_slow_press_does_not_put_the_picker_back_over_the_round():
    async def script(run, people):
        picker = await people[0].slash("deal")
        database = run.host.process.bot.database
        read = database.read

        async def read_slowly(*args):
            found = await read(*args)
            await asyncio.sleep(1)
            return found

        database.read = read_slowly
        slow = people[0].press(picker, "Max")
        await asyncio.sleep(0.2)
        await asyncio.gather(slow, people[0].press(picker, "Place Bet"))
        await asyncio.sleep(5)
        assert "Your hand" in run.stage.messages[picker.id].text

    play(script)


@pytest.mark.parametrize("lands", [False, True])
@pytest.mark.parametrize("history", [True, False], ids=["history", "no history"])
@pytest.mark.parametrize("chatter", [0, 120])
def test_a_result_whose_reply_is_lost_before_a_long_stop_is_not_posted_twice(lands, history, chatter):
    async def script(run, people):
        def others_talk():
            for _ in range(chatter):
                run.stage._create(HERE, {})

        def crash():
            others_talk()
            run.host.stop(kill=True)
            crashed.set()

        crashed = asyncio.Event()
        run.stage.channels.denied[HERE] = 0 if history else channels.READ_HISTORY
        board = await people[0].slash("tournament", lasts="10 minutes")
        fail_once(run, "POST", "/channels/", lands=lands, then=crash)
        await crashed.wait()
        await stay_down(run, 200)
        await asyncio.sleep(40)
        cannot_tell = not history and bool(lands or chatter)
        assert len(showing(run, "Tournament result")) == (lands or not cannot_tell)
        assert any("Read Message History" in line for line in run.host.log) == cannot_tell
        assert "Tournament result" in (await people[0].press(run.stage.messages[board.id], "Result")).text
        assert run.disk.rows("SELECT stage FROM tournaments") == [("over",)]

    play(script)


def test_the_simulation_notices_a_result_that_is_posted_again_much_later(monkeypatch):
    async def script(run, people):
        await people[0].slash("tournament", lasts="10 minutes")
        fail_once(run, "POST", "/channels/", lands=True, then=lambda: run.host.stop(kill=True))
        await until(lambda: run.world.struck["crash"], 700)
        await stay_down(run, 200)
        await asyncio.sleep(40)

    monkeypatch.setattr("bot.chat.earlier_post.find", AsyncMock(return_value=0))
    assert run_script(script).breach.invariant is Invariant.ONCE


def test_with_no_history_a_result_cut_off_by_a_short_stop_is_posted():
    async def script(run, people):
        run.stage.channels.denied[HERE] = channels.READ_HISTORY
        await people[0].slash("tournament", lasts="10 minutes")
        await people[1].slash("leaderboard")
        fail_once(run, "POST", "/channels/", lands=False, then=lambda: run.host.stop(kill=True))
        await asyncio.sleep(700)
        assert run.world.struck["crash"] and len(showing(run, "Tournament result")) == 1

    play(script)


def test_a_tournament_whose_message_was_posted_just_before_a_crash_keeps_that_message():
    async def script(run, people):
        fail_once(run, "POST", "/callback", lands=True, then=lambda: run.host.stop(kill=True))
        board = await people[0].slash("tournament", lasts="an hour")
        await asyncio.sleep(200)
        assert list(run.stage.messages) == [board.id]
        assert run.disk.rows("SELECT message_id FROM tournaments") == [(int(board.id),)]

    play(script)


def repeat(run, ask):
    run.stage.gateway.dispatch(ask.place, "INTERACTION_CREATE", ask.payload)


def test_an_interaction_that_arrives_twice_is_answered_once():
    async def script(run, people):
        table = await people[0].slash("table")
        await asyncio.sleep(5)
        landed = versions(run)
        asked = [people[1].press(table, "10"), people[2].slash("deal", bet=10), people[3].slash("help")]
        for delay in (0, 1, 60):
            await asyncio.sleep(delay)
            for ask in asked:
                repeat(run, ask)
        await asyncio.sleep(5)
        assert len(landed) == len(asked)
        assert run.disk.rows("SELECT amount FROM table_bets") == [(100,)]

    play(script)


def test_an_interaction_that_arrives_again_after_a_restart_moves_and_opens_nothing():
    async def script(run, people):
        ann, bob, cat = people[:3]
        table = await (opened := ann.slash("table", rules="after-hours"))
        await (chip := bob.press(table, "10"))
        hand = await (dealt := cat.slash("deal", bet=10, table="after-hours"))
        if "Stand" in hand.buttons:
            await cat.press(hand, "Stand")
        board = await (started := ann.slash("tournament", hands=5))
        panel = await ann.press(await ann.press(board, "Manage"), "Cancel it")
        await ann.press(panel, "Yes")
        await asyncio.sleep(5)
        await restart(run)
        stored = "SELECT (SELECT COUNT(*) FROM rounds), (SELECT COUNT(*) FROM tournaments), amount FROM table_bets"
        messages = set(run.stage.messages)
        for ask in (opened, chip, dealt, started):
            repeat(run, ask)
        await asyncio.sleep(10)
        assert run.disk.rows(stored) == [(1, 1, 100)]
        assert set(run.stage.messages) == messages

    play(script)


def test_a_repeat_after_a_restart_undoes_no_later_choice_and_revives_no_refusal():
    async def script(run, people):
        ann, bob = people[:2]
        table = await ann.slash("table", rules="after-hours")
        panel = await ann.press(table, "Manage")
        await (refused := bob.press(table, "Place Bet"))
        await bob.press(table, "10")
        await (two_seats := choose_seats(ann, table, panel, "2"))
        await choose_seats(ann, table, panel, "5")
        await (old_phrase := ann.slash("fair", phrase="old"))
        await ann.slash("fair", phrase="new")
        await restart(run)
        for ask in (refused, two_seats, old_phrase):
            repeat(run, ask)
        await asyncio.sleep(5)
        stored = "SELECT seats, placed, phrase FROM shared_tables, table_bets, players WHERE players.id = ?"
        assert run.disk.rows(stored, ann.id) == [(5, 0, "new")]

    play(script)


@pytest.mark.parametrize("retried", [False, True])
def test_an_old_repeat_does_not_make_a_late_command_seem_fresh(retried):
    async def script(run, people):
        await (old := people[0].slash("deal", bet=10))
        await asyncio.sleep(100)
        await restart(run)
        with patch.object(run.stage.gateway, "dispatch"):
            late = people[1].slash("deal", bet=10)
        await asyncio.sleep(20)
        if retried:
            fail_once(run, "POST", "/callback", lands=False)
        for ask in (old, late):
            repeat(run, ask)
            await asyncio.sleep(5)
        assert run.disk.rows("SELECT COUNT(*) FROM rounds") == [(1,)]

    play(script)


def test_a_press_that_only_seems_late_is_played_though_the_reply_to_its_acknowledgement_is_lost():
    async def script(run, people):
        table = await people[0].slash("table")
        await asyncio.sleep(5)
        fail_once(run, "POST", "/callback", lands=True)
        with patch("bot.chat.responder.DELAYED_AFTER", -1):
            await people[0].press(table, "10")
        await asyncio.sleep(5)
        assert run.disk.rows("SELECT amount FROM table_bets") == [(10 * CHIP,)]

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
