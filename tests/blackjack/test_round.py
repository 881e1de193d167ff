"""The examples of the rules, and the faults that other blackjack programs had."""

from dataclasses import replace

import pytest

from blackjack.cards import DECK, total
from blackjack.chips import chips, signed_chips
from blackjack.round import IllegalMove, Wager
from blackjack.rules import AFTER_HOURS, CASINO, CLASSIC, EUROPEAN, SINGLE_DECK, BadLimits, Move
from blackjack.shoe import ShuffledShoe
from blackjack.view import Obstacle
from tests.support import cards, dealt

NO_HOLE = replace(CLASSIC, hole_card=False, surrender=True)
RESPLIT = replace(CASINO, resplit_aces=True)


def play(shoe, moves="", rules=CLASSIC, bet=100, balance=1000, seats=1):
    now = dealt(rules, shoe, *[Wager(bet * 10, int(balance * 10))] * seats)
    for move in moves.split():
        now = now.play(move)
    return now


def ranks(held):
    return " ".join(card[0] for card in held)


@pytest.mark.parametrize(
    ("hand", "shown"),
    [("A 6", "soft 17"), ("A 6 T", "17"), ("A A", "soft 12"), ("A A T", "12"), ("K Q J", "30"), ("A K", "soft 21")],
)
def test_totals(hand, shown):
    assert str(total(cards(hand))) == shown


@pytest.mark.parametrize(("phrase", "top"), [("", "3d 5c Kd 2d 7h 3d"), ("luck", "6d 5d Kd As 6h Td")])
def test_the_shuffle_of_a_zero_seed(phrase, top):
    shoe = ShuffledShoe(bytes(32), phrase, 6)
    assert [shoe.card(index) for index in reversed(range(6))] == top.split()[::-1]


def test_a_shuffle_deals_every_card_once():
    shoe = ShuffledShoe(b"x" * 32, "é", 6)
    drawn = [shoe.card(index) for index in range(312)]
    assert len(set(drawn)) == 52
    assert {drawn.count(card) for card in drawn} == {6}


def test_a_shoe_that_runs_out_goes_on_with_a_new_one():
    shoe = ShuffledShoe(bytes(32), "", 1)
    first, second = ([shoe.card(index) for index in range(start, start + 52)] for start in (0, 52))
    assert first != second
    assert sorted(first) == sorted(second) == sorted(DECK)


def test_a_move_can_be_given_by_name():
    now = play("T 9 6 8 2")
    assert now.play("stand") == now.play(" Stand ") == now.play(Move.STAND)
    assert now.play("stand").view.seats[0].moves[0] is Move.STAND
    for wrong in ("stnad", "", None, 1):
        with pytest.raises(ValueError, match="is not a move"):
            now.play(wrong)
    with pytest.raises(ValueError, match="no seat 1"):
        now.play("stand", 1)


def test_deal_order():
    now = play("2 3 4 5 6 7", seats=2)
    assert [ranks(seat.hands[0].cards) for seat in now.view.seats] == ["2 5", "3 6"]
    assert (ranks(now.view.dealer), now.hole) == ("4", "7s")


@pytest.mark.parametrize(
    ("shoe", "moves", "options", "results", "returned", "net"),
    [
        ("T T T 9", "stand", {"bet": 50}, "win", 100, 50),
        ("A T K 9", "", {"bet": 50}, "blackjack", 125, 75),
        ("T T 9 9", "stand", {"bet": 50}, "push", 50, 0),
        ("T T 8 9", "stand", {"bet": 50}, "lose", 0, -50),
        ("6 T 5 9 9", "double", {"bet": 50}, "win", 200, 100),
        ("A T K 9", "", {"bet": 15}, "blackjack", 37.5, 22.5),
        ("T A T 9", "insure stand", {"bet": 15}, "push", 15, -7.5),
        ("A T K A", "", {}, "push", 100, 0),
        ("T A 9 T", "insure", {}, "lose", 150, 0),
        ("A A K T", "insure", {}, "push", 250, 100),
        ("A A K 9", "insure", {}, "blackjack", 250, 100),
        ("A A K T", "decline", {}, "push", 100, 0),
        ("A T A 9 T 5", "split stand", {"bet": 10}, "win lose", 20, 0),
        ("A T A 9 T T", "split", {"bet": 10}, "win win", 40, 20),
        ("A 6 A 5 T T T", "split", {"bet": 10}, "push push", 20, 0),
        ("8 T 8 9 6 A T", "split hit stand", {}, "bust push", 100, -100),
        ("8 6 8 T 6 T T T", "split hit stand", {}, "bust win", 200, 0),
        ("T T 6 9", "surrender", {"rules": CASINO, "bet": 15}, "surrender", 7.5, -7.5),
        ("T A 6 9", "insure surrender", {"rules": CASINO}, "surrender", 50, -100),
        ("T 6 5 5 6 T", "hit", {}, "push", 100, 0),
        ("T 6 6 5 T", "double", {}, "bust", 0, -200),
        ("A T K 9", "", {"rules": SINGLE_DECK, "bet": 11}, "blackjack", 24.2, 13.2),
        ("A T K 9", "", {"rules": replace(CLASSIC, blackjack_pays="1:1")}, "blackjack", 200, 100),
        ("A A K T", "insure", {"rules": SINGLE_DECK, "bet": 20}, "push", 50, 20),
        ("A A K 9", "insure", {"rules": SINGLE_DECK, "bet": 20}, "blackjack", 44, 14),
        ("6 T 5 T A", "double", {"rules": EUROPEAN, "bet": 10}, "lose", 0, -20),
        ("A T A T T A", "split", {"rules": EUROPEAN}, "lose lose", 0, -200),
        ("A T K A", "", {"rules": EUROPEAN}, "push", 100, 0),
        ("T A 6 T T", "insure hit", {"rules": EUROPEAN}, "bust", 150, 0),
        ("T T 6 A", "surrender", {"rules": NO_HOLE}, "surrender", 50, -50),
        ("A 9 A T A 9 8 7", "split split", {"rules": RESPLIT}, "push lose win", 300, 0),
    ],
)
def test_payouts(shoe, moves, options, results, returned, net):
    view = play(shoe, moves, **options).view
    outcome = view.outcome(view.seats[0])
    assert view.finished
    assert " ".join(hand.result for hand in outcome.hands) == results
    assert (outcome.returned, outcome.net) == (round(returned * 10), round(net * 10))


@pytest.mark.parametrize(
    ("shoe", "moves", "rules", "dealer"),
    [
        ("T T T 4 T", "stand", CLASSIC, "T 4 T"),
        ("T 6 T A 2", "stand", CLASSIC, "6 A"),
        ("T 6 T A 2", "stand", AFTER_HOURS, "6 A"),
        ("T 6 T A 2", "stand", CASINO, "6 A 2"),
        ("T 6 T A 2", "stand", replace(CLASSIC, hit_soft_17=True), "6 A 2"),
        ("T 6 T A T 2", "stand", CASINO, "6 A T"),
        ("T 7 T A 2", "stand", CASINO, "7 A"),
        ("T 6 6 5 T 2", "hit", CLASSIC, "6 5"),
        ("A 6 T 5 2", "", CLASSIC, "6 5"),
        ("T 6 6 5 2", "surrender", CASINO, "6 5"),
        ("T 6 6 T 5 2", "hit", NO_HOLE, "6 5"),
        ("A 6 T 5 2", "", NO_HOLE, "6 5"),
        ("T 6 T 5 2 4 3", "stand", NO_HOLE, "6 5 2 4"),
    ],
)
def test_what_the_dealer_draws(shoe, moves, rules, dealer):
    assert ranks(play(shoe, moves, rules).view.dealer) == dealer


@pytest.mark.parametrize(
    ("shoe", "moves", "options", "legal"),
    [
        ("K 6 T 9", "", {}, "hit stand double split"),
        ("K 6 T 9", "", {"rules": CASINO}, "hit stand double split surrender"),
        ("K 6 T 9", "", {"rules": AFTER_HOURS}, "hit stand double"),
        ("A 6 A 9 T", "hit", {}, "hit stand"),
        ("8 6 8 9", "", {"balance": 199.5}, "hit stand"),
        ("8 6 8 9", "", {"balance": 200}, "hit stand double split"),
        ("8 A 8 9", "insure", {"balance": 200}, "hit stand"),
        ("6 A 5 T", "", {}, "insure decline"),
        ("6 A 5 T", "decline", {}, ""),
        ("6 T 5 A", "", {"rules": CASINO}, ""),
        ("6 A 5 T", "", {"rules": AFTER_HOURS}, ""),
        ("6 A 5 9", "", {"rules": AFTER_HOURS}, "hit stand double"),
        ("6 A 5 9", "", {"balance": 149.5}, "hit stand"),
        ("6 A 5 9", "", {"balance": 150}, "insure decline"),
        ("A 6 A 9 A 5", "split", {}, "hit stand double split"),
        ("A 8 A 9 A 5", "split", {"rules": CASINO}, ""),
        ("8 6 8 9 8 5", "split", {"rules": CASINO}, "hit stand double split"),
        ("8 6 8 9 8 2 8 3 8 4", "split split split", {}, "hit stand double"),
        ("A 6 8", "", {"rules": EUROPEAN}, "hit stand"),
        ("5 6 4", "", {"rules": EUROPEAN}, "hit stand double"),
        ("5 6 4 9", "", {"rules": replace(CLASSIC, double_on="10-11")}, "hit stand"),
        ("8 6 8 9 3 5", "split", {"rules": SINGLE_DECK}, "hit stand"),
        ("A 6 A 9 A 5", "split", {"rules": replace(CLASSIC, resplit_aces=False)}, "hit stand double"),
        ("A 8 A 9 5 A", "split", {"rules": RESPLIT}, "stand split"),
        ("A 8 A 9 5 A", "split", {"rules": RESPLIT, "balance": 200}, ""),
        ("A 8 A 9 A A 2 3", "split split", {"rules": replace(RESPLIT, max_hands=3)}, ""),
        ("T A 6", "decline", {"rules": NO_HOLE}, "hit stand double"),
        ("T T 6", "", {"rules": NO_HOLE}, "hit stand double surrender"),
    ],
)
def test_legal_moves(shoe, moves, options, legal):
    assert " ".join(play(shoe, moves, **options).view.legal()) == legal


def test_a_hand_split_again_goes_directly_to_its_right():
    seat = play("K 6 T 9 Q 2 3 4", "split split").view.seats[0]
    assert [ranks(hand.cards) for hand in seat.hands] == ["K 3", "Q 4", "T 2"]
    assert seat.active == 0


def test_insurance_is_answered_in_any_order_and_before_the_peek():
    now = play("T T A 9 9 T", seats=2).play(Move.INSURE, 1)
    assert not now.view.finished
    assert now.view.obstacle(Move.INSURE, 1) is Obstacle.INSURANCE_NOT_ASKED
    view = now.play(Move.DECLINE, 0).view
    assert [view.outcome(seat).net for seat in view.seats] == [-1000, 0]


def test_the_phases_of_a_round():
    views = [play("T A 9 8", moves).view for moves in ("", "decline", "decline stand")]
    assert [(view.insuring, view.finished) for view in views] == [(True, False), (False, False), (False, True)]
    with pytest.raises(ValueError, match="nobody's turn"):
        _ = views[2].mover


def test_seats_play_in_order_and_a_blackjack_is_passed_over():
    now = play("A T T 6 K 9 8 5", seats=3)
    assert now.view.turn == 1
    with pytest.raises(IllegalMove, match="seat 3 cannot hit: not your turn"):
        now.play(Move.HIT, 2)


@pytest.mark.parametrize(("low", "high"), [(0, 100), (200, 100), (15, 100), (10, 1_000_010)])
def test_limits_are_whole_ordered_and_bounded(low, high):
    with pytest.raises(BadLimits):
        replace(CLASSIC, min_bet=low, max_bet=high)


def test_chips_are_written_exactly():
    assert [chips(10_225), chips(-5), signed_chips(225), signed_chips(0)] == ["1,022.5", "−0.5", "+22.5", "0"]
