from types import SimpleNamespace

from bot.services import tables
from bot.timers import Timers


async def test_many_tables_on_a_slow_database_are_resumed_once_and_then_expire(database, clock, monkeypatch):
    for channel in range(120):
        await database.write(tables.open_table, 1, 7, channel + 10, tables.Choices())
    painted, write = [], database.write

    async def slow_write(*args):
        clock.now += 0.06  # together, longer than a stall
        return await write(*args)

    monkeypatch.setattr(database, "write", slow_write)
    painter = SimpleNamespace(repaint_soon=lambda table_id, _: painted.append(table_id), overdue={})
    timers = Timers(database, painter, lambda _: 0, clock)
    timers.shard_up(0)
    for _ in range(tables.IDLE_SECONDS // 4 + 3):
        await timers.tick()
        clock.now += 4
    assert await database.read(tables.every_table) == []
    assert len(painted) == 2 * 120
