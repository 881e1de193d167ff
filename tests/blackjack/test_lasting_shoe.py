"""The library's Shoe, and advice from the cards that are left."""

import copy
import json
import pickle
import subprocess
import sys
from functools import partial
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner

from blackjack import Rules, Shoe, advise, deal, play, replay
from blackjack.cards import DECK, POINTS
from blackjack.shoe import ShuffledShoe
from cogs.coach import console
from tests.blackjack.test_library import ROOT


def games(shoe, seats, random):
    """Each state of each round up to the cut card, played at random."""
    while not shoe.is_cut:
        yield (game := deal([10] * seats, shoe=shoe, hole_card=random.random() < 0.7))
        while not game.finished:
            yield (game := game.play(random.choice(game.legal)))
        shoe = game.shoe


def hi_lo(cards):
    return sum((card[0] in "23456") - (card[0] in "TJQKA") for card in cards)


@pytest.mark.parametrize("seed", range(10))
def test_rounds_follow_one_shuffle_to_the_cut_card_and_each_replays(seed):
    dealt, starts = [], []
    for game in games(Shoe(2, penetration="50%", seed=seed, phrase="é"), 1 + seed % 3, Random(seed)):
        assert replay(game.record()) == game
        if game.finished:
            starts.append(len(dealt))
            dealt += game.record()["cards"]
            shoe = game.shoe
            assert (shoe.seen, shoe.cards_left, shoe.running_count) == (tuple(dealt), 104 - len(dealt), hi_lo(dealt))
    assert dealt == list(map(ShuffledShoe(seed.to_bytes(32), "é", 2).card, range(len(dealt))))
    assert starts[-1] < 52 <= len(dealt)


def test_a_shoe_is_a_value():
    shoe = Shoe()
    assert deal(10, shoe=shoe) == deal(10, shoe=shoe)
    assert (shoe.seen, shoe.cards_left) == ((), 312)
    assert Shoe("2", seed=1) == Shoe(np.int64(2), seed=1) != Shoe(2, seed=2)
    assert Shoe(cards="T 9") == Shoe(cards=["Ts", 9]) != Shoe(cards="9 T")
    assert deal(10, seed=0).shoe == deal(10, shoe=Shoe(seed=0)).shoe
    with pytest.raises(AttributeError):
        shoe._playing = None


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
@pytest.mark.parametrize("shoe", [Shoe(1, seed=3), Shoe(1, cards=DECK)])
def test_a_copy_goes_on_with_the_same_cards(copied, shoe):
    for game in games(shoe, 2, Random(1)):
        assert {copied(game).shoe, copied(game.shoe)} == {game.shoe}
    assert list(games(copied(shoe), 2, Random(1))) == list(games(shoe, 2, Random(1)))


def test_nothing_gives_away_the_hole_card():
    first = deal(10, shoe=Shoe(1, cards="T T T T")).play("stand").shoe
    assert repr(first) == "<Shoe 48 of 52 cards left, running -4, true -4>"
    low, high = (deal(10, shoe=deal(10, cards=f"T T T T 5 9 6 {hole}", decks=1).play("stand").shoe) for hole in "2K")
    for game in (low, high):
        assert game.shoe.seen == ("Ts",) * 4 + ("5s", "6s", "9s")
        assert repr(game.shoe) == "<Shoe 45 of 52 cards left, running -2, true -2>"
        with pytest.raises(ValueError, match="middle of a round"):
            deal(10, shoe=game.shoe)
    assert advise(low) == advise(high)
    assert advise(deal(10, cards="T 9 6 5", decks=1), seen="5 5 5 5").best  # a refusal would reveal the 5


def test_a_cut_shoe_is_shuffled_only_on_request_and_repeatably():
    game = deal(10, shoe=Shoe(2, penetration=0, seed=0))
    assert (game.finished, game.shoe.is_cut) == (False, True)
    cut = list(games(Shoe(2, penetration=0, seed=0), 1, Random(0)))[-1].shoe
    with pytest.raises(ValueError, match=r"cut card is out: deal from shoe\.shuffled"):
        deal(10, shoe=cut)
    fresh = cut.shuffled()
    assert (fresh.cards_left, fresh.is_cut, deal(10, shoe=fresh).shoe.is_cut) == (104, False, True)
    assert fresh == Shoe(2, penetration=0, seed=0).shuffled()
    assert len({deal([10] * 7, shoe=each) for each in (Shoe(2, seed=0), fresh, fresh.shuffled())}) == 3
    assert Shoe(cards="A").shuffled() != Shoe(cards="A").shuffled()


def test_a_shoe_that_runs_out_goes_on_and_is_still_advised_on():
    overran = 0
    for seed in range(8):
        for game in games(Shoe(1, penetration=0.95, seed=seed), 7, Random(seed)):
            if not game.finished:
                assert all(-80 <= chips <= 80 for chips in advise(game).ev.values())
        assert replay(game.record()) == game
        if extra := game.shoe.seen[52:]:
            overran += 1
            assert (game.shoe.cards_left, game.shoe.running_count) == (52 - len(extra), hi_lo(extra))
    assert overran > 3


def test_the_shoe_and_the_rules_have_the_same_decks():
    assert advise(deal(10, shoe=Shoe(2, seed=0), hit_soft_17=True)).rules.decks == 2
    assert deal(10, "casino", decks=2, shoe=Shoe(2, seed=0)) == deal(10, "casino", decks=2, seed=0)
    for rules in ({"decks": 6}, {"table": "single-deck"}, {"table": "6D H17"}, {"table": Rules("mine")}):
        with pytest.raises(ValueError, match=r"shoe has decks=2 but the rules have decks=[16]"):
            deal(10, shoe=Shoe(2), **rules)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        *[(partial(Shoe, decks), "decks") for decks in (0, 9, 2.5, True, None, "many")],
        (partial(Shoe, penetration=4), "penetration"),
        (partial(Shoe, seed=1, cards="A"), "not both"),
        (partial(deal, 10, shoe="T 9 6 8"), "shoe is a blackjack.Shoe"),
        *[(partial(deal, 10, shoe=Shoe(), **{key: "2"}), "its own order") for key in ("cards", "seed", "phrase")],
        (partial(deal, 10, shoe=Shoe(cards="T 9")), "ran out"),
        (partial(advise, "16 vs 10 TC +2", seen="5"), "seen cards or a true count"),
        (partial(advise, "T 6", "T", decks=1, seen="five 5s"), "5 fives, but the shoe holds only 4"),
        (partial(advise, "T 6", "T", decks=1, seen="6 6 6 6"), "1 six, but the shoe holds none"),
        (partial(advise, "T 6", "T", decks=1, seen=DECK[:30]), "nearly empty"),
        (partial(advise, "T 6", "T", seen="5 X"), "not a card"),
        *[(partial(advise, "T 6", "T", seen=seen), "seen") for seen in (True, 0, 5.5, {5}, [None], b"5", Shoe())],
        (partial(advise, deal(10, cards="T 9 6 8", decks=1), seen="6 6 6 6"), "5 sixes, but the shoe holds only 4"),
        (partial(advise, deal(10, shoe=Shoe(cards="T 9 6 8")), seen="5"), "takes no seen cards"),
        (partial(advise, deal(10, shoe=deal(10, cards="9 9 9 9 9 2 3 4", decks=1).play("stand").shoe)), "5 nines"),
    ],
)
def test_a_refusal_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("hand", ["T 6", "8 8", "16"])
def test_seen_cards_give_the_values_of_the_console(hand):
    printed = CliRunner().invoke(console.advise, [hand, "T", "--decks", "1", "--seen", "5 5 K", "--json"]).output
    for seen in ("5 5 K", "two 5s, king", "5s 5h Kd", [5, "5s", "k"], np.array([5, 5, 10])):
        assert advise(hand, "T", decks=1, seen=seen).ev == pytest.approx(json.loads(printed)["ev"])
    assert advise(f"{hand} vs T, 1 deck", seen="5 5 K").ev == advise(hand, "T", decks=1, seen="5 5 K").ev


def test_no_seen_cards_are_a_full_shoe_and_a_dealt_card_is_one_card():
    assert advise("16 vs 10 TC +2", seen=" ") == advise("16 vs 10 TC +2", seen=[]) == advise("16 vs 10 TC +2")
    for card in DECK:
        assert advise("T 6", "T", seen=card) == advise("T 6", "T", seen=[POINTS[card] if card[0] != "A" else "A"])


def test_earlier_rounds_are_out_of_the_shoe():
    first = play(deal(10, shoe=Shoe(1, cards="5 4 5 4 T T T T 6 7")), "double")
    second = deal(10, shoe=first.shoe)
    typed = advise("T 6", "T", decks=1, bet=10, seen="5 4 5 4 T T")
    assert typed.ev != advise("T 6", "T", decks=1, bet=10).ev
    assert advise(second).ev == advise(replay(second.record()), seen=first.shoe.seen).ev == pytest.approx(typed.ev)


def test_a_game_says_which_hand_is_in_turn():
    game = deal([10, 10], cards="8 A A 8 K 6 8 2 3 4")
    turns = [(game.turn, game.hand_in_turn)]
    for move in ("decline", "decline", "split", "split", "stand", "stand", "stand"):
        game = game.play(move)
        turns.append((game.turn, game.hand_in_turn))
    assert turns == [(0, 0), (1, 0), (0, 0), (0, 0), (0, 0), (0, 1), (0, 2), (None, None)]


def test_a_lasting_shoe_needs_no_numpy():
    check = "import sys, blackjack as b; repr(b.deal(10, shoe=b.Shoe(penetration=80)).shoe.shuffled())"
    subprocess.run([sys.executable, "-c", f"{check}; sys.exit('numpy' in sys.modules)"], cwd=ROOT, check=True)
