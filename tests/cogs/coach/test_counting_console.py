import json

import pytest
from click.testing import CliRunner
from PIL import Image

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
