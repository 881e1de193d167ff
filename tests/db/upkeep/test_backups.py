"""A backup is whole or absent, and neither it nor any other reading command changes the database."""

import os
import sqlite3
from contextlib import closing

import pytest

from bot.host.audit import audit
from db import schema
from db.connection import open_database, sqlite_url
from db.database import DatabaseError
from db.upkeep import backups, startup
from db.upkeep.startup import stored_version
from tests.db.upkeep.snapshots import dump

pytestmark = pytest.mark.usefixtures("quick_locks")


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if not path.name.endswith(("-shm", ".lock"))}


async def look_at(url, folder):
    await backups.save(url, folder / "saved.db")
    async with backups.open_to_read(url) as database:
        assert (await audit(database)).problems == []
    assert 0 < await startup.dry_run(url) < schema.latest_version()
    await startup.copy_database(url, sqlite_url(folder / "moved.db"))


async def test_backup_audit_doctor_and_copy_leave_an_older_schema_as_it_is(old_url, released_file, tmp_path):
    version = await stored_version(old_url)
    await look_at(old_url, tmp_path)
    assert await stored_version(old_url) == version < schema.latest_version()
    assert dump(tmp_path / "saved.db") == dump(released_file)
    assert await stored_version(sqlite_url(tmp_path / "moved.db")) == schema.latest_version()


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
async def test_they_leave_a_file_the_same_byte_for_byte(released_file, tmp_path, tmp_path_factory, journal):
    with closing(sqlite3.connect(released_file)) as raw:
        raw.execute(f"PRAGMA journal_mode={journal}")
    before = files(tmp_path)
    await look_at(sqlite_url(released_file), tmp_path_factory.mktemp("elsewhere"))
    assert files(tmp_path) == before


async def test_a_backup_reads_a_killed_bots_journal_and_leaves_it_there(released_file, tmp_path, tmp_path_factory):
    with closing(sqlite3.connect(released_file, isolation_level=None)) as raw:
        raw.executescript("PRAGMA journal_mode=WAL; UPDATE players SET phrase = 'only in the journal'")
        as_killed = files(tmp_path)
    for name, content in as_killed.items():
        (tmp_path / name).write_bytes(content)
    await backups.save(sqlite_url(released_file), saved := tmp_path_factory.mktemp("elsewhere") / "saved.db")
    assert files(tmp_path) == as_killed
    assert "only in the journal" in str(dump(saved))


async def test_a_copy_knows_its_last_round_before_it_deals_one(database):
    async with database.session(write=True) as tx:
        await tx.set_last_round_id(1_000_016)
        assert await tx.last_round_id() == 1_000_016


async def test_a_copy_that_the_disk_has_no_room_to_finish_is_not_kept(tmp_path):
    with pytest.raises(DatabaseError, match="no room"), backups.atomic_file(tmp_path / "saved.db") as partial:
        for suffix in ("", "-wal"):  # as SQLite leaves them when it cannot write the journal back
            partial.with_name(partial.name + suffix).touch()
    assert not list(tmp_path.iterdir())


async def test_a_file_that_this_user_cannot_write_is_read_with_no_journal_left(released_file, tmp_path, monkeypatch):
    async with open_database(url := sqlite_url(released_file)):
        pass
    monkeypatch.setattr(os, "access", lambda *_: False)  # the tests may run as root
    async with backups.open_to_read(url) as database:
        assert (await audit(database)).rounds > 0
        assert list(tmp_path.iterdir()) == [released_file]
