import doctest
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import pytest

import blackjack

ROOT = Path(__file__).parents[2]


def test_the_documented_examples():
    failed, attempted = doctest.testfile(str(ROOT / "docs/library.md"), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 15) == (0, True)


def test_playing_needs_no_numpy():
    check = "import sys, blackjack as b; b.replay(b.deal(10).record()); sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], cwd=ROOT, check=True)


def test_amounts_are_chips():
    game = blackjack.deal(Decimal(15), balance=22.5, cards="T A T 9").play("insure")
    assert (game.seats[0].insurance, game.seats[0].net, game.dealer) == (7.5, None, ("As",))
    assert blackjack.advise(game).ev["stand"] == pytest.approx(15 * blackjack.advise([10, "T"], "A").ev["stand"])
    assert game.play("stand").seats[0].net == -7.5


def test_a_shuffled_game_replays_from_its_record():
    for seed in range(20):
        game = blackjack.deal([10, 2_000], seed=seed, balance=5_000, max_bet=2_000, hole_card=False, decks=1)
        while not game.finished:
            assert blackjack.replay(game.record()) == game
            game = game.play(game.legal[-1])
        assert blackjack.replay(game.record()) == game


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"bet": 10.5}, ValueError, "whole number"),
        ({"bet": 10.05}, ValueError, "finer than a tenth"),
        ({"bet": float("nan")}, ValueError, "not an amount"),
        ({"bet": 10, "hit_soft17": True}, TypeError, "no rule 'hit_soft17'"),
        ({"bet": 10, "surrender": "no"}, ValueError, "false or true"),
        ({"bet": 10, "seed": b"short"}, ValueError, "32 bytes"),
        ({"bet": 10, "seed": 1, "cards": "A"}, ValueError, "not both"),
    ],
)
def test_a_bad_deal_names_its_cause(options, error, cause):
    with pytest.raises(error, match=cause):
        blackjack.deal(**options)


def test_a_game_is_advised_only_as_it_stands():
    with pytest.raises(TypeError, match="its own"):
        blackjack.advise(blackjack.deal(10, cards="T 9 6 8"), decks=1)
    with pytest.raises(ValueError, match="round is over"):
        blackjack.advise(blackjack.deal(10, cards="A 9 K 8"))
