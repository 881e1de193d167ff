"""The guard against double taps, where a press meets an edit on its way or a clock that has been set back."""

import asyncio
from unittest.mock import patch

from blackjack.shoe import StackedShoe
from tests.chaos.scripted import hold_up, play
from tests.support import cards
from tools.loopback.server import until


def test_a_bet_that_the_deal_overtakes_is_answered_though_another_has_just_redrawn_the_table():
    async def script(run, people):
        ann, bob, cat = people[:3]
        run.stage.stamps_edits = True
        table = await ann.slash("table")
        await bob.press(table, "10")
        table = await ann.press(table, "10")
        await asyncio.sleep(1)
        table = await ann.press(table, "Place Bet")
        await asyncio.sleep(1)
        await cat.press(table, "10")
        hold_up(run, 0.3)
        ann.press(table, "Deal now")
        await asyncio.sleep(0.2)
        await bob.press(table, "Place Bet")  # times out if it is only acknowledged

    play(script, guarded=True)


def test_a_rush_of_late_presses_does_not_shorten_the_guard():
    async def script(run, people):
        pickers = [await each.slash("deal") for each in people]
        await asyncio.sleep(1)
        for socket in (sockets := list(run.wire.sockets)):
            socket.fall_silent()
        late = [each.press(picker, "Place Bet") for each, picker in zip(people, pickers, strict=True)]
        await asyncio.sleep(2)
        for socket in sockets:
            socket.drop()
        hand = await late[-1]
        await asyncio.sleep(0.4)
        people[-1].press(hand, next(iter(hand.buttons)))
        await asyncio.sleep(5)
        assert run.stage.messages[hand.id] == hand

    play(script, guarded=True)


def test_a_step_of_the_clock_during_an_edit_does_not_lock_its_buttons():
    async def script(run, people):
        run.stage.stamps_edits = False
        picker = await people[0].slash("deal")
        await asyncio.sleep(1)
        hold_up(run, 0.3)
        placed = people[0].press(picker, "Place Bet")
        await asyncio.sleep(0.2)
        run.world.skew += 3_600
        run.world.strike("clock step")
        hand = await placed
        await asyncio.sleep(10)
        await people[0].press(hand, next(iter(hand.buttons)))  # times out if it is only acknowledged

    play(script, guarded=True)


def test_buttons_whose_edit_was_refused_are_new_when_a_press_brings_them():
    async def script(run, people):
        ann, bob = people[:2]
        table = await ann.press(await ann.slash("table", rules="after-hours"), "10")
        await asyncio.sleep(1)
        await ann.press(table, "Place Bet")
        run.stage.barred.add(ann.place)
        await until(lambda: run.disk.rows("SELECT 1 FROM rounds"))
        await asyncio.sleep(2)
        hand = await bob.press(table, "10")
        await asyncio.sleep(0.2)
        ann.press(hand, "Hit")
        await asyncio.sleep(2)

    with patch("db.rounds.ShuffledShoe", lambda *_: StackedShoe(cards("T T 6 T T"))):
        play(script, guarded=True)
