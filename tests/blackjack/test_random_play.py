import json
from collections import Counter
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack.payout import settle
from blackjack.record import play_record, write_record
from blackjack.round import IllegalMove, Wager, deal, replay
from blackjack.rules import TABLES, Move
from blackjack.shoe import ShuffledShoe, StackedShoe

all_rules = st.builds(
    replace, st.sampled_from(list(TABLES.values())), hit_soft_17=st.booleans(), max_bet=st.sampled_from([5000, 9000])
)
wagers = st.lists(
    st.builds(
        lambda bet, halves: Wager(bet * 10, bet * 10 + bet * 5 * halves), st.integers(10, 500), st.integers(0, 16)
    ),
    min_size=1,
    max_size=7,
)


def accepted(now, seat):
    for move in Move:
        try:
            now.play(move, seat)
        except IllegalMove:
            continue
        yield move


def play_out(start, random):
    now = start
    while True:
        view = now.view
        open_moves = []
        for index, seat in enumerate(view.seats):
            assert view.legal(index) == tuple(accepted(now, index))
            assert seat.spare >= 0
            open_moves += [(move, index) for move in view.legal(index)]
        if view.finished:
            return now
        assert len(view.dealer) == 1
        now = now.play(*random.choice(open_moves))


@settings(max_examples=150)
@given(all_rules, wagers, st.randoms(use_true_random=True))
def test_chips_and_cards_are_conserved_on_a_shoe_full_of_pairs_and_aces(rules, wagers, random):
    shoe = random.choices(["As", "8h", "8d", "Ts", "Kc", "3h"], k=600)
    start = deal(rules, StackedShoe(shoe), wagers)
    end = play_out(start, random)
    on_table = [*end.view.dealer, *(card for seat in end.view.seats for hand in seat.hands for card in hand.cards)]
    assert Counter(on_table) == Counter(shoe[: end.dealt])
    for seat in end.view.seats:
        outcome = settle(seat, end.view.dealer)
        paid = seat.bet * (1 + seat.moves.count(Move.SPLIT) + seat.moves.count(Move.DOUBLE))
        paid += seat.bet // 2 * (Move.INSURE in seat.moves)
        assert seat.balance - seat.spare == paid == outcome.returned - outcome.net
        assert len(seat.hands) <= rules.max_hands
    assert replay(start, [seat.moves for seat in end.view.seats]) == end


@given(all_rules, wagers, st.binary(min_size=32, max_size=32), st.text(max_size=64), st.randoms(use_true_random=True))
def test_a_written_record_replays_to_the_same_round(rules, wagers, seed, phrase, random):
    end = play_out(deal(rules, ShuffledShoe(seed, phrase, 6), wagers), random)
    seats = [(wager, seat.moves) for wager, seat in zip(wagers, end.view.seats, strict=True)]
    assert play_record(json.dumps(write_record(rules, seed, phrase, seats))) == end
