import json
import re
from dataclasses import asdict

import pytest
from click.testing import CliRunner
from PIL import Image

import blackjack
from bot.host.cli import main

SHOE = "10 10 13 6 12 11 14 11 10 32"  # its values here are from Eric Farmer's analyser 7.6


def run(*args):
    return CliRunner().invoke(main, args, catch_exceptions=False)


def data(*args):
    return json.loads(run(*args, "--json").stdout)


def test_advise_and_edge_take_a_dealt_shoe():
    rules = "--no-play-split-aces", "--shoe", SHOE
    assert data("advise", "2 2", "7", *rules)["ev"]["split"] == pytest.approx(0.0900213661, abs=1e-8)
    assert data("edge", *rules)["edge_percent"] == pytest.approx(2.116287, abs=1e-5)
    assert "129 cards left" in run("edge", *rules).stdout


@pytest.mark.parametrize("command", [("advise", "T 6", "T"), ("advise", "16", "T"), ("edge",)])
def test_seen_cards_come_out_of_the_shoe(command):
    dealt = data(*command, "--shoe", "4 4 4 4 2 4 4 4 4 15")
    assert data(*command, "--decks", "1", "--seen", "5 5 K") == dealt != data(*command, "--decks", "1")
    assert data(*command, "--shoe", "4 4 4 4 3 4 4 4 4 16", "--seen", "5", "--seen", "q") == dealt


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (("edge", "--shoe", "0 0 0 0 0 0 0 0 0 0"), "nearly empty"),
        (("edge", "--shoe", ""), "ten counts"),
        (("edge", "--seen", "5 X"), "not a card"),
        (("advise", "8 8", "6", "--shoe", "4 4 4 4 4 4 4 1 4 16"), "takes 2 eights"),
    ],
)
def test_an_impossible_shoe_names_its_cause(args, cause):
    result = run(*args)
    assert result.exit_code == 1
    assert cause in result.stderr


def test_indices_as_json_text_and_a_picture(tmp_path):
    plays = data("indices")["plays"]
    assert plays[0] == {"hand": "insurance", "upcard": "A", "below": "decline", "move": "insure", "index": 3}
    assert {"T T", "soft 19", "16"} <= {play["hand"] for play in plays}
    lines = run("indices", "--png", str(tmp_path / "indices.png")).stdout.splitlines()
    assert lines[3].split()[:5] == ["insurance", "A", "decline", "+3", "insure"]
    assert Image.open(tmp_path / "indices.png").width == 990


def test_simulate_count_reports_each_true_count_and_the_whole():
    args = "simulate", "--count", "--rounds", "600", "--seed", "1"
    measured, text = data(*args), run(*args).stdout
    assert sum(each["rounds"] for each in measured["true_counts"]) == measured["rounds"] == 600
    assert f"Measured edge: {measured['edge_percent']:.4f}% (95% confidence interval" in text
    assert {"rounds", "edge_percent", "margin_percent", "average_units"} <= measured.keys()
    assert {"true_count", "rounds", "edge_percent", "margin_percent"} <= measured["true_counts"][0].keys()


def test_simulate_takes_the_game_and_the_stakes_and_answers_as_the_library_does():
    options = {"penetration": "5/6", "bets": "-1:0, 1:1, 3:6", "spread": "1-12", "others": "1", "rounds_per_hour": "80"}
    options |= {"unit": "$25", "bankroll": "10k", "risk": "10%", "rounds": "200k", "seed": 3, "cores": "1"}
    args = ["simulate", "--decks", "2", *[f"--{name.replace('_', '-')}={value}" for name, value in options.items()]]
    right, text = blackjack.simulate(decks=2, **options), run(*args).stdout
    assert data(*args) == json.loads(json.dumps(asdict(right)))
    for line in (
        "84% of each shoe is dealt. Other seats: 1.",
        f"Win {right.win_per_100:+,.2f} {right.win_per_hour:+,.2f}",
        f"Standard deviation {right.deviation_per_100:,.2f} {right.deviation_per_hour:,.2f}",
        f"N0: {right.n0:,.0f} rounds, or {right.n0 / 80:,.0f} hours SCORE: {right.score:.1f}",
        f"Bankroll for a 10% risk of ruin: {right.bankroll_for_risk:,.0f}",
        f"Risk of ruin with a bankroll of 10,000: {right.risk_of_ruin:.2%}",
    ):
        assert line in " ".join(text.split())
    best = re.search('Best bets for the spread: "(.*)"', text)[1]
    assert data(*args, f"--bets={best}")["score"] == pytest.approx(right.best_score)


def test_simulate_says_when_no_bankroll_is_enough_and_names_a_bad_option():
    args = "simulate", "--rounds", "100k", "--seed", "1", "--blackjack-pays", "1:1", "--bankroll", "500"
    assert "no bankroll is enough.\nRisk of ruin with a bankroll of 500: 100.00%" in run(*args).stdout
    assert [data(*args)[key] for key in ("n0", "score", "bankroll_for_risk")] == [None, 0, None]
    assert "Every round was sat out" in run(*args, "--spread", "0-12", "--penetration", "0").stdout
    assert "cannot tell whether" in run("simulate", "--rounds", "1k", "--seed", "2").stdout
    refused = run("simulate", "--bets", "1 2 4")
    assert refused.exit_code == 2 and "counts and their units" in refused.stderr
