"""A picture never costs a move, however its drawing or its upload goes. All in the simulation's virtual time."""

import asyncio

import aiohttp
import pytest

from bot.chat import pictures
from tests.bot.chat.counter import CounterButton, add_counter, left_out
from tests.chaos.scripted import hold_up, is_upload, play
from tests.chaos.steps import BAD_GATEWAY, fail_once, versions
from tools.chaos import controls
from tools.chaos.wire import Reply
from tools.loopback.payloads import Place

PICTURE = ["count.png"]
REFUSALS = {
    "too large": Reply(413, {"code": 40005, "message": "Request entity too large"}),
    "too large for a proxy": Reply(413, "<html>"),
    "invalid": Reply(400, {"code": 50035, "message": "Invalid Form Body"}),
    "not allowed": Reply(403, {"code": 50013, "message": "Missing Permissions"}),
    "explicit": Reply(400, {"code": 20009, "message": "Explicit content cannot be sent"}),
    "limited": Reply(429, {"code": 0, "message": "Rate limited", "retry_after": 60}),
    "5xx": BAD_GATEWAY,
    "network": aiohttp.ServerDisconnectedError(),
}
either_answer = pytest.mark.parametrize("pressing", [False, True], ids=["show", "replace"])


@pytest.fixture(autouse=True)
def counter(monkeypatch):
    add_counter(monkeypatch)
    monkeypatch.setitem(controls._parameters(), CounterButton.MORE, ["count"])
    draw_in(monkeypatch, 0.001)


def draw_in(monkeypatch, seconds):
    """The simulation's own threads are slow at random."""

    def start(worker, job, *args):
        async def run():
            await asyncio.sleep(seconds)
            return job(*args)

        return asyncio.ensure_future(run())

    monkeypatch.setattr("bot.workers.Worker.start", start)


def refuse_uploads(run, refusal):
    carry = run.wire.carry

    async def refusing(method, url, headers, data):
        if not is_upload(headers, data):
            return await carry(method, url, headers, data)
        if isinstance(refusal, Exception):
            raise refusal
        return refusal

    run.wire.carry = refusing


def play_one_answer(trouble, *, pressing, within, files, reasons):
    """After the trouble starts, one answer comes in time, and stays the only message."""

    async def script(run, people):
        first = await people[0].slash("counter") if pressing else None
        assert not first or first.files == PICTURE
        trouble(run)
        before = left_out()
        message = await (ask := people[0].press(first, "More") if first else people[0].slash("counter"))
        assert ask.answered_after < within
        await asyncio.sleep(400)
        assert list(run.stage.messages) == [(first or message).id]
        final = run.stage.messages[message.id]
        assert (final.text, final.files, final.private) == (f"Count {pressing:d}", files, False)
        assert left_out() - before == reasons

    play(script)


@either_answer
@pytest.mark.parametrize("refusal", REFUSALS)
def test_a_refused_upload(pressing, refusal):
    def trouble(run):
        refuse_uploads(run, REFUSALS[refusal])

    reason = "lost" if refusal == "network" else "refused"
    play_one_answer(trouble, pressing=pressing, within=0.5, files=[], reasons={reason: 1})


@either_answer
@pytest.mark.parametrize("seconds", [2, 300])
def test_a_stalled_upload(pressing, seconds):
    def trouble(run):
        hold_up(run, seconds, only_uploads=True)

    play_one_answer(trouble, pressing=pressing, within=2, files=[], reasons={"stalled": 1})


@either_answer
@pytest.mark.parametrize(("lands", "within"), [(False, 2), (True, 7)])
def test_a_stalled_upload_whose_deferral_fails_too(pressing, lands, within):
    def trouble(run):
        reply = BAD_GATEWAY if lands else Reply(400, {"code": 0, "message": "Bad request"})
        hold_up(run, 300, only_uploads=True)
        asyncio.get_running_loop().call_later(1, lambda: fail_once(run, "POST", "/callback", lands=lands, reply=reply))

    play_one_answer(trouble, pressing=pressing, within=within, files=[], reasons={"stalled": 1})


@either_answer
def test_an_upload_whose_reply_is_lost(pressing):
    def trouble(run):
        fail_once(run, "POST", "/callback", lands=True)

    play_one_answer(trouble, pressing=pressing, within=0.5, files=[] if pressing else PICTURE, reasons={"refused": 1})


@either_answer
def test_an_upload_whose_reply_is_only_slow_keeps_its_picture(pressing):
    def trouble(run):
        carry = run.wire.carry

        async def reply_slowly(*request):
            run.wire.carry = carry
            reply = await carry(*request)
            await asyncio.sleep(3)
            return reply

        run.wire.carry = reply_slowly

    play_one_answer(trouble, pressing=pressing, within=0.5, files=PICTURE, reasons={})


@either_answer
def test_a_slow_drawing(pressing, monkeypatch):
    play_one_answer(lambda _: draw_in(monkeypatch, 60), pressing=pressing, within=1, files=[], reasons={"busy": 1})


@pytest.mark.parametrize("seconds", [1, 2], ids=["old", "deferred"])
def test_an_answer_that_is_slow_already_is_not_drawn(seconds, monkeypatch):
    async def slow_turn(*_):
        await asyncio.sleep(seconds)

    def trouble(_):
        monkeypatch.setattr("bot.chat.responder.Responder.take_turn", slow_turn)

    play_one_answer(trouble, pressing=True, within=seconds + 0.3, files=[], reasons={"late": 1})


def test_a_full_queue_is_not_joined(monkeypatch):
    async def script(run, people):
        shown = await asyncio.gather(*[each.slash("counter") for each in people])
        assert sum(each.files == PICTURE for each in shown) == 5

    monkeypatch.setattr(pictures, "LONGEST_QUEUE", 5)
    play(script)


def test_a_host_clock_that_gains_does_not_make_every_picture_late():
    async def script(run, people):
        await people[0].slash("counter")
        run.world.skew += 1.5
        assert (await people[0].slash("counter")).files == PICTURE

    play(script)


def test_a_failure_pauses_pictures_in_its_server_and_many_pause_them_everywhere():
    async def script(run, people):
        async def has_picture(server, *, refused=False):
            if refused:
                fail_once(run, "POST", "/callback", lands=False)
            people[server].place = Place(server)
            return (await people[server].slash("counter")).files == PICTURE

        assert not await has_picture(0, refused=True)
        assert not await has_picture(0) and await has_picture(9)
        for server in range(1, 5):
            await has_picture(server, refused=True)
        assert not await has_picture(9)
        await asyncio.sleep(pictures.PAUSE_SECONDS)
        assert await has_picture(0) and await has_picture(9)

    play(script)


def test_a_picture_that_is_still_being_drawn_never_lands_over_a_newer_screen(monkeypatch):
    async def script(run, people):
        first = await people[0].slash("counter")
        second = await people[0].press(first, "More")
        landed = versions(run)
        draw_in(monkeypatch, 0.7)
        people[1].press(first, "More")
        await asyncio.sleep(0.1)
        draw_in(monkeypatch, 0.001)
        people[0].press(second, "More")
        await asyncio.sleep(20)
        assert {each.text for each in landed} == {"Count 2"}

    play(script)
