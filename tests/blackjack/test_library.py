import copy
import doctest
import pickle
import subprocess
import sys
from collections import Counter
from dataclasses import fields
from decimal import Decimal
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import blackjack
from blackjack.bets import check_bet
from blackjack.rules import HOUSE_RULES
from blackjack.training.grading import decide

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


NAN, INF = float("nan"), float("inf")
NO_AMOUNTS = (NAN, INF, True, "lots", "1/0", "1e999999999", Decimal("NaN"), b"22", {20}, {20: 1}, 1j, 10.05)
NO_CARDS = (NAN, True, 0, -6, 22, 88, 5.5, b"T6", {10, 6}, [10, -6], [5.5, 3], [10, None], [[10, 6]])
BAD_RULES = {
    **dict.fromkeys(("decks", "max_hands"), (0, -1, 9, 2.5, NAN, True, "many", [2])),
    **dict.fromkeys(("blackjack_pays", "double_on"), (1.5, True, 0, "", "2:1")),
    **dict.fromkeys(("min_bet", "max_bet"), (0, -10, 10**9, *NO_AMOUNTS)),
    **{rule.field: ("no", "", 2, -1, 0.5, NAN, []) for rule in HOUSE_RULES if rule.values == (False, True)},
}
TAKING_RULES = (partial(blackjack.deal, 10), partial(blackjack.advise, "T 6", "T"), blackjack.edge, blackjack.chart)


@pytest.mark.parametrize("rule", [field.name for field in fields(blackjack.Rules)[1:]])
def test_a_bad_rule_is_refused_everywhere(rule):
    for call, value in product((partial(blackjack.Rules, "mine"), *TAKING_RULES), BAD_RULES[rule]):
        with pytest.raises(ValueError, match=f"{rule}|bet limits|1 to 4 hands"):
            call(**{rule: value})


@pytest.mark.parametrize("table", [6, NAN, True, b"classic", ["classic"], "", "vegas"])
def test_a_bad_table_is_refused_everywhere(table):
    for call in TAKING_RULES:
        with pytest.raises(ValueError, match="table"):
            call(table=table)


@pytest.mark.parametrize(
    ("call", "name", "values"),
    [
        (blackjack.deal, "bet", (0, -10, 10.5, None, [10, True], [[10]], *NO_AMOUNTS)),
        (partial(blackjack.deal, 10), "balance", (0, -10, None, [100], *NO_AMOUNTS)),
        (partial(blackjack.deal, 10), "seed", (True, 1.5, NAN, "lucky", "7", b"short", [0] * 32)),
        (partial(blackjack.deal, 10), "phrase", (None, 7, b"luck")),
        (partial(blackjack.deal, 10), "cards", NO_CARDS),
        (partial(blackjack.advise, "T 6", "T"), "bet", (0, -200, 10**400, [10], *NO_AMOUNTS)),
        (partial(blackjack.advise, upcard="T"), "hand", (None, *NO_CARDS)),
        (partial(blackjack.advise, "T 6"), "upcard", NO_CARDS),
        (partial(blackjack.deal([10, 10], cards="T T 9 6 6 8").play, "stand"), "seat", (False, 0.0, "0", -1, 2)),
        (blackjack.replay, "record", (None, 7, [1], "[1]")),
        (blackjack.play, "game", (None, "T 9 6 8", {"seats": []})),
        (blackjack.Rules, "name", (None, 6)),
    ],
)
def test_a_bad_argument_is_refused_by_its_name(call, name, values):
    for value in values:
        with pytest.raises(ValueError, match=name):
            call(**{name: value})


def test_a_deal_refuses_an_unknown_keyword_and_two_shoes():
    with pytest.raises(TypeError, match="no rule 'hit_soft17'"):
        blackjack.deal(10, hit_soft17=True)
    with pytest.raises(ValueError, match="not both"):
        blackjack.deal(10, seed=1, cards="A")


def test_other_forms_of_an_argument_give_the_same_result():
    clean = blackjack.deal([10, 20], seed=7, decks=2)
    assert blackjack.deal(np.array([10, 20]), seed=np.int64(7), decks=np.int64(2)) == clean
    assert blackjack.deal(("10", Decimal(20)), seed=f"{7:064X}\n", decks="2") == clean
    assert blackjack.deal(10, cards=[10, " 9", "6", "a"]) == blackjack.deal(10, cards="Ts, 9s, 6s, As")
    assert blackjack.deal(np.array(10), seed=7) == blackjack.deal(10, seed=7)
    assert blackjack.replay(clean.record() | {(1, 2): "a key that JSON cannot hold"}) == clean
    assert blackjack.advise(16, 10) == blackjack.advise("16 vs 10")
    assert blackjack.advise("T 6", "T", blackjack.Rules("mine", surrender="False")).best == "hit"


@pytest.mark.parametrize(
    ("bets", "cards", "decks", "cause"),
    [
        ([10] * 3, "5 5 5 5 5 5 5 9 2 2 2", 1, "7 fives, but one deck holds only 4"),
        ([10] * 2, "5 5 9 5 5 5", 1, "5 fives"),  # one is the hole card
        ([10] * 5, "2 " * 12, 2, "12 twos, but 2 decks hold only 8"),
    ],
)
def test_a_shoe_that_cannot_exist_is_dealt_and_replayed_but_not_advised_on(bets, cards, decks, cause):
    game = blackjack.deal(bets, cards=cards, decks=decks)
    assert blackjack.replay(game.record()) == game
    with pytest.raises(ValueError, match=cause):
        blackjack.advise(game)


def test_the_solver_itself_refuses_more_cards_than_the_shoe_holds():
    with pytest.raises(ValueError, match="More fives are on the table"):
        decide(blackjack.deal([10] * 3, cards="5 " * 8, decks=1).round.view, 0)


def test_cards_that_are_not_dealt_yet_do_not_matter_to_the_coach():
    padded, bare = (blackjack.deal(10, cards=f"T 9 6 8 {more}", decks=1) for more in ("2 " * 20, ""))
    assert blackjack.advise(padded) == blackjack.advise(bare)


def longest_play(game):
    """Each decision of a round in which every seat splits and hits all that it can."""
    while not game.finished:
        yield game
        game = game.play(next(move for move in ("split", "hit", "decline") if move in game.legal))


def test_a_shoe_that_ran_out_and_went_on_is_advised_on():
    pairs = "2 3 4 5 6 7 T 9 2 3 4 5 6 7 T 9"
    deck = Counter("A23456789" * 4 + "T" * 16)
    rest = sorted((deck - Counter(pairs.split())).elements(), key="23456789TA".index)
    stacked = blackjack.deal([10] * 7, cards=[*pairs.split(), *rest, *deck.elements()], decks=1)
    in_the_second = [game for game in longest_play(stacked) if game.round.dealt > 52]
    assert in_the_second
    for game in in_the_second:
        assert -10 <= blackjack.advise(game).ev["stand"] <= 10
    too_many = blackjack.deal([10] * 7, cards=[*pairs.split(), *rest, *"2" * 200], decks=1)
    with pytest.raises(ValueError, match="twos, but one deck holds only 4"):
        blackjack.advise(next(game for game in longest_play(too_many) if game.round.dealt > 52 + 4))


COPIERS = pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])


@COPIERS
def test_a_copy_of_a_game_draws_the_same_cards(copied):
    for seed in range(10):
        game = blackjack.deal([10, 20], seed=seed, phrase="é", decks=2)
        assert list(longest_play(copied(game))) == list(longest_play(game))


@COPIERS
def test_every_value_can_be_copied(copied):
    game = blackjack.deal(10, "european", cards="8 6 8 3 T")
    values = (game, game.seats, game.round, blackjack.advise(game), decide(game.round.view, 0), blackjack.chart())
    for value in (*values, blackjack.Move.HIT, blackjack.Rules("mine")):
        assert copied(value) == value
    assert not copied(blackjack.Rules("mine")).overridden(play_split_aces=False).resplit_aces


@COPIERS
@pytest.mark.parametrize(
    "refused",
    [
        lambda: blackjack.deal(10, cards="T 9 6 8").play("split"),
        lambda: blackjack.deal(10, cards="T"),
        lambda: blackjack.deal(10, min_bet=0),
        lambda: blackjack.advise("T T T", 6),
        lambda: blackjack.advise("x", 6),
        lambda: check_bet(0, blackjack.Rules("mine"), 100),
    ],
)
def test_every_refusal_can_be_copied_as_a_pool_of_processes_does(copied, refused):
    with pytest.raises(ValueError) as raised:
        refused()
    error, twin = raised.value, copied(raised.value)
    assert (type(twin), str(twin), vars(twin)) == (type(error), str(error), vars(error))


def test_a_game_is_advised_only_as_it_stands():
    with pytest.raises(TypeError, match="its own"):
        blackjack.advise(blackjack.deal(10, cards="T 9 6 8"), decks=1)
    with pytest.raises(ValueError, match="round is over"):
        blackjack.advise(blackjack.deal(10, cards="A 9 K 8"))
