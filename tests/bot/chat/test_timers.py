import asyncio
from types import SimpleNamespace

import pytest

from bot.chat.pace import Pace
from bot.chat.timers import Timed, Timers
from bot.play.invoker import Invoker
from cogs.tables.service import deadlines as table_clock
from cogs.tables.service import managing, playing
from db.tables import deadlines


async def alive(_):
    return True


async def test_idle_tables_are_resumed_unpainted_and_close_spread_out(database, clock, monkeypatch):
    for channel in range(120):
        await database.write(managing.open_table, Invoker(1, 7, channel_id=channel + 10), managing.TableOptions())
    painted, write = [], database.write

    async def slow_write(*args):
        clock.now += 0.06  # together, longer than a stall
        return await write(*args)

    monkeypatch.setattr(database, "write", slow_write)
    monkeypatch.setattr("bot.chat.discord_clock.clock", clock)
    for module in ("bot.chat.timers", "bot.chat.discord_clock"):
        monkeypatch.setattr(f"{module}.time", SimpleNamespace(monotonic=clock))
    timed = Timed("table", deadlines, table_clock.expire, table_clock.resume, lambda _: painted.append(clock.now))
    timers = Timers(database, lambda _: 0, alive)
    timers.kinds["test"] = [timed]
    timers.shard_up(0)
    resumed = clock.now
    while clock.now < resumed + playing.IDLE_SECONDS + table_clock.SPREAD_SECONDS + 20:
        await timers.tick()
        await asyncio.gather(*timers.tasks)
        clock.now += 3
    assert await database.read(deadlines, float("inf")) == []
    assert len(painted) == 120
    assert painted[0] >= resumed + playing.IDLE_SECONDS
    assert painted[-1] - painted[0] > table_clock.SPREAD_SECONDS / 2


async def test_an_event_before_a_deadline_proves_nothing_however_slowly_the_deadline_is_read(
    database, clock, monkeypatch
):
    probed, expired, read = [], [], database.read
    deadline = clock.now + 1

    async def one_deadline(tx, by):
        return [(1, 7, deadline)] if deadline <= by else []

    async def expire(tx, *_):
        expired.append(tx.now)

    async def resume(*_):
        pass

    async def dead(guild_id):
        probed.append(guild_id)
        return False

    async def slow_read(*args):
        clock.now += 2
        return await read(*args)

    monkeypatch.setattr("bot.chat.discord_clock.clock", clock)
    for module in ("bot.chat.timers", "bot.chat.discord_clock"):
        monkeypatch.setattr(f"{module}.time", SimpleNamespace(monotonic=clock))
    timers = Timers(database, lambda _: 0, dead)
    timers.kinds["test"] = [Timed("table", one_deadline, expire, resume, print)]
    timers.shard_up(0)
    await timers.tick()
    timers.note_event(7)
    monkeypatch.setattr(database, "read", slow_read)
    await timers.tick()
    await asyncio.gather(*timers.tasks)
    assert (probed, expired) == ([7], [])


@pytest.mark.parametrize(("share", "most"), [(1, 40), (1 / 2, 20), (1 / 16, 3), (1 / 100, 1)])
async def test_no_second_holds_more_than_a_process_s_share_however_late_it_wakes(
    share, most, clock, monkeypatch, seeded_chance
):
    async def oversleep(seconds):
        clock.now += seconds + seeded_chance.choice((0.001, 0.001, 0.001, 0.06))

    monkeypatch.setattr("bot.chat.pace.time", SimpleNamespace(monotonic=clock))
    monkeypatch.setattr("bot.chat.pace.asyncio", SimpleNamespace(Lock=asyncio.Lock, sleep=oversleep))
    pace, passed = Pace(share), []
    for _ in range(400):
        await pace.wait_for_slot()
        passed.append(clock.now)
    assert all(later - earlier >= 0.999_999 for earlier, later in zip(passed, passed[most:], strict=False))
    assert 0.85 <= len(passed) / (passed[-1] - passed[0]) / (40 * share) <= 1.02
