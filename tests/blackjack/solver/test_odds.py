import math
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from blackjack.cards import DECK, POINTS, RANK_POINTS
from blackjack.round import Wager, deal
from blackjack.rules import CASINO, CLASSIC, INSURANCE_MOVES, TABLES, Move, Rules
from blackjack.shoe import ShuffledShoe
from blackjack.solver import odds as solver
from blackjack.solver.odds import evaluate, odds_of
from blackjack.solver.position import position_from, position_of
from blackjack.solver.strategy import house_edge
from tests.blackjack.solver.references import reference
from tests.blackjack.solver.slow_odds import SlowOdds, unseen
from tests.blackjack.solver.split_error import WalkedSplit
from tests.support import dealt

REFERENCE = reference("reference_evs.csv")


def values(text):
    return tuple(RANK_POINTS[rank] for rank in text.split())


@pytest.mark.parametrize("row", REFERENCE, ids=lambda row: f"{row['table']} {row['hand']} v {row['upcard']}")
def test_agrees_with_the_reference_analyser(row):
    ev = odds_of(position_from(TABLES[row["table"]], values(row["hand"]), RANK_POINTS[row["upcard"]]), None).ev
    for move in (Move.STAND, Move.HIT, Move.DOUBLE):
        assert ev.get(move) == (pytest.approx(float(row[move]), abs=1e-8) if row[move] else None)
    splits = [float(row[column]) for column in ("split_again", "split_once") if row[column]]
    assert ev.get(Move.SPLIT) == (pytest.approx(max(splits), abs=2e-4) if splits else None)


@pytest.mark.parametrize(
    ("decks", "hit_soft_17", "hand", "upcard", "seen"),
    [
        (1, False, "7 7", 10, ""),
        (1, True, "T 6", 1, ""),
        (1, True, "A 7", 9, ""),
        (1, False, "A A A A 9", 8, ""),
        (2, True, "9 5", 6, ""),
        (2, False, "6 4", 10, ""),
        (3, False, "T 7", 2, ""),
        (4, True, "T 4 3", 1, ""),
        (5, False, "8 7", 4, "5 5 6 T"),
        (7, True, "A 8", 10, ""),
        (8, True, "T 8", 3, ""),
        (1, True, "A 5", 1, "A A 2 2 2 2 3 3 3 4 4 6 6 7 T T T"),
        (1, False, "2 3", 10, "A A A A 2 2 2 3 3 4 4 4 4 9 9"),
        (1, True, "9 3", 1, " ".join("T" * 16 + "22334")),
        (1, True, "4 4", 2, "A A 2 2 2 3 3 3 3 4 4 5 5 6 6 6 6"),
    ],
)
def test_agrees_with_plain_recursion(decks, hit_soft_17, hand, upcard, seen):
    position = position_from(Rules("any", hit_soft_17, decks=decks), values(hand), upcard)._replace(seen=values(seen))
    odds = evaluate(position)
    slow, shoe = SlowOdds(upcard, hit_soft_17), unseen(decks, (*position.hand, upcard, *position.seen))
    for move in {Move.STAND, Move.HIT, Move.DOUBLE} & set(position.moves):
        assert odds.ev[move] == pytest.approx(getattr(slow, move)(shoe, position.hand), abs=1e-12)
    busting = sum(chance for value, chance in slow.next_cards(shoe) if sum(position.hand) + value > 21)
    assert odds.bust_chance == pytest.approx(busting, abs=1e-12)
    assert odds.dealer_bust_chance == pytest.approx(slow.dealer(shoe)[22], abs=1e-12)
    assert odds.dealer_blackjack_chance == 0


@pytest.mark.parametrize(("max_hands", "spare_bets"), [(2, 1), (2, 2), (2, 3), (3, 2), (3, 3), (3, 5)])
def test_a_split_is_near_a_walk_of_every_second_card(max_hands, spare_bets):
    rules = replace(CLASSIC, max_hands=max_hands)
    position = position_from(rules, (8, 8), 6)._replace(spare_bets=spare_bets)
    assert evaluate(position).ev[Move.SPLIT] == pytest.approx(WalkedSplit(rules, 8, 6).value(spare_bets), abs=5e-4)


@pytest.mark.parametrize(
    ("pair", "upcard", "spare_bets", "changes"),
    [
        (1, 6, 2, {}),
        (2, 5, 2, {"decks": 1}),
        (4, 6, 3, {"max_hands": 3, "double_on": "9-11"}),
        (1, 10, 2, {"play_split_aces": False, "resplit_aces": True, "hole_card": False}),
    ],
    ids=str,
)
def test_following_the_hints_on_short_chips_loses_next_to_nothing(pair, upcard, spare_bets, changes):
    walk = WalkedSplit(replace(CLASSIC, **changes), pair, upcard)
    assert walk.value(spare_bets) - walk.value(spare_bets, coached=True) < 0.001


def test_the_last_chips_are_kept_for_the_hand_that_gains_most_from_doubling():
    rich, short = (dealt(CLASSIC, "7 5 7 T 2 4", Wager(100, balance)).play(Move.SPLIT) for balance in (400, 300))
    ample, sparing = (evaluate(position_of(each.view, 0)) for each in (rich, short))
    assert (ample.best, sparing.best) == (Move.DOUBLE, Move.HIT)
    eleven = evaluate(position_from(CLASSIC, (7, 4), 5)._replace(seen=(2, 7))).ev
    assert ample.ev[Move.DOUBLE] - sparing.ev[Move.DOUBLE] == pytest.approx(eleven[Move.DOUBLE] - eleven[Move.HIT])


def test_every_further_bet_and_hand_adds_to_a_good_split():
    position = position_from(CLASSIC, (8, 8), 6)
    by_bets = [evaluate(position._replace(spare_bets=bets)).ev[Move.SPLIT] for bets in range(1, 8)]
    by_hands = [evaluate(position._replace(max_hands=hands)).ev[Move.SPLIT] for hands in (2, 3, 4)]
    assert np.all(np.diff(by_bets) > 0)
    assert np.all(np.diff(by_hands) > 0)


def test_aces_with_no_chips_to_split_are_hit():
    rich = evaluate(position_of(dealt(CLASSIC, "A 6 A 9").view, 0))
    broke = evaluate(position_of(dealt(CLASSIC, "A 6 A 9", Wager(100, 190)).view, 0))
    assert rich.best is Move.SPLIT
    assert set(broke.ev) == {Move.HIT, Move.STAND}
    assert broke.best is Move.HIT


@pytest.mark.parametrize("upcard", "6TA")
def test_the_hole_card_and_the_shoe_change_nothing(upcard):
    rounds = [dealt(replace(CLASSIC, insurance=False), f"T {upcard} 6 {rest}") for rest in ("2 5", "5 T", "9 A")]
    positions = {position_of(each.view, 0) for each in rounds}
    assert len(positions) == 1
    assert positions.pop().unseen() == list(unseen(6, values(f"T 6 {upcard}")))


def test_insurance_advice_is_the_same_when_the_dealer_has_blackjack():
    with_blackjack, without = (evaluate(position_of(dealt(CLASSIC, f"T A 6 {hole}").view, 0)) for hole in "K5")
    assert with_blackjack == without
    assert with_blackjack.best is Move.DECLINE
    assert with_blackjack.dealer_blackjack_chance == pytest.approx(95 / 309)
    assert with_blackjack.ev == {Move.INSURE: pytest.approx(95 / 309 - 0.5 * 214 / 309), Move.DECLINE: 0}


@pytest.mark.parametrize(("seen", "best"), [("4", Move.DECLINE), ("4 5", Move.INSURE)])
def test_insurance_is_taken_only_when_more_than_a_third_of_the_cards_are_tens(seen, best):
    position = position_from(replace(CLASSIC, decks=1), (2, 3), 1, INSURANCE_MOVES)._replace(seen=values(seen))
    assert evaluate(position).best is best


def test_other_seats_cards_can_change_the_best_move():
    alone = dealt(CLASSIC, "T T 6 7")
    crowded = dealt(CLASSIC, "T 4 5 T 6 5 4 7", *[Wager(100)] * 3)
    assert evaluate(position_of(alone.view, 0)).best is Move.HIT
    assert evaluate(position_of(crowded.view, 0)).best is Move.STAND


def test_surrender_and_blackjack():
    sixteen = evaluate(position_from(CASINO, (10, 6), 10))
    assert (sixteen.best, sixteen.ev[Move.SURRENDER]) == (Move.SURRENDER, -0.5)
    assert evaluate(position_from(CASINO, (10, 1), 1)).ev == {Move.STAND: 1.5}
    assert 0.8 < evaluate(position_from(CASINO, (7, 7, 7), 10)).ev[Move.STAND] < 1


def test_first_decisions_from_a_solved_shoe_are_looked_up(monkeypatch):
    rules = replace(CASINO, name="looked up", decks=2, max_bet=9_000)
    positions = [position_from(rules, hand, upcard) for hand in [(1, 1), (8, 8), (3, 9)] for upcard in (1, 6)]
    positions.append(position_from(rules, (8, 8), 6)._replace(spare_bets=2))
    fresh = [odds_of(position, None) for position in positions]
    house_edge(rules)
    monkeypatch.delattr(solver, "solve_hands")
    monkeypatch.delattr(solver, "solve_split_hand")
    for position, expected in zip(positions, fresh, strict=True):
        odds = evaluate(position)
        assert dict(odds.ev) == pytest.approx(dict(expected.ev), abs=1e-12)
        assert odds[1:] == pytest.approx(expected[1:], abs=1e-12)


def crowded_positions(rounds):
    """Seven seats at one deck, splitting and hitting whenever they can."""
    for number in range(rounds):
        now = deal(replace(CLASSIC, decks=1), ShuffledShoe(bytes(32), str(number), 1), [Wager(100, 400)] * 7)
        while not now.view.finished:
            position = position_of(now.view, now.view.turn)
            yield position
            now = now.play(Move.SPLIT if Move.SPLIT in position.moves else position.moves[0])


def assert_sane(position):
    with np.errstate(all="raise"):
        odds = odds_of(position, None)
    assert tuple(odds.ev) == position.moves
    assert all(type(ev) is float and math.isfinite(ev) and abs(ev) <= 8 + 1e-9 for ev in odds.ev.values())
    assert all(0 <= chance <= 1 + 1e-12 for chance in odds[2:])


def test_a_crowded_table_gives_sane_odds():
    for position in crowded_positions(15):
        assert_sane(position)


def test_a_shoe_down_to_its_last_cards_gives_sane_odds():
    chooser = random.Random(1)
    for left in [1, 2, 3, 5, 8, 12] * 20:
        pair, upcard = chooser.randint(1, 10), chooser.choice([1, 10, 6])
        rest = [POINTS[card] for card in DECK]
        for value in (pair, pair, upcard):
            rest.remove(value)
        seen = tuple(sorted(chooser.sample(rest, len(rest) - left)))
        assert_sane(position_from(replace(CLASSIC, decks=1), (pair, pair), upcard)._replace(seen=seen))


@pytest.mark.parametrize("in_sight", [47, 49, 60, 110])
def test_a_shoe_that_runs_out_goes_on_with_a_new_one(in_sight):
    rest = [POINTS[card] for card in DECK]
    for value in (8, 8, 6):
        rest.remove(value)
    seen = tuple(sorted([*rest, *[POINTS[card] for card in DECK * 2]][:in_sight]))
    position = position_from(replace(CLASSIC, decks=1), (8, 8), 6)._replace(seen=seen)
    assert position.unseen() == list(unseen(2 if in_sight < 100 else 3, (8, 8, 6, *seen)))
    assert_sane(position)


def test_threads_get_the_same_odds():
    positions = list(crowded_positions(4))
    evaluate.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(evaluate, positions))
    for position, odds in zip(positions, together, strict=True):
        assert dict(odds.ev) == pytest.approx(dict(odds_of(position, None).ev), abs=1e-12)
