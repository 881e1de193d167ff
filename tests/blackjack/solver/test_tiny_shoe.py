"""The engine and the solver play the same game: every order of a tiny shoe, dealt by the engine, gives the EVs."""

from collections import defaultdict
from dataclasses import replace
from itertools import permutations

import pytest

from blackjack.cards import DECK, POINTS, RANK_POINTS, is_natural
from blackjack.round import Wager, deal
from blackjack.rules import CLASSIC, BlackjackPays, Move, Rules
from blackjack.shoe import StackedShoe
from blackjack.solver.odds import evaluate
from blackjack.solver.position import position_from, position_of
from tests.blackjack.solver.slow_odds import SlowOdds

BET = 100


def every_deal(rules, hand, upcard, shoe, bets=8):
    """A round for each order of the shoe. All are equally likely."""
    return [
        deal(rules, StackedShoe([rank + "s" for rank in (hand[0], upcard, hand[1], *order)]), [Wager(BET, bets * BET)])
        for order in sorted(set(permutations(shoe)))
    ]


def past_the_peek(rounds):
    return [each for each in rounds if not each.view.finished]


def solver_ev(view, shoe):
    return evaluate(with_only(position_of(view, 0), shoe)).ev


def with_only(position, shoe):
    """With all of one deck but this shoe in sight."""
    seen = [POINTS[card] for card in DECK]
    for value in (*position.hand, position.upcard, *map(RANK_POINTS.get, shoe)):
        seen.remove(value)
    return position._replace(seen=tuple(sorted(seen)))


def net(rounds, move, choices=lambda view: view.legal()):
    """Total bets won by a move and then the best of the choices, made alike in all rounds that look alike."""
    won, alike = 0.0, defaultdict(list)
    for each in rounds:
        after = each.play(move)
        if after.view.finished:
            won += after.view.outcome(after.view.seats[0]).net / BET
        else:
            alike[after.view].append(after)
    return won + sum(max(net(group, move, choices) for move in choices(view)) for view, group in alike.items())


@pytest.mark.parametrize("hole_card", [True, False])
@pytest.mark.parametrize("hit_soft_17", [False, True])
@pytest.mark.parametrize(
    ("hand", "upcard", "shoe"),
    [("93", "A", "A266TTT"), ("A5", "T", "AA45TTT"), ("74", "6", "AA239TT"), ("A7", "A", "3366TTT")],
)
def test_stand_hit_double_and_surrender(hand, upcard, shoe, hit_soft_17, hole_card):
    rules = Rules("tiny", hit_soft_17, insurance=False, surrender=True, decks=1, hole_card=hole_card)
    rounds = past_the_peek(every_deal(rules, hand, upcard, shoe))
    paid = {move: net(rounds, move) / len(rounds) for move in rounds[0].view.legal()}
    assert dict(solver_ev(rounds[0].view, shoe)) == pytest.approx(paid, abs=1e-12)
    assert len(paid) == (4 if hole_card or upcard != "A" else 3)


@pytest.mark.parametrize("hole_card", [True, False])
@pytest.mark.parametrize("pays", list(BlackjackPays))
def test_a_blackjack(pays, hole_card):
    rules = Rules("tiny", insurance=False, decks=1, blackjack_pays=pays, hole_card=hole_card)
    views = [each.view for each in every_deal(rules, "AT", "T", "A79TT")]
    nets = [view.outcome(view.seats[0]).net / BET for view in views if not (hole_card and is_natural(view.dealer))]
    ev = evaluate(with_only(position_from(rules, (1, 10), 10), "A79TT")).ev
    assert ev == {Move.STAND: pytest.approx(sum(nets) / len(nets), abs=1e-12)}


@pytest.mark.parametrize("hand", ["T9", "AT"])
@pytest.mark.parametrize("changes", [{}, {"hole_card": False}, {"blackjack_pays": "6:5"}], ids=str)
def test_insurance(changes, hand):
    rounds = every_deal(replace(CLASSIC, decks=1, **changes), hand, "A", "689TT")
    gain = (net(rounds, Move.INSURE) - net(rounds, Move.DECLINE)) / len(rounds)
    assert solver_ev(rounds[0].view, "689TT")[Move.INSURE] == pytest.approx(gain, abs=1e-12)


@pytest.mark.parametrize(
    ("pair", "upcard", "shoe", "changes", "bets"),
    [
        ("8", "7", "889TTTTTT", {}, 8),
        ("8", "7", "889TTTTTT", {"max_hands": 3}, 8),
        ("8", "A", "8839TTTT", {"max_hands": 2}, 8),
        ("8", "7", "8839TTTT", {}, 2),
        ("A", "T", "AA9TTTTTT", {}, 8),
        ("A", "A", "A569TTT", {"play_split_aces": False}, 8),
        ("A", "6", "AA5TTTTTT", {"play_split_aces": False, "resplit_aces": True}, 8),
        ("A", "6", "AA5TTTTTT", {"play_split_aces": False, "resplit_aces": True, "max_hands": 3}, 8),
        ("A", "6", "A59TTTTT", {"resplit_aces": False}, 8),
        ("A", "6", "A59TTTTT", {"resplit_aces": False, "double_on": "9-11"}, 8),
        ("A", "T", "AA9TTTTTT", {"play_split_aces": False, "resplit_aces": True, "hole_card": False}, 8),
        ("7", "6", "234TTTTT", {}, 8),
        ("7", "6", "234TTTTT", {"double_after_split": False}, 8),
        ("7", "6", "234TTTTT", {"double_on": "9-11"}, 8),
        ("7", "6", "234TTTTT", {"double_on": "10-11"}, 8),
        ("8", "T", "A38TTTTTT", {"hole_card": False}, 8),
        ("9", "A", "2899TTTTT", {"hole_card": False, "max_hands": 3}, 8),
    ],
    ids=str,
)
def test_a_split_is_worth_what_the_engine_pays_when_each_hand_looks_only_at_its_own_cards(
    pair, upcard, shoe, changes, bets
):
    rules = Rules("tiny", insurance=False, decks=1, **changes)
    rounds = past_the_peek(every_deal(rules, pair * 2, upcard, shoe, bets))
    slow = SlowOdds(RANK_POINTS[upcard], rules.hit_soft_17, rules.hole_card)
    tiny = [RANK_POINTS[rank] for rank in shoe]

    def own_cards_only(view, resplits):
        seat, legal = view.seats[0], view.legal()
        if Move.SPLIT in legal and len(seat.hands) < 2 + resplits:
            return [Move.SPLIT]
        first, *drawn = (POINTS[card] for card in seat.hands[seat.active].cards)
        left = tuple(tiny.count(value) - drawn.count(value) for value in range(1, 11))
        moves = [move for move in (Move.STAND, Move.HIT, Move.DOUBLE) if move in legal]
        return [max(moves, key=lambda move: getattr(slow, move)(left, tuple(sorted((first, *drawn)))))]

    paid = [net(rounds, Move.SPLIT, lambda view, most=most: own_cards_only(view, most)) for most in range(3)]
    assert solver_ev(rounds[0].view, shoe)[Move.SPLIT] == pytest.approx(max(paid) / len(rounds), abs=1e-12)
