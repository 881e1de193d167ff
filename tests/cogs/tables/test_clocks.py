"""Nobody is stood for a failure of ours, and no stake is held for ever."""

from datetime import timedelta

import pytest
from simcord._dpy_internals import _ClockDatetime

from bot.chat import outbox
from tests.cogs.tables.test_commands import two_seated
from tests.cogs.tournaments.test_commands import manage, open_one, public, read
from tests.e2e.casino import words


async def stood(casino):
    return await casino.database.read(lambda tx: tx.value("SELECT COUNT(*) FROM seats WHERE moves LIKE '%!'"))


def fail(casino, method, path):
    """Returns what ends the failure."""
    casino.env.inject_error(method, path, status=503, times=None)
    return casino.env.backend.faults.clear


@pytest.fixture
def patience(monkeypatch):
    """A tenth of the real one, which is slow to sit through."""
    assert outbox.OUT_OF_REACH_SECONDS == 600
    monkeypatch.setattr(outbox, "OUT_OF_REACH_SECONDS", 60)
    return 60


async def test_a_message_is_out_of_reach_after_long_failed_edits(casino, patience):
    await two_seated(casino)
    fail(casino, "PATCH", "/channels/*")
    await casino.env.advance_time(30 + patience)
    assert await stood(casino) == 1
    await casino.env.advance_time(45)
    assert await stood(casino) == 2


async def test_but_not_while_all_of_discord_is_failing(casino, patience):
    await two_seated(casino)
    fail(casino, "*", "*")
    await casino.env.advance_time(patience + 120)
    assert await stood(casino) == 1


@pytest.mark.parametrize("loss", ["deleted", "forbidden"])
async def test_a_turn_that_began_out_of_sight_starts_again_once_when_it_is_shown(casino, loss):
    table = await two_seated(casino)
    if loss == "deleted":
        await table.message.delete()
    else:
        casino.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    await casino.env.advance_time(52)
    for _ in range(2):
        assert f"{casino.bob.mention}, your turn" in words(await casino.slash(casino.bob, "table"))
        await casino.env.advance_time(14)
    assert await stood(casino) == 1
    await casino.env.advance_time(5)
    assert await stood(casino) == 2


@pytest.mark.parametrize("step", [-3_600, -20, 20, 3_600])
async def test_a_stepped_clock_neither_freezes_anything_nor_stands_anyone(casino, step, monkeypatch):
    await two_seated(casino)
    await casino.restart(rate_limit=6)
    await casino.env.advance_time(14)
    other = casino.join("other")
    hand = await casino.deal("T T 8 9", who=other)
    await casino.env.advance_time(1)
    await casino.press(other, hand, "Stand")
    while "limit" not in words(await casino.slash(other, "balance")):
        pass
    now = _ClockDatetime.now
    monkeypatch.setattr(_ClockDatetime, "now", lambda zone=None: now(zone) + timedelta(seconds=step))
    await casino.env.advance_time(14)
    assert await stood(casino) == 0
    assert "900 chips" in words(await casino.slash(other, "balance"))
    assert await casino.database.read(lambda tx: tx.value("SELECT COUNT(expected) FROM seats")) == 1
    await casino.env.advance_time(19)
    assert await stood(casino) == 1


async def test_a_restart_repaints_a_table_in_play_and_no_idle_one(casino):
    await casino.ann.slash(casino.guild.create_text_channel("idle"), "table")
    table = await two_seated(casino)
    sent = len(casino.env.http_requests)
    await casino.restart()
    await casino.env.advance_time(5)
    [edit] = [request for request in casino.env.http_requests[sent:] if request.method == "PATCH"]
    assert edit.path.endswith(str(table.id))
    assert edit.json["allowed_mentions"] == {"parse": []}


async def test_a_result_that_never_landed_is_shown_after_a_restart(casino):
    table = await two_seated(casino)
    await casino.press(casino.ann, table, "Stand")
    recover = fail(casino, "PATCH", "/channels/*")
    await casino.env.advance_time(32)
    shown = words(table)
    await casino.restart(downtime=1)
    recover()
    await casino.env.advance_time(6)
    assert "timed out" not in shown
    assert "timed out" in words(table)


async def test_a_restart_repaints_an_idle_table_whose_last_change_never_landed(casino):
    table = await casino.slash(casino.ann, "table")
    await casino.press(casino.bob, table, "Max")
    recover = fail(casino, "PATCH", "/channels/*")
    await casino.press(casino.bob, await casino.slash(casino.bob, "privacy"), "Delete", "Yes")
    await casino.restart(downtime=1)
    assert str(casino.bob.id) in words(table)
    recover()
    await casino.env.advance_time(6)
    assert str(casino.bob.id) not in words(table)


async def test_a_tournament_is_not_over_until_its_message_says_so(casino):
    board = await open_one(casino)
    recover = fail(casino, "PATCH", "/channels/*")
    await manage(casino, casino.manager, board, "End now", "Yes")
    await casino.env.advance_time(6)
    await casino.restart(downtime=1)
    recover()
    await casino.env.advance_time(35)
    assert "It ended" in read(casino, board)
    assert len(public(casino, "Tournament result")) == 1
