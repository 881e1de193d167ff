"""The coach's console commands: advise, edge, chart and simulate."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from cogs.coach.console import advise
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


@pytest.mark.parametrize(
    "words",
    [["A7 vs 9"], ["A7", "vs", "9"], ["A", "7", "9"], ["A7 vs 9", "9"], ["A7", "vs", "a", "nine"]],
)
def test_the_console_reads_a_hand_however_it_is_quoted(words):
    advice = json.loads(CliRunner().invoke(advise, [*words, "--json"]).stdout)
    assert (advice["best"], advice["hand"], advice["upcard"]) == ("hit", ["As", "7h"], "9s")


def test_the_console_takes_a_true_count_and_shorthand():
    def run(line, *more):
        return CliRunner().invoke(advise, [*line.split(), *more])

    printed = run("16 vs 10 TC +2 H17").stdout
    assert "dealer hits soft 17" in printed
    assert "Best move: stand, by the index\nThe true count is +2." in printed
    advice = json.loads(run("13 2 TC -3 --json --table", "2 decks 6:5").stdout)
    assert (advice["best"], advice["true_count"], advice["rules"]["decks"]) == ("hit", -3, 2)
    assert "No such option" in run("16 10 --hit").stderr
    assert "the cards give the count" in run("16 10 TC 1 --seen 5").stderr


def test_a_flag_leaves_alone_the_resplit_rule_that_shorthand_gives():
    by_flag = run("edge", "--table", "6D RSA", "--no-play-split-aces", "--json").stdout
    assert by_flag == run("edge", "--table", "6D RSA NHSA", "--json").stdout
    assert json.loads(by_flag)["edge_percent"] == pytest.approx(0.334, abs=0.001)


def test_the_console_takes_rules_as_flags():
    flags = ["--double-on", "9-11", "--no-surrender", "--table", "casino", "--decks", "2"]
    printed = CliRunner().invoke(advise, ["A7 vs 5", *flags]).stdout
    assert "Custom · 2 decks, dealer hits soft 17, blackjack pays 3:2, double on hard 9 to 11" in printed
    assert "Hand: A♠ 7♥ (soft 18) against 5♠\nBest move: stand" in printed
    assert "any, 9-11 or 10-11" in CliRunner().invoke(advise, ["A7 vs 5", "--double-on", "8"]).stderr
