"""What a restore keeps, voids and refuses."""

import re
import sqlite3
import time
from contextlib import closing

import pytest

from blackjack.rules import Move
from bot.play import deletion
from bot.play.invoker import Invoker
from bot.play.refusals import Refusal
from bot.workers import Worker
from cogs.daily import service as daily
from cogs.solo import service as solo
from cogs.tables.service import betting, managing, playing
from cogs.tables.service.betting import Betting
from db import personal, players
from db.connection import open_as_is, open_database, sqlite_path, sqlite_url
from db.database import DatabaseError, InUse
from db.schema import TABLES, migrations
from db.tables import TablePhase
from db.upkeep import backups, run_lock
from db.upkeep.run_lock import Shard
from tests.support import assert_audit_clean, contents, erase, restore

ANN, BOB, CAT, GUILD = 2**64 - 1, 222, 333, 7
BLACKJACK, SIXTEEN = "A T K 9", "T 9 6 8 T"

pytestmark = pytest.mark.usefixtures("quick_locks")


@pytest.fixture
def back_up(database_url, tmp_path):
    async def save(name="saved.db"):
        await backups.save(database_url, tmp_path / name)
        return tmp_path / name

    return save


async def play(database, shoes, *player_ids):
    for player_id in player_ids:
        shoes.stack(BLACKJACK)
        await database.write(solo.deal, Invoker(player_id, GUILD, name=f"Player {player_id}"), "10")


async def delete(database, player_id):
    await erase(database, player_id)
    await deletion.finish_erasing(database, player_id)


async def stored_players(database):
    return {who for who in (ANN, BOB, CAT) if (await database.read(players.find, who)).era}


async def test_finished_play_returns_with_new_next_seeds_and_no_round_id_is_reused(
    database, database_url, shoes, back_up
):
    await play(database, shoes, ANN, BOB)
    saved, before = await back_up(), await database.read(contents)
    seed = (await database.read(players.find, ANN)).next_seed
    later = await database.write(solo.deal, Invoker(CAT), "10")
    done = await restore(saved, database_url)
    after = await database.read(contents)
    assert [table for table in TABLES if before[table] != after[table]] == ["players"]
    assert (await database.read(players.find, ANN)).next_seed != seed
    assert (await database.write(solo.deal, Invoker(CAT), "10")).round_id > later.round_id
    assert (done.voided, done.kept_deleted, done.knows_deletions) == (0, 0, True)
    assert saved.stat().st_mode & 0o077 == done.replaced.stat().st_mode & 0o077 == 0
    async with open_database(sqlite_url(done.replaced)) as kept:
        assert (await kept.read(players.find, CAT)).last_solo == later.round_id


async def test_an_open_solo_round_is_void_and_every_stake_in_it_returns(database, database_url, shoes, back_up):
    await play(database, shoes, ANN)
    before = await database.read(players.find, ANN)
    shoes.stack("8 9 8 8 2 3 T")
    opened = await database.write(solo.place, Invoker(ANN, GUILD), 1, "classic", 500)
    await database.write(solo.move, ANN, opened.round_id, 0, Move.SPLIT)
    assert (await restore(await back_up(), database_url)).voided == 1
    after = await database.read(players.find, ANN)
    assert (after.balance, after.tally, after.open_round) == (before.balance, before.tally, None)
    with pytest.raises(Refusal, match="That round is not"):
        await database.write(solo.move, ANN, opened.round_id, 1, Move.STAND)
    pressed_again = await database.write(solo.place, Invoker(ANN, GUILD), 1, "classic", 500)
    assert (pressed_again.round_id, pressed_again.balance) == (before.last_solo, before.balance)
    await assert_audit_clean(database)


async def bet(database, table_id, cycle, *player_ids):
    for player_id in player_ids:
        await database.write(betting.press, Invoker(player_id), table_id, cycle, Betting.CHIP, 100)
        await database.write(betting.press, Invoker(player_id), table_id, cycle, Betting.PLACE)


@pytest.mark.parametrize("seated", [(ANN,), (ANN, BOB)], ids=["betting", "in play"])
async def test_a_table_returns_its_stakes_and_deals_again(database, database_url, shoes, back_up, seated):
    table_id, _ = await database.write(
        managing.open_table, Invoker(ANN, GUILD, channel_id=5), managing.TableOptions(seats=2)
    )
    shoes.stack("T T 9 6 6 8")
    await bet(database, table_id, 0, *seated)
    await restore(await back_up(), database_url)
    state = await database.read(playing.state, table_id)
    assert (state.table.phase, state.round, state.table.clock_waiting_for_screen) == (TablePhase.IDLE, None, True)
    assert [(await database.read(players.find, who)).balance for who in (ANN, BOB)] == [10_000] * 2
    await assert_audit_clean(database)
    await bet(database, table_id, state.table.next_round, ANN, BOB)
    assert [seat.player_id for seat in (await database.read(playing.state, table_id)).round.seats] == [ANN, BOB]
    await assert_audit_clean(database)


async def test_the_days_questions_are_drawn_again_and_a_finished_run_stands(database, database_url, clock, back_up):
    clock.now, worker, asked = time.time(), Worker("test"), []
    for who, answers in ((ANN, 10), (BOB, 3)):
        run = await daily.start(database, worker, Invoker(who))
        for index in range(answers):
            run = await daily.answer(database, worker, Invoker(who), run.day, index, run.puzzle.moves[0])
    for _ in range(2):
        await daily.start(database, worker, Invoker(CAT))
        asked.append(await database.read(lambda tx: tx.value("SELECT puzzles FROM dailies")))
        await restore(await back_up(f"{len(asked)}.db"), database_url)
    assert asked[0] != asked[1]
    assert [len((await daily.start(database, worker, Invoker(who))).run.losses) for who in (ANN, BOB)] == [10, 0]


async def test_all_that_a_released_backup_has_open_is_void(released_file, database_url):
    assert (await restore(released_file, database_url)).voided > 0
    async with open_database(database_url) as database:
        await assert_audit_clean(database)
        at_stake = "SELECT COUNT(*) FROM players WHERE open_round IS NOT NULL OR open_table IS NOT NULL"
        assert await database.read(lambda tx: tx.value(at_stake)) == 0


async def test_a_deleted_player_stays_deleted_through_every_later_restore(database, database_url, shoes, back_up):
    await play(database, shoes, ANN, BOB)
    shoes.stack(SIXTEEN)
    opened = await database.write(solo.deal, Invoker(ANN, GUILD), "10")
    saved = await back_up()
    await database.write(solo.move, ANN, opened.round_id, 0, Move.STAND)
    await database.write(_start_afresh, ANN)
    await delete(database, ANN)
    await play(database, shoes, ANN)  # a new player, who must not get the old one's data
    for _ in range(2):
        done = await restore(saved, database_url)
        assert (done.kept_deleted, done.knows_deletions, await stored_players(database)) == (1, True, {BOB})
        assert "Player 18" not in str(await database.read(contents))
        assert await database.read(lambda tx: tx.value("SELECT COUNT(*) FROM rounds")) == 1
        await assert_audit_clean(database)


async def _start_afresh(tx, player_id):
    await players.start_afresh(tx, await players.lock_or_create(tx, player_id))


async def test_a_deletion_counts_against_a_backup_of_a_later_fresh_start(database, database_url, shoes, back_up):
    await play(database, shoes, ANN)
    earlier = await back_up("earlier.db")
    await database.write(_start_afresh, ANN)
    later = await back_up("later.db")
    await restore(earlier, database_url)
    await delete(database, ANN)
    assert (await restore(later, database_url)).knows_deletions
    assert await stored_players(database) == set()


async def test_no_deletion_is_inferred_for_someone_who_played_no_round(database, database_url, shoes, back_up):
    await play(database, shoes, ANN)
    await database.write(players.lock_or_create, CAT)
    saved = as_schema_8(await back_up())
    await delete_with_no_record(database, CAT)  # or the host put back a file from before they came
    await play(database, shoes, ANN)
    assert not (await restore(saved, database_url)).knows_deletions
    assert await stored_players(database) == {ANN, CAT}


async def test_a_player_who_came_back_before_the_backup_is_restored(database, database_url, shoes, back_up):
    await play(database, shoes, ANN)
    await delete(database, ANN)
    await play(database, shoes, ANN)
    await restore(await back_up(), database_url)
    assert await stored_players(database) == {ANN}


async def test_a_deletion_that_is_still_under_way_counts(database, database_url, shoes, back_up):
    await play(database, shoes, ANN)
    saved = await back_up()
    await database.write(personal.erase, ANN)
    await restore(saved, database_url)
    assert await stored_players(database) == set()


def as_schema_8(file):
    with closing(sqlite3.connect(file)) as raw:
        later = "".join(script for number, script in migrations().items() if number > 9)
        for kind, name in re.findall(r"CREATE (INDEX|TABLE) (\w+)", later):
            raw.execute(f"DROP {kind} IF EXISTS {name}")
        for table, column in re.findall(r"ALTER TABLE (\w+) +ADD COLUMN (\w+)", later):
            raw.execute(f"ALTER TABLE {table} DROP COLUMN {column}")
        raw.execute(re.search("CREATE INDEX stacks_by_place[^;]+", migrations()[6])[0])
        raw.executescript(
            "DROP TABLE deleted_eras; DROP TABLE compactions_due; DELETE FROM migrations WHERE version > 8"
        )
    return file


async def delete_with_no_record(database, player_id):
    await delete(database, player_id)
    await database.write(lambda tx: tx.run("DELETE FROM deleted_eras"))


@pytest.mark.parametrize("order", [(ANN, BOB), (BOB, ANN)])
async def test_a_deletion_under_an_older_release_counts(database, database_url, shoes, back_up, order):
    await play(database, shoes, *order)
    saved = as_schema_8(await back_up())
    await delete_with_no_record(database, ANN)
    done = await restore(saved, database_url)
    assert (await stored_players(database), done.knows_deletions) == ({BOB}, True)


@pytest.mark.parametrize("age", [as_schema_8, lambda file: file], ids=["older release", "this release"])
@pytest.mark.parametrize("played_on", [False, True])
async def test_nobody_is_deleted_for_being_absent_from_an_older_database(
    database, database_url, shoes, back_up, age, played_on
):
    await play(database, shoes, ANN)
    older = age(await back_up("older.db"))
    await play(database, shoes, BOB)
    await database.write(players.lock_or_create, CAT)
    newer = age(await back_up("newer.db"))
    await restore(older, database_url)
    await play(database, shoes, *[ANN] * played_on)
    done = await restore(newer, database_url)
    assert (await stored_players(database), done.knows_deletions) == ({ANN, BOB, CAT}, False)


@pytest.mark.parametrize("rounds", [0, 5])
async def test_nobody_is_deleted_for_being_absent_from_a_new_database(database, shoes, back_up, tmp_path, rounds):
    await play(database, shoes, ANN, BOB)
    saved, url = as_schema_8(await back_up()), sqlite_url(tmp_path / "new.db")
    async with open_database(url) as new:
        await play(new, shoes, *[CAT] * rounds)
        assert not (await restore(saved, url)).knows_deletions
        assert await stored_players(new) == {ANN, BOB}


async def test_a_restore_is_refused_under_any_running_shard(database, database_url, shoes, back_up):
    saved = await back_up()
    await play(database, shoes, ANN)
    async with run_lock.hold(database_url, [Shard(3, 4)]):
        with pytest.raises(InUse, match="shard 3 of 4"):
            await restore(saved, database_url)
    assert await stored_players(database) == {ANN}


async def test_a_restore_is_refused_while_an_older_release_has_the_file_open(old_file, tmp_path):
    await backups.save(url := sqlite_url(old_file), tmp_path / "saved.db")
    async with open_as_is(url) as running:
        await running.read(lambda tx: tx.value("SELECT 1 FROM players"))
        with pytest.raises(InUse, match="older release"):
            await restore(tmp_path / "saved.db", url)


async def test_deletions_are_read_from_a_file_whose_other_tables_are_damaged(tmp_path, shoes):
    url, saved = sqlite_url(tmp_path / "live.db"), tmp_path / "saved.db"
    async with open_database(url) as database:
        await play(database, shoes, ANN, BOB)
        await backups.save(url, saved)
        await delete(database, ANN)
    overwrite_the_ledger(sqlite_path(url))
    await restore(saved, url)
    async with open_database(url) as database:
        assert await stored_players(database) == {BOB}


@pytest.mark.parametrize("content", [b"", b"not a database" * 100])
async def test_restoring_a_file_that_is_no_backup_loses_nothing(filled, database_url, tmp_path, content):
    before = await filled.read(contents)
    (tmp_path / "bad.db").write_bytes(content)
    with pytest.raises(DatabaseError, match="not a"):
        await restore(tmp_path / "bad.db", database_url)
    assert await filled.read(contents) == before


def overwrite_header(file):
    with file.open("r+b") as raw:
        raw.write(b"x" * 100)


def overwrite_the_ledger(file, table="ledger"):
    with closing(sqlite3.connect(file)) as raw:
        [(page,)] = raw.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
    with file.open("r+b") as raw:
        raw.seek((page - 1) * 4096)
        raw.write(b"x" * 4096)


def overwrite_an_index_that_no_copy_reads(file):
    overwrite_the_ledger(file, "standings_by_skill")


def upgrade(file):
    with closing(sqlite3.connect(file)) as raw, raw:
        raw.execute("INSERT INTO migrations VALUES (999)")


@pytest.mark.parametrize(
    "damage", [overwrite_header, overwrite_the_ledger, overwrite_an_index_that_no_copy_reads, upgrade]
)
async def test_a_file_that_cannot_be_read_is_set_aside_by_a_restore_but_never_restored(old_file, tmp_path, damage):
    url, saved = sqlite_url(old_file), tmp_path / "saved.db"
    await backups.save(url, saved)
    damage(old_file)
    damaged = old_file.read_bytes()
    set_aside = (await restore(saved, url)).replaced
    assert set_aside.read_bytes() == damaged
    with pytest.raises(DatabaseError, match=set_aside.name):
        await restore(set_aside, url)
    async with open_database(url) as database:
        assert (await database.read(players.find, 1)).phrase == "lück"
        await assert_audit_clean(database)
    assert old_file.stat().st_mode & 0o077 == 0


async def test_a_restore_gets_past_text_that_damage_has_garbled(old_file, tmp_path):
    await backups.save(sqlite_url(old_file), tmp_path / "saved.db")
    old_file.write_bytes(old_file.read_bytes().replace("lück".encode(), b"\xff" * 5))
    await restore(tmp_path / "saved.db", sqlite_url(old_file))
    async with open_database(sqlite_url(old_file)) as database:
        assert (await database.read(players.find, 1)).phrase == "lück"
