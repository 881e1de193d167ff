"""Presses that arrive in the same instant, on both databases."""

import asyncio

import pytest

from blackjack.rules import Move
from bot.play import grader
from bot.play.invoker import Invoker
from bot.play.refusals import Refusal
from bot.workers import Worker
from cogs.solo import service as solo
from cogs.tables.service import betting, deadlines, managing, playing
from cogs.tables.service.betting import Betting
from cogs.wallet import service as wallet
from db import grades, players, rounds
from tests.support import assert_audit_clean

ANN = Invoker(2**64 - 1, 2**63)


@pytest.fixture(autouse=True)
async def audited(database, shoes):
    yield
    await assert_audit_clean(database)


async def together(*writes):
    results = await asyncio.gather(*writes, return_exceptions=True)
    assert not [result for result in results if isinstance(result, Exception) and not isinstance(result, Refusal)]
    return results


async def balance(database, player_id=ANN.player_id):
    return (await database.read(players.find, player_id)).balance / 10


async def test_a_hundred_presses_of_double_debit_once(database, shoes):
    shoes.stack("8 T 8 9 3 2 2")
    dealt = await database.write(solo.deal, ANN, "100")
    await database.write(solo.move, ANN.player_id, dealt.round_id, 0, Move.SPLIT)
    shown = await together(
        *[database.write(solo.move, ANN.player_id, dealt.round_id, 1, Move.DOUBLE) for _ in range(100)]
    )
    assert [state.note for state in shown].count(None) == 1
    assert {state.view for state in shown} == {shown[0].view}
    assert await balance(database) == 700


@pytest.mark.parametrize(("shoe", "left"), [("T T 8 9", 900), ("A T K 9", 1150)])
async def test_a_hundred_presses_of_deal_again_deal_once(database, shoes, shoe, left):
    shoes.stack(shoe)
    shown = await together(*[database.write(solo.place, ANN, 77, "classic", 1000) for _ in range(100)])
    assert {state.round_id for state in shown} == {1}
    assert await balance(database) == left


async def seven_choosing(database):
    table_id, _ = await database.write(managing.open_table, Invoker(1, 50, channel_id=60), managing.TableOptions())
    await together(
        *[database.write(betting.press, Invoker(who), table_id, 0, Betting.CHIP, 1000) for who in range(1, 9)]
    )
    return table_id


async def test_seven_who_bet_and_insure_together_are_all_heard(database, shoes):
    shoes.stack("T " * 7 + "A " + "9 " * 7 + "T")
    table_id = await seven_choosing(database)
    heard = await together(
        *[database.write(betting.press, Invoker(who), table_id, 0, Betting.PLACE) for who in range(1, 9)]
    )
    assert [setback.startswith("The table is full,") for setback in heard if setback] == [True]
    await together(*[database.write(playing.move, who, table_id, 1, 0, Move.INSURE) for who in [*range(1, 9)] * 2])
    stored = await database.read(rounds.find, 1)
    assert (stored.finished, stored.moves) == (True, [[Move.INSURE]] * 7)


@pytest.mark.parametrize("press_first", [True, False])
async def test_a_press_and_two_timers_act_once(database, shoes, clock, press_first):
    shoes.stack("2 T 7 3 9 T 4")
    table_id = await seven_choosing(database)
    for who, action in ((1, Betting.PLACE), (2, Betting.PLACE), (1, Betting.DEAL)):
        await database.write(betting.press, Invoker(who), table_id, 0, action)
    clock.now += 30
    racers = [
        database.write(playing.move, 1, table_id, 1, 0, Move.HIT),
        *[database.write(deadlines.expire, table_id, clock.now) for _ in range(2)],
    ]
    await together(*(racers if press_first else racers[::-1]))
    assert (await database.read(rounds.find, 1)).step == 1


async def test_one_player_gets_one_stake_however_many_are_tried(database, shoes):
    shoes.stack("T T 8 9")
    table_id = await seven_choosing(database)
    await together(
        *[database.write(solo.deal, Invoker(1, guild), "100") for guild in range(1, 10)],
        database.write(betting.press, Invoker(1), table_id, 0, Betting.PLACE),
        database.write(wallet.reset, 1, (await database.read(players.find, 1)).era),
    )
    assert await balance(database, 1) == 900


async def test_a_channel_gets_one_table(database):
    opened = await together(
        *[
            database.write(managing.open_table, Invoker(who, 50, channel_id=60), managing.TableOptions())
            for who in range(1, 9)
        ]
    )
    assert (len({table_id for table_id, _ in opened}), sum(is_new for _, is_new in opened)) == (1, 1)


async def test_a_round_is_graded_once(database, shoes):
    shoes.stack("T 7 6 T")
    await database.write(solo.deal, ANN, "100")
    await database.write(solo.move, ANN.player_id, 1, 0, Move.STAND)
    await together(
        grader.grade_backlog(database, Worker("one")), grader.catch_up(database, Worker("two"), ANN.player_id)
    )
    assert (await database.read(grades.report_card, ANN.player_id)).grades == [0, 0, 1, 0]
