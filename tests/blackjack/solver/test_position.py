import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from blackjack.round import Wager
from blackjack.rules import AFTER_HOURS, CASINO, CLASSIC, INSURANCE_MOVES, TABLES, Move
from blackjack.solver.position import ImpossibleHand, playing_rules, position_from, position_of
from tests.support import dealt


@pytest.mark.parametrize("rules", TABLES.values(), ids=TABLES)
@pytest.mark.parametrize(("cards", "hand"), [("K 6 T 9", (10, 10)), ("7 6 A 9", (7, 1)), ("A 6 A 9", (1, 1))])
def test_a_typed_hand_is_the_same_position_as_a_dealt_one(rules, cards, hand):
    assert position_from(rules, hand, 6) == position_of(dealt(rules, cards).view, 0)


def test_limits_bets_and_spare_chips_do_not_split_a_cache():
    high = replace(CLASSIC, min_bet=1_000, max_bet=90_000)
    assert playing_rules(high) == CLASSIC
    for cards, balance in [("8 6 8 9", 900_000), ("9 6 2 9", 4_000)]:
        theirs = dealt(high, cards, Wager(2_000, balance))
        assert position_of(theirs.view, 0) == position_of(dealt(CLASSIC, cards).view, 0)


def test_every_visible_card_is_out_of_the_shoe():
    now = dealt(CLASSIC, "T 8 6 5 8 9 K 3 2", Wager(100), Wager(100)).play(Move.HIT).play(Move.SPLIT)
    position = position_of(now.view, 1)
    assert (position.hand, position.upcard, position.seen) == ((3, 8), 6, (2, 5, 8, 10, 10))
    assert position.unseen() == [24, 23, 23, 24, 23, 23, 24, 22, 24, 94]


@pytest.mark.parametrize(("balance", "spare_bets"), [(399, 1), (400, 2), (10_000, 6)])
def test_a_resplit_counts_the_hands_held_and_the_chips_left(balance, spare_bets):
    now = dealt(CLASSIC, "8 6 8 9 8 2", Wager(100, balance)).play(Move.SPLIT)
    position = position_of(now.view, 0)
    assert (position.max_hands, position.spare_bets, position.waiting) == (3, spare_bets, ((8, 2),))


def test_any_seat_can_be_asked_about_insurance_even_with_a_blackjack():
    position = position_of(dealt(CLASSIC, "9 A A 7 K 5", Wager(100), Wager(100)).view, 1)
    assert (position.hand, position.moves, position.seen) == ((1, 10), INSURANCE_MOVES, (7, 9))


def test_a_seat_that_is_waiting_has_no_position():
    with pytest.raises(ValueError, match="seat 2 has no decision"):
        position_of(dealt(CLASSIC, "9 8 6 7 K 5", Wager(100), Wager(100)).view, 1)


@pytest.mark.parametrize(
    ("hand", "moves"), [((10, 1), (Move.STAND,)), ((1, 5, 5), (Move.STAND,)), ((2, 2, 2), (Move.HIT, Move.STAND))]
)
def test_the_moves_of_a_21_or_a_longer_hand(hand, moves):
    assert position_from(CASINO, hand, 10).moves == moves


@pytest.mark.parametrize(
    ("decks", "hand", "upcard", "message"),
    [
        (1, [1] * 5, 6, "That takes 5 aces, but one deck holds only 4."),
        (1, [1] * 4, 1, "That takes 5 aces, counting the dealer's upcard, but one deck holds only 4."),
        (2, [2] * 9, 6, "That takes 9 twos, but 2 decks hold only 8."),
        (6, [10, 6, 8], 6, "That hand is already bust: it totals 24."),
        (6, [10], 6, "A hand needs at least two cards."),
        (6, [10, 6], 11, "No card has the value 11: values run from 1, the ace, to 10."),
    ],
)
def test_an_impossible_hand_is_told_why(decks, hand, upcard, message):
    with pytest.raises(ImpossibleHand) as raised:
        position_from(replace(CLASSIC, decks=decks), hand, upcard)
    assert str(raised.value) == message


@pytest.mark.parametrize(
    ("rules", "upcard", "moves"),
    [(CLASSIC, 6, [Move.SPLIT]), (CLASSIC, 6, INSURANCE_MOVES), (AFTER_HOURS, 1, INSURANCE_MOVES), (CLASSIC, 6, [])],
)
def test_moves_that_the_hand_does_not_have_are_refused(rules, upcard, moves):
    with pytest.raises(ImpossibleHand):
        position_from(rules, (10, 6), upcard, moves)


def test_positions_need_no_numpy():
    check = "import sys, blackjack.solver.position; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], cwd=Path(__file__).parents[3], check=True)
