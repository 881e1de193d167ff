"""Players from before there were badges get what their history shows, on both databases."""

import asyncio

import pytest

from bot.play import old_badges
from db import badges, grades, titles
from db.badges import NONE, Badge
from db.connection import open_database, sqlite_url
from db.grades import ReportCard
from db.upkeep import transfer
from tests.bot.play.test_badges import PUSH, held, play, reset
from tests.cogs.daily.playing import play_daily
from tests.cogs.tournaments.hall import LOSE, WIN
from tests.release.released import VERSIONS, write_database
from tests.support import assert_audit_clean, erase, restore

LAST = 2**64 - 1


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    monkeypatch.setattr(old_badges, "SEATS_A_READ", 2)
    monkeypatch.setattr(old_badges, "PLAYERS_A_WRITE", 2)


async def as_if_just_upgraded(tx):
    for change in ("players SET badges = 0, badges_due = 1", "seats SET badges = 0", "stacks SET badges = 0"):
        await tx.run(f"UPDATE {change}")


async def test_every_part_of_a_history_counts(hall):
    database, shoes = hall.database, hall.shoes
    await play(database, shoes, WIN, WIN, PUSH, WIN, WIN, "Ah 9 K 9", LOSE)
    await reset(database)
    await hall.open()
    await hall.play(2, "As 9 Js 9", WIN, WIN)  # which make no streak
    await database.write(titles.award, 2, 7, titles.Title.BEST_PLAY)
    await play_daily(database, hall.clock, LAST)
    await database.write(grades.save_report_card, LAST, ReportCard([0.0] * 25 + [0.1] + [0.0] * 24 + [0.1]))
    await database.write(as_if_just_upgraded)
    await asyncio.gather(old_badges.award_backlog(database), old_badges.award_backlog(database))
    blackjack = Badge.FIRST_WIN | Badge.FIRST_BLACKJACK
    assert [await held(database, player) for player in (1, 2, LAST)] == [
        blackjack | Badge.STREAK_3 | Badge.STREAK_5,
        blackjack | Badge.SUITED_BLACKJACK | Badge.ACE_AND_JACK_OF_SPADES | Badge.BEST_PLAY,
        Badge.FIRST_DAILY | Badge.PERFECT_DAILY | Badge.BEST_10 | Badge.BEST_25,
    ]


async def test_no_streak_runs_across_a_reset(database, shoes):
    await play(database, shoes, WIN, WIN)
    for stacked in ((WIN, LOSE, LOSE, LOSE, WIN, WIN), (WIN, WIN)):  # the first of these ends on the starting chips
        await reset(database)
        await play(database, shoes, *stacked)
    await database.write(as_if_just_upgraded)
    await old_badges.catch_up(database, 1)
    assert await held(database) == Badge.FIRST_WIN


async def test_an_old_badge_is_never_announced(database, shoes):
    await play(database, shoes, WIN, "Ah 9 K 9", LOSE)
    await database.write(as_if_just_upgraded)
    assert await play(database, shoes, WIN) == [NONE]
    await old_badges.catch_up(database, 1)
    assert await play(database, shoes, "Ah 9 K 9", WIN) == [NONE, Badge.STREAK_3]


async def test_a_stop_loses_nothing_and_a_deletion_meanwhile_leaves_nothing(database, shoes, monkeypatch):
    for player in (1, 2):
        await play(database, shoes, WIN, player=player)
    await database.write(as_if_just_upgraded)
    search = old_badges._earned

    async def stopped(database, player_id):
        raise InterruptedError

    async def deleted_and_back(database, player_id):
        earned = await search(database, player_id)
        if player_id == 1:
            await erase(database, 1)
            await play(database, shoes, LOSE)
        return earned

    monkeypatch.setattr(old_badges, "_earned", stopped)
    with pytest.raises(InterruptedError):
        await old_badges.award_backlog(database)
    monkeypatch.setattr(old_badges, "_earned", deleted_and_back)
    await old_badges.award_backlog(database)
    assert [await held(database, player) for player in (1, 2)] == [NONE, Badge.FIRST_WIN]


@pytest.mark.parametrize("how", ["upgrade", "restore"])
@pytest.mark.parametrize("version", VERSIONS)
async def test_a_released_database(version, how, database_url, tmp_path):
    write_database(file := tmp_path / "released.db", version)
    if how == "restore":
        await restore(file, database_url)
    async with open_database(sqlite_url(file)) as old, open_database(database_url) as database:
        if how == "upgrade":
            await transfer.copy(old, database)
        await old_badges.award_backlog(database)
        assert await database.read(badges.players_due, 1) == []
        for badge, query in {
            Badge.FIRST_WIN: "SELECT player_id FROM seats WHERE net > 0",
            Badge.GOOD_COMPANY: "SELECT player_id FROM seats WHERE round_id IN "
            "(SELECT round_id FROM seats WHERE seat > 0 AND net IS NOT NULL)",
            Badge.FIRST_DAILY: "SELECT player_id FROM daily_runs WHERE streak > 0",
            Badge.MOST_CHIPS: "SELECT player_id FROM titles WHERE most_chips > 0",
        }.items():
            sql = f"SELECT badges & {int(badge)}, id IN ({query} AND player_id IS NOT NULL) FROM players"
            rows = await database.read(lambda tx, sql=sql: tx.rows(sql))
            assert [bool(has) for has, _ in rows] == [bool(deserves) for _, deserves in rows]
            assert any(has for has, _ in rows) or badge is not Badge.FIRST_WIN
        await assert_audit_clean(database)
