import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.host.cli import main
from bot.settings import Settings, SettingsError, load_settings
from tests.release.released import write_database

RECORD = {
    "table": "classic",
    "hit_soft_17": True,
    "cards": ["8s", "6h", "8d", "Kc", "3h", "Td", "9s", "7c"],
    "seats": [{"bet": 50, "balance": 1000, "moves": ["split", "double", "stand"]}],
}
REPORT = {
    "finished": True,
    "legal": [],
    "dealer": ["6h", "Kc", "7c"],
    "seats": [
        {
            "net": 150,
            "hands": [
                {"cards": ["8s", "3h", "9s"], "bet": 100, "result": "win"},
                {"cards": ["8d", "Td"], "bet": 50, "result": "win"},
            ],
        }
    ],
}


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("bot.host.runner.stop_signal", lambda: None)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)


def run(*args, stdin=None, **env):
    return CliRunner().invoke(main, args, input=stdin, env=env, catch_exceptions=False)


def seat(**changes):
    return {"seats": [RECORD["seats"][0] | changes]}


def replayed(*lines):
    result = run("replay", "-", "--json", stdin="\n".join(lines))
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


def test_replay_gives_the_documented_report():
    assert replayed(json.dumps(RECORD)) == (0, [REPORT])


def test_replay_for_a_person():
    assert (
        "8♠ 3♥ 9♠ (20), bet 100. Won: the dealer bust with 23. Return 200, net +100."
        in run("replay", "-", stdin=json.dumps(RECORD)).stdout
    )


def test_replay_reads_records_as_people_save_them():
    untidy = RECORD | seat(bet=50.0, moves=["SPLIT", " Double", "stand "])
    untidy |= {"table": " Classic", "note": "x", "cards": ["8S", "6♥", " 8d", "kc", "3h", "10d", "9s", "7c"]}
    assert replayed("\ufeff" + json.dumps(untidy) + "\r", "  ", "", json.dumps(RECORD)) == (0, [REPORT, REPORT])


def test_an_unfinished_replay_shows_only_the_upcard():
    _, [report] = replayed(json.dumps({"seed": "00" * 32, "phrase": "luck", "seats": [{"bet": 10}]}))
    assert (report["finished"], report["dealer"], report["legal"]) == (False, ["5d"], ["hit", "stand", "double"])
    assert report["seats"] == [{"net": None, "hands": [{"cards": ["6d", "Kd"], "bet": 10, "result": None}]}]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (seat(moves=["surrender"]), "not at this table"),
        (seat(moves=["split", "double", "stand", "hit"]), "round over"),
        (seat(moves=["fold"]), "fold"),
        (seat(balance=60), "too few chips"),
        (seat(balance=40), "more than the balance"),
        (seat(bet=12.5), "whole number"),
        (seat(bet=501), "10 to 500"),
        (seat(bet=True), "bet"),
        (seat(bet=1e300), "bet"),
        ({"seats": []}, "1 to 7 seats"),
        ({"seats": RECORD["seats"] * 8}, "1 to 7 seats"),
        ({"table": "vegas"}, "no table 'vegas'"),
        ({"cards": ["8s", "6h"]}, "ran out"),
        ({"cards": ["1x"]}, "not a card"),
        ({"seed": "00" * 32}, "not both"),
        ({"cards": None, "seed": "abc"}, "64 hexadecimal"),
        ({"decks": 9}, "1 to 8 decks"),
        ({"decks": True}, "decks: give a number, not true"),
        (seat(Balance=60), "did you mean 'balance'"),
        ({"note": "x" * 70_000}, "at most 65,536"),
        ("{", "one line of JSON"),
        ("[" * 5_000, "JSON"),
        ("[]", "object"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_line_names_its_cause_and_the_rest_still_play(bad, cause):
    status, [error, good] = replayed(bad if isinstance(bad, str) else json.dumps(RECORD | bad), json.dumps(RECORD))
    assert (status, good) == (1, REPORT)
    assert cause in error["error"]


def test_advise_lists_only_legal_moves():
    advice = json.loads(run("advise", "T 6", "T", "--json").stdout)
    assert (advice["best"], list(advice["ev"])) == ("hit", ["hit", "stand", "double"])
    assert advice["ev"]["stand"] == pytest.approx(-0.541, abs=1e-3)
    assert json.loads(run("advise", "10", "6", "k", "--table", "CASINO", "--json").stdout)["best"] == "surrender"


def test_advise_follows_the_options():
    assert "Best move: stand" in run("advise", "a,7", "2").stdout
    assert "Best move: double" in run("advise", "a,7", "2", "--hit-soft-17").stdout


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (("A A A A", "A", "--decks", "1"), "5 aces"),
        (("T 9 5", "6"), "bust"),
        (("T 6", "T", "--table", "x"), "no table"),
    ],
)
def test_an_impossible_hand_names_its_cause(args, cause):
    result = run("advise", *args)
    assert result.exit_code != 0
    assert cause in result.stderr


def test_edge_chart_and_simulate_agree_on_the_table():
    table = ("--table", "After Hours")
    assert json.loads(run("edge", *table, "--json").stdout) == {"edge_percent": pytest.approx(0.971414, abs=0.002)}
    assert "0.97%" in run("chart", *table, "--png", "chart.png").stdout
    assert Path("chart.png").read_bytes().startswith(b"\x89PNG")
    printed = run("simulate", "--rounds", "1k", "--seed", "1", *table).stdout
    assert re.search(r"1,000 rounds\nMeasured edge: .*confidence interval.*\nComputed edge: 0.971", printed)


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


def test_env_files_as_people_save_them(monkeypatch):
    Path(".env").write_bytes(
        b'\xef\xbb\xbfdiscord_token = "abc" \r\n\r\nSHARD_COUNT=8\r\n'
        b"SHARD_IDS=0, 2 - 4\r\nLOG_LEVEL=debug\r\nMETRICS_PORT=\r\nRATE_LIMIT=5\r\n"
    )
    monkeypatch.setenv("RATE_LIMIT", "0")
    settings = load_settings()
    assert (settings.discord_token.get_secret_value(), settings.shard_ids) == ("abc", [0, 2, 3, 4])
    assert (settings.log_level, settings.metrics_port, settings.rate_limit) == ("DEBUG", None, 0)


@pytest.mark.parametrize(
    "line", ["RATE_LIMIT=fast", "SHARD_IDS=1", "SHARD_IDS=one", "SHARD_IDS=3-1", "METRICS_PORT=70000"]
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


def test_copy_db_does_not_take_an_address_for_a_file_name():
    result = run("copy-db", "host=/nowhere password='hunter2", "new.db")
    assert (result.exit_code, "name=value" in result.stderr, "hunter2" in result.stderr) == (1, True, False)


def test_a_folder_named_env_is_passed_over_and_a_file_in_utf_16_is_not():
    Path(".env").mkdir()
    assert load_settings().rate_limit == 60
    Path(".env").rmdir()
    Path(".env").write_text("RATE_LIMIT=5", "utf-16")
    assert "Save it again as UTF-8" in run("audit").stderr


@pytest.mark.parametrize("channel", ["#casino", "12", "9" * 20])
def test_the_doctor_says_how_to_name_a_channel(channel, monkeypatch):
    monkeypatch.delattr("bot.host.doctor.report.examine")
    assert "Copy Link" in run("doctor", "--channel", channel).stderr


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
    with pytest.raises(SettingsError, match="line 2 has PGSSLMODE"):
        load_settings()
    monkeypatch.setenv("PGSSLMODE", "verify-full")  # as Compose passes the file on
    assert load_settings().database_url == "postgresql://127.0.0.1/x"


def test_a_later_empty_line_does_not_undo_a_setting_in_silence():
    Path(".env").write_text("DATABASE_URL=sqlite:///mine.db\nDATABASE_URL=\n")
    assert "line 2 empties DATABASE_URL" in run("audit").stderr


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


def test_a_key_that_resembles_none_changes_nothing_but_gets_a_warning():
    clean = run("replay", "-", "--json", stdin=json.dumps(RECORD))
    noted = run("replay", "-", "--json", stdin="\n" + json.dumps(RECORD | {"note": "mine"}))
    assert (noted.exit_code, noted.stdout, clean.stderr) == (0, clean.stdout, "")
    assert noted.stderr == "Line 2: warning: ignored unknown keys: ['note']\n"


def test_a_misspelt_key_is_an_error_and_not_a_warning():
    result = run("replay", "-", stdin=json.dumps(RECORD | {"hit_soft17": False}))
    assert (result.exit_code, result.stderr) == (1, "")
    assert result.stdout == "Line 1: error: there is no key 'hit_soft17'; did you mean 'hit_soft_17'?\n"


def python(*args, stdin="", **env):
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])} | env
    return subprocess.run(
        [sys.executable, *args], input=stdin.encode(), env=env, stdout=subprocess.PIPE, check=True
    ).stdout


@pytest.mark.parametrize("encoding", ["cp1252", "cp437"])
def test_python_m_bot_prints_suits_as_letters_where_the_encoding_has_none(encoding):
    printed = python("-m", "bot", "replay", "-", stdin=json.dumps(RECORD), PYTHONIOENCODING=encoding).decode(encoding)
    assert "8s 3h 9s (20), bet 100" in printed
    assert "?" not in printed


def test_numpy_starts_with_one_thread():
    script = """
import runpy, sys, threadpoolctl, bot.host.cli
assert "numpy" not in sys.modules
try:
    runpy.run_module("bot", run_name="__main__")
finally:
    print({pool["num_threads"] for pool in threadpoolctl.threadpool_info()})
"""
    assert python("-c", script, "advise", "T 6", "T", OPENBLAS_NUM_THREADS="8").splitlines()[-1] == b"{1}"


def test_every_setting_is_documented():
    example = (Path(__file__).parents[3] / ".env.example").read_text()
    assert set(re.findall(r"^#?([A-Z_]+)=", example, re.MULTILINE)) == {name.upper() for name in Settings.model_fields}


def test_one_simulated_round_is_still_json():
    assert json.loads(run("simulate", "--rounds", "1", "--json").stdout)["margin_percent"] is None
