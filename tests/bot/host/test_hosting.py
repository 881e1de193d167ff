"""The host's commands: run, audit, backup, restore, copy-db and the doctor's options."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.bot.host.command_line import run
from tests.release.released import write_database

pytestmark = pytest.mark.usefixtures("empty_folder")


def test_a_missing_token_says_how_to_fix_it():
    result = run("run")
    assert result.exit_code == 1
    assert "DISCORD_TOKEN is not set. Copy .env.example" in result.stderr


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("sqlite:///notes.txt/bot.db", "notes.txt"),
        ("sqlite:///notes.txt", "not a database"),
        ("sqlite:///.", "is a folder"),
        ("mysql://user:hunter2@127.0.0.1/x", "the URL must be"),
    ],
)
def test_an_unusable_database_says_how_to_fix_it(url, cause):
    Path("notes.txt").write_text("not a database " * 100)
    result = run("run", DISCORD_TOKEN="token", DATABASE_URL=url)
    assert result.exit_code == 1
    assert cause in result.stderr
    assert "Check DATABASE_URL" in result.stderr
    assert "hunter2" not in result.stderr


def test_an_audit_of_nothing_is_not_a_clean_audit():
    result = run("audit")
    assert (result.exit_code, list(Path().iterdir())) == (1, [])
    assert "there is no database" in result.stderr


def test_audit_backup_restore_and_copy(database_url):
    with closing(sqlite3.connect("blackjack.db")) as old:
        old.executescript((Path(__file__).parents[2] / "db/fixtures/schema_1.sql").read_text())
    assert run("audit").exit_code == 0
    assert run("backup", "saved.db").exit_code == 0
    assert "exists already" in run("backup", "saved.db").stderr
    with closing(sqlite3.connect("blackjack.db")) as old, old:
        old.execute("UPDATE players SET balance = balance + 1")
    failed = run("audit")
    assert (failed.exit_code, "differs from the ledger" in failed.stdout) == (1, True)
    assert "Audit clean" in run("restore", "saved.db").stdout
    assert len(list(Path().glob("before-restore-*.db"))) == 1
    target = database_url.replace("blackjack.db", "copy.db")
    assert "Audit clean" in run("copy-db", "blackjack.db", target).stdout
    assert "already holds data" in run("copy-db", "blackjack.db", target).stderr


def test_copy_db_does_not_take_an_address_for_a_file_name():
    result = run("copy-db", "host=/nowhere password='hunter2", "new.db")
    assert (result.exit_code, "name=value" in result.stderr, "hunter2" in result.stderr) == (1, True, False)


@pytest.mark.parametrize("channel", ["#casino", "12", "9" * 20])
def test_the_doctor_says_how_to_name_a_channel(channel, monkeypatch):
    monkeypatch.delattr("bot.host.doctor.report.examine")
    assert "Copy Link" in run("doctor", "--channel", channel).stderr


def test_a_restore_says_when_it_cannot_know_who_has_deleted_their_data():
    write_database(Path("saved.db"))
    assert ["stored again" in run("restore", "saved.db").stdout for _ in range(2)] == [True, False]
    Path("blackjack.db").write_text("not a database " * 100)
    assert "stored again" in run("restore", "saved.db").stdout


def test_a_database_error_says_where_the_url_came_from():
    assert "DATABASE_URL from the defaults" in run("audit").stderr
    Path(".env").write_text("DATABASE_URL=sqlite:///mine.db")
    assert "DATABASE_URL from .env line 1" in run("backup", "saved.db").stderr
    assert "DATABASE_URL from the environment" in run("audit", DATABASE_URL="sqlite:///other.db").stderr
