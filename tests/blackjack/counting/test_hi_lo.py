import pytest

from blackjack.cards import DECK
from blackjack.counting.hi_lo import LastingShoe, running_count, true_count, units_for
from blackjack.round import Wager, deal
from blackjack.rules import CLASSIC
from blackjack.shoe import ShuffledShoe, StackedShoe


def test_a_deck_counts_to_zero():
    assert running_count(DECK) == 0
    assert [running_count([rank + "s"]) for rank in "26789TKA"] == [1, 1, 0, 0, 0, -1, -1, -1]


@pytest.mark.parametrize(
    ("running", "unseen", "true"),
    [(3, 26, 6), (3, 1, 6), (3, 0, 6), (-1, 156, -1), (1, 156, 0), (5, 38, 10), (5, 39, 5), (-7, 130, -3)],
)
def test_the_true_count_divides_by_half_decks_and_rounds_down(running, unseen, true):
    assert true_count(running, unseen) == true


def test_the_bet_rises_with_the_count():
    assert [units_for(true) for true in range(-1, 8)] == [1, 1, 1, 2, 4, 6, 8, 8, 8]


def test_the_hole_card_counts_only_once_it_is_shown():
    shoe = LastingShoe(StackedShoe(["Ts", "9h", "6d", "5c", "Ks"]), decks=6)
    dealt = deal(CLASSIC, shoe, [Wager(100)])
    assert shoe.count_during(dealt.view) == (0, 309)
    bust = dealt.play("hit")
    assert shoe.count_during(bust.view._replace(dealer=("9h",))) == (-1, 308)
    assert (shoe.after(bust).running, shoe.after(bust).unseen) == (0, 307)
    assert shoe.after(bust).left() == (24, 24, 24, 24, 23, 23, 24, 24, 23, 94)


@pytest.mark.parametrize(("decks", "last_start"), [(1, 26), (2, 77), (6, 233), (8, 311)])
def test_no_round_starts_past_the_cut_card_or_with_under_26_cards(decks, last_start):
    shuffled = ShuffledShoe(b"", "", decks)
    assert not LastingShoe(shuffled, decks, dealt=last_start).is_cut
    assert LastingShoe(shuffled, decks, dealt=last_start + 1).is_cut
