"""A break's length, and what it outlasts, on both databases."""

import pytest

from bot.play import Invoker, Refusal, breaks, deletion
from cogs.solo import service as solo
from db.connection import open_database, sqlite_url
from db.upkeep import backups
from tests.support import contents, restore

ANN, DAY = Invoker(2**64 - 1, 9), 86_400


async def test_it_ends_on_time_and_leaves_nothing_behind(database, clock):
    await database.write(breaks.start, ANN.player_id, DAY)
    clock.now += DAY - 1
    with pytest.raises(Refusal, match="on a break"):
        await database.write(solo.deal, ANN, "10")
    with pytest.raises(Refusal, match="on a break"):
        await database.read(solo.betting_terms, ANN, None)
    clock.now += 1
    await deletion.tidy_up(database)
    assert not any((await database.read(contents)).values())
    assert (await database.write(solo.deal, ANN, "10")).round_id


async def test_a_second_break_can_only_make_it_longer(database, clock):
    week = await database.write(breaks.start, ANN.player_id, 7 * DAY)
    assert week == clock.now + 7 * DAY == await database.write(breaks.start, ANN.player_id, DAY)
    clock.now += DAY
    assert await database.write(breaks.start, ANN.player_id, 7 * DAY) == week + DAY
    await database.write(breaks.start, 1, 1)
    clock.now += 2
    await deletion.tidy_up(database)
    assert await database.read(breaks.ends_at, ANN.player_id) == week + DAY


async def test_restoring_an_older_backup_does_not_end_it(database, database_url, tmp_path):
    earlier = await database.write(breaks.start, 1, 30 * DAY)
    await backups.write(database, tmp_path / "saved.db", None)
    until = await database.write(breaks.start, ANN.player_id, DAY)
    await restore(tmp_path / "saved.db", database_url)
    assert [await database.read(breaks.ends_at, each) for each in (1, ANN.player_id)] == [earlier, until]


@pytest.mark.parametrize(("saved_days", "live_days"), [(30, 1), (7, 30)])
async def test_a_restore_over_another_database_keeps_the_breaks_of_both(
    database, database_url, tmp_path, clock, saved_days, live_days
):
    async with open_database(sqlite_url(tmp_path / "lost.db"), clock=clock) as lost:
        ends = [await lost.write(breaks.start, 1, saved_days * DAY)]
        await backups.write(lost, tmp_path / "saved.db", None)
    ends.append(await database.write(breaks.start, 2, live_days * DAY))
    for _ in range(2):
        await restore(tmp_path / "saved.db", database_url)
        assert [await database.read(breaks.ends_at, each) for each in (1, 2, 3)] == [*ends, 0]
    assert await database.write(breaks.start, 2, 1) == ends[1]
