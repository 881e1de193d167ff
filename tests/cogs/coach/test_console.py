"""The coach's console commands: advise, edge, chart and simulate."""

import json
import re
from pathlib import Path

import pytest

from tests.bot.host.command_line import run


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


def test_edge_chart_and_simulate_agree_on_the_table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = ("--table", "After Hours")
    assert json.loads(run("edge", *table, "--json").stdout) == {"edge_percent": pytest.approx(0.971414, abs=0.002)}
    assert "0.97%" in run("chart", *table, "--png", "chart.png").stdout
    assert Path("chart.png").read_bytes().startswith(b"\x89PNG")
    printed = run("simulate", "--rounds", "1k", "--seed", "1", *table).stdout
    assert re.search(r"1,000 rounds\nMeasured edge: .*confidence interval.*\nComputed edge: 0.971", printed)


def test_one_simulated_round_is_still_json():
    assert json.loads(run("simulate", "--rounds", "1", "--json").stdout)["margin_percent"] is None
