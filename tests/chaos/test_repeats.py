"""Scripted play in which an interaction arrives twice, or seems late."""

import asyncio
from unittest.mock import patch

import pytest

from blackjack.chips import CHIP
from tests.chaos.scripted import play
from tests.chaos.steps import (
    choose_seats,
    fail_once,
    restart,
    versions,
)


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
