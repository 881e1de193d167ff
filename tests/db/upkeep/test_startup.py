"""What a start checks, saves and migrates."""

import asyncio
import os
import sqlite3
from contextlib import suppress

import pytest

from bot.host.runner import serving_database
from db import rounds, schema
from db.connection import open_as_is, open_database, sqlite_path, sqlite_url
from db.database import DatabaseError, InUse
from db.upkeep import backups, run_lock, startup
from db.upkeep.run_lock import Shard
from db.upkeep.startup import open_to_serve, stored_version
from tests.db.upkeep.snapshots import dump

pytestmark = pytest.mark.usefixtures("quick_locks")


async def test_a_start_saves_an_older_file_as_it_was_and_only_once(released_file, tmp_path):
    before = dump(released_file)
    for _ in range(2):
        async with open_to_serve(sqlite_url(released_file)) as database:
            assert await schema.version_of(database) == schema.latest_version()
    [copy] = tmp_path.glob("before-upgrade-*")
    assert dump(copy) == before
    assert copy.stat().st_mode & 0o077 == 0


async def test_a_failed_migration_leaves_the_file_as_it_was_and_no_copy(released_file, tmp_path, monkeypatch):
    before, scripts = dump(released_file), schema.migrations()
    monkeypatch.setattr(schema, "migrations", lambda: scripts | {99: "NOT SQL"})
    with pytest.raises(DatabaseError, match="syntax"):
        async with open_to_serve(sqlite_url(released_file)):
            pass
    assert (dump(released_file), list(tmp_path.glob("before-*"))) == (before, [])


async def test_nothing_is_migrated_under_a_bot_of_an_older_release(old_url):
    async def tick(database):
        """As every release does. It takes no lock."""
        while True:
            await database.read(lambda tx: tx.rows("SELECT id FROM shared_tables"))
            await asyncio.sleep(0.01)

    version = await stored_version(old_url)
    async with open_as_is(old_url) as running:
        ticking = asyncio.create_task(tick(running))
        with pytest.raises(InUse, match="older release"):
            async with open_to_serve(old_url):
                pass
        assert not ticking.done()
        ticking.cancel()
        with suppress(asyncio.CancelledError):
            await ticking
    assert await stored_version(old_url) == version
    async with open_to_serve(old_url):
        assert await stored_version(old_url) == schema.latest_version()


async def test_a_file_that_was_made_beforehand_is_kept_to_its_owner(tmp_path):
    (file := tmp_path / "blackjack.db").touch()
    file.chmod(0o666)
    async with open_database(sqlite_url(file)), open_to_serve(sqlite_url(file)):
        modes = [path.stat().st_mode & 0o777 for path in tmp_path.iterdir() if path.suffix != ".lock"]
    assert modes == [0o600] * 3


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
async def test_what_root_makes_belongs_to_the_folders_owner(tmp_path):
    os.chown(tmp_path, 1234, 1234)
    async with open_to_serve(sqlite_url(tmp_path / "blackjack.db")):
        assert [path.stat().st_uid for path in tmp_path.iterdir()] == [1234] * 5


async def test_an_old_sqlite_stops_the_start_and_fails_a_dry_run(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    url = sqlite_url(tmp_path / "blackjack.db")
    with pytest.raises(DatabaseError, match=r"SQLite 3\.34\.1, and the bot needs 3\.35"):
        async with open_to_serve(url):
            pass
    with pytest.raises(DatabaseError, match=r"3\.34\.1"):
        await startup.dry_run(url)
    assert not list(tmp_path.iterdir())


async def test_a_file_that_is_read_only_or_gone_is_noticed_at_the_start_and_later(tmp_path):
    url = sqlite_url(file := tmp_path / "blackjack.db")
    async with open_to_serve(url) as database:
        file.rename(moved := tmp_path / "moved.db")
        with pytest.raises(DatabaseError, match="moved or deleted"):
            await database.require_writable()
        moved.rename(file).chmod(0o444)
        with pytest.raises(DatabaseError, match="read-only"):
            await database.require_writable()
    with pytest.raises(DatabaseError, match=r"read-only.*chmod u\+w"):
        async with open_to_serve(url):
            pass
    with pytest.raises(DatabaseError, match="read-only"):
        await startup.dry_run(url)


async def test_a_read_only_postgres_stops_the_start(postgres_server):
    url = postgres_server.new_database()
    async with open_database(url) as database:
        alter = f"ALTER DATABASE {url.rpartition('/')[2]} SET default_transaction_read_only = on"
        await database.write(lambda tx: tx.run(alter))
    with pytest.raises(DatabaseError, match="read-only"):
        async with open_to_serve(url):
            pass


async def test_a_copy_is_refused_under_a_running_bot_and_never_migrates_a_full_target(
    released_file, database, database_url
):
    version = await stored_version(old := sqlite_url(released_file))
    async with run_lock.hold(old):
        with pytest.raises(InUse):
            await startup.copy_database(old, database_url)
    with pytest.raises(DatabaseError, match="already holds data"):
        await startup.copy_database(database_url, old)
    assert await stored_version(old) == version


async def test_shards_that_start_together_upgrade_once_and_all_run(old_url, tmp_path, monkeypatch):
    write, up = backups.write, []

    async def slowly(*args):
        await asyncio.sleep(2 * startup.WATCH_SECONDS)
        await write(*args)

    async def serve(number):
        async with open_to_serve(old_url, [Shard(number, 3)]) as database:
            up.append(number)
            while len(up) < 3:
                await database.read(lambda tx: tx.rows("SELECT id FROM shared_tables"))

    monkeypatch.setattr(backups, "write", slowly)
    async with asyncio.TaskGroup() as group:
        for number in range(3):
            group.create_task(serve(number))
    assert len(list(tmp_path.glob("before-upgrade-*"))) == bool(sqlite_path(old_url))


async def test_a_backup_put_in_place_by_hand_is_restored_before_play_and_only_once(released_file, tmp_path):
    await backups.save(sqlite_url(released_file), file := tmp_path / "blackjack.db")
    with pytest.raises(DatabaseError, match="use restore"):
        await startup.copy_database(sqlite_url(file), sqlite_url(tmp_path / "moved.db"))
    seeds = []
    for _ in range(2):
        async with serving_database(sqlite_url(file)) as database:
            assert await database.read(rounds.unfinished) == []
            seeds.append(await database.read(lambda tx: tx.rows("SELECT next_seed FROM players")))
    assert seeds[0] == seeds[1]
    assert seeds[0][0][0].hex().upper() not in str(dump(released_file))
