"""The widest rounds fit Discord's limits."""

from dataclasses import replace

import pytest

from blackjack.payout import settle
from blackjack.rules import CASINO, HIGHEST_LIMIT
from blackjack.seat import Hand, Seat
from blackjack.view import RoundView
from bot.card_emojis import NAMES
from bot.services.solo import Note, SoloRound
from bot.services.tables import SharedRound, Spot, TableState
from bot.services.wallet import History, PastRound
from bot.ui.solo import round_screen
from bot.ui.table import table_screen
from bot.ui.wallet import history_screen
from db.tables import Bet
from tests.support import assert_within_limits, cards

BIG_ID, RICH = 2**64 - 1, 99_999_999_995
EMOJIS = {card: f"<:{name}:{BIG_ID}>" for card, name in NAMES.items()}
RULES = replace(CASINO, min_bet=HIGHEST_LIMIT // 10, max_bet=HIGHEST_LIMIT)
LONG_DEALER = tuple(cards("A A A A A A 6 A A A A T"))


def wide(seats, hand, finished):
    hands = tuple(Hand(tuple(cards(hand)), 2 * HIGHEST_LIMIT, finished, True) for _ in range(4))
    seat = Seat(HIGHEST_LIMIT, RICH, hands, False, HIGHEST_LIMIT // 2)
    return RoundView(RULES, LONG_DEALER if finished else ("As",), (seat,) * seats, None if finished else 0, False)


@pytest.mark.parametrize("finished", [False, True])
def test_the_widest_solo_round_keeps_its_emojis(finished):
    view = wide(1, "A " * 20, finished)  # more aces than the shoe holds
    components = round_screen(SoloRound(2**62, BIG_ID, view, RICH, True, False, Note.STALE), EMOJIS).components
    assert_within_limits(components)
    assert str(components).count(EMOJIS["As"]) >= 80


@pytest.mark.parametrize("finished", [False, True])
@pytest.mark.parametrize("hand", ["T T", "2 2 2 2 2 2 2 T"])  # the second takes more low cards than the shoe holds
def test_seven_seats_of_four_hands_fit_one_message(hand, finished):
    shared = SharedRound(2**62, wide(7, hand, finished), (BIG_ID,) * 7, (True,) * 7, True)
    bets = [Bet(BIG_ID, HIGHEST_LIMIT, placed) for placed in [0] * 50 + [1] * 6]
    state = TableState(2**53, Spot(BIG_ID, BIG_ID), BIG_ID, RULES, 7, 120, 2e9, 10**6, "f" * 64, bets, shared)
    components = table_screen(state, EMOJIS).components
    assert_within_limits(components)
    assert str(components).count("· bet 200,000") == 28


def test_a_page_of_the_widest_rounds_fits():
    view = wide(1, "A " * 20, True)
    past = [
        PastRound(2**62 + n, "after-hours", True, 2**31, view.dealer, settle(view.seats[0], view.dealer), 9)
        for n in range(5)
    ]
    assert_within_limits(history_screen(History(1, 2, past), EMOJIS).components)
