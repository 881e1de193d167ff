"""Reading the settings from .env and the environment."""

import os
import re
from pathlib import Path

import pytest

from bot.settings import Settings, SettingsError, load_settings, read_settings
from tests.bot.host.command_line import run

pytestmark = pytest.mark.usefixtures("empty_folder")


def test_env_files_as_people_save_them(monkeypatch):
    Path(".env").write_bytes(
        b'\xef\xbb\xbfdiscord_token = "abc" \r\n\r\nSHARD_COUNT=8\r\n'
        b"SHARD_IDS=0, 2 - 4\r\nLOG_LEVEL=debug\r\nMETRICS_PORT=\r\nRATE_LIMIT=5\r\nCARDS= Compact \r\n"
    )
    monkeypatch.setenv("RATE_LIMIT", "0")
    settings = load_settings()
    assert (settings.discord_token.get_secret_value(), settings.shard_ids) == ("abc", [0, 2, 3, 4])
    assert (settings.log_level, settings.metrics_port, settings.rate_limit) == ("DEBUG", None, 0)
    assert settings.cards == "compact"


@pytest.mark.parametrize(
    "line", ["RATE_LIMIT=fast", "SHARD_IDS=1", "SHARD_IDS=one", "SHARD_IDS=3-1", "METRICS_PORT=70000", "CARDS=emoji"]
)
def test_a_bad_setting_is_named_without_the_token(line):
    Path(".env").write_text(f"DISCORD_TOKEN=hunter2\n{line}\n")
    with pytest.raises(SettingsError, match=line.partition("=")[0]) as raised:
        load_settings()
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    "line",
    [
        'DATABASE_URL="sqlite:///hunter2.db',
        "DATABASE_URL='sqlite:///hunter2.db\n# the host's own",
        "DATABASE_URL='sqlite:///hunter2.db\n# the players'",
        "NOTE='mine\nDATABASE_URL=sqlite:///hunter2.db'",
        'DATABASE_URL=sqlite:///hunter2.db"',
        'DATABASE_URL="sqlite:///C:\\bots\\hunter2.db"',
        "DATABASE_URL: sqlite:///hunter2.db",
        "DATABASE_URL:postgresql://me:hunter2@127.0.0.1/x?sslmode=require",
        "DATABASE_URL sqlite:///hunter2.db",
        "set DATABASE_URL=sqlite:///hunter2.db",
        "$env:DATABASE_URL='sqlite:///hunter2.db'",
        "hunter2.pasted.alone",
    ],
)
def test_a_broken_line_stops_the_bot_and_is_named_without_its_value(line):
    Path(".env").write_text(f'# Mine\n\n\n{line}\nLOG_LEVEL="INFO"\n')
    result = run("audit")
    assert (result.exit_code, ".env line 4" in result.stderr, "hunter2" in result.stderr) == (1, True, False)


def test_other_programs_may_share_the_file(caplog):
    Path(".env").write_text('KEY="two\nlines"\nTZ\nNAME=mine\nDATABASE_URL=sqlite:///${NAME}.db\nDATABASE_URL_OLD=x\n')
    assert (load_settings().database_url, caplog.messages) == ("sqlite:///mine.db", [])


@pytest.mark.parametrize("token", ['"abc"', " 'abc' ", "“abc”"])
def test_quotes_that_reach_the_environment_are_not_part_of_the_value(token, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    assert load_settings().discord_token.get_secret_value() == "abc"


@pytest.mark.parametrize("address", ["psql 'postgresql://127.0.0.1/x'", "host=127.0.0.1 password='a b'"])
def test_an_address_keeps_its_own_quotes(address):
    Path(".env").write_text(f"DATABASE_URL={address}")
    assert load_settings().database_url == address


def test_a_folder_named_env_is_passed_over_and_a_file_in_utf_16_is_not():
    Path(".env").mkdir()
    assert load_settings().rate_limit == 60
    Path(".env").rmdir()
    Path(".env").write_text("RATE_LIMIT=5", "utf-16")
    assert "Save it again as UTF-8" in run("audit").stderr


def test_a_pipe_that_is_written_once_is_read_once():
    reading, writing = os.pipe()
    os.write(writing, b"RATE_LIMIT=5\n")
    os.close(writing)
    Path(".env").symlink_to(f"/dev/fd/{reading}")
    assert load_settings().rate_limit == 5
    os.close(reading)


def test_an_overridden_setting_gets_a_warning(monkeypatch, caplog):
    Path(".env").write_text("\nDISCORD_TOKEN=new\nRATE_LIMIT=5\n")
    monkeypatch.setenv("DISCORD_TOKEN", "old")
    monkeypatch.setenv("RATE_LIMIT", "5")
    load_settings()
    assert caplog.messages == ["Warning: DISCORD_TOKEN in the environment wins over the different one in .env line 2."]


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("DATABSE_URL=sqlite:///hunter2.db", "DATABASE_URL"),
        ("database-url=sqlite:///hunter2.db", "DATABASE_URL"),
        ("DB=postgresql://me:hunter2@127.0.0.1/x", "DATABASE_URL"),
        ("DATABASE=hunter2.db", "DATABASE_URL"),
        ("SHARD_ID=1", "SHARD_IDS"),
        ("RATELIMIT=0", "RATE_LIMIT"),
    ],
)
def test_a_misspelt_setting_stops_the_start_before_any_database_is_made(line, meant):
    Path(".env").write_text(f"DISCORD_TOKEN=token\n{line}\n")
    result = run("run")
    assert (result.exit_code, "hunter2" in result.stderr, list(Path().glob("*.db"))) == (1, False, [])
    assert re.search(rf"\.env line 2 .* Rename it to {meant}", result.stderr)


def test_a_misspelt_setting_in_the_environment_stops_it_too_and_other_names_do_not():
    for name, value in {"DATABSE_URL": "x", "DB_URL": "sqlite:///mine.db", "SHRAD_IDS": "0"}.items():
        assert f"has {name}, which is not a setting" in run("audit", **{name: value}).stderr
    Path(".env").write_text("DATABASE_USER=me\nDATABASE_NAME=theirs")
    others = {"DATABASE_USER": "me", "NPM_CONFIG_LOGLEVEL": "warn", "THEIRS": "postgresql://127.0.0.1/x"}
    assert "there is no database" in run("audit", **others).stderr


def test_protection_that_is_asked_for_where_the_driver_cannot_see_it_stops_the_start(monkeypatch):
    Path(".env").write_text("DATABASE_URL=postgresql://127.0.0.1/x\nPGSSLMODE=verify-full\n")
    monkeypatch.setenv("pgsslmode", "verify-full")  # which libpq does not read either
    with pytest.raises(SettingsError, match="line 2 has PGSSLMODE"):
        load_settings()
    monkeypatch.setenv("PGSSLMODE", "verify-full")  # as Compose passes the file on
    assert load_settings().database_url == "postgresql://127.0.0.1/x"


def test_a_later_empty_line_does_not_undo_a_setting_in_silence():
    Path(".env").write_text("DATABASE_URL=sqlite:///mine.db\nDATABASE_URL=\n")
    assert "line 2 empties DATABASE_URL" in run("audit").stderr


def test_every_setting_is_documented():
    example = (Path(__file__).parents[2] / ".env.example").read_text()
    assert set(re.findall(r"^#?([A-Z_]+)=", example, re.MULTILINE)) == {name.upper() for name in Settings.model_fields}


def test_a_broken_line_is_reported_once_and_the_other_lines_are_still_read(caplog):
    Path(".env").write_text('RATE_LIMIT=5\nSHARD_COUNT="2\\t3"\nMETRICS_PORT 9100\n')
    settings, problems, _ = read_settings()
    assert [problem.text[:11] for problem in problems] == [".env line 2", ".env line 3"]
    assert (settings.rate_limit, settings.shard_count, caplog.messages) == (5, None, [])
