import json
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack.record import play_record, write_record
from blackjack.round import IllegalMove, Wager, deal, replay
from blackjack.rules import Move
from blackjack.shoe import ShuffledShoe, StackedShoe
from tests.blackjack.any_rules import any_rules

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


def points(cards):
    """Written apart from the engine, as is `by_the_book`, so that the two can disagree."""
    hard = sum(min("A23456789TJQK".index(card[0]) + 1, 10) for card in cards)
    return hard + 10 if hard <= 11 and any(card[0] == "A" for card in cards) else hard


def by_the_book(view, index):
    rules = view.rules
    if view.finished:
        return set()
    unanswered = [
        rules.insurance and view.dealer[0][0] == "A" and 2 * each.balance >= 3 * each.bet and not each.moves
        for each in view.seats
    ]
    if any(unanswered):
        return {"insure", "decline"} if unanswered[index] else set()
    choices = [choices_of(each, rules, view.dealer[0]) for each in view.seats]
    return set() if any(choices[:index]) else choices[index]


def choices_of(seat, rules, upcard):
    """Walks the seat's moves over its cards, and trusts none of the engine's flags."""
    paid = seat.bet * (1 + seat.moves.count("split") + seat.moves.count("double") + seat.moves.count("insure") / 2)
    can_pay, was_split = seat.balance - paid >= seat.bet, len(seat.hands) > 1
    stands = seat.moves.count("stand") + seat.moves.count("surrender")
    for hand in seat.hands:
        first, second, *drawn = hand.cards
        split_ace = was_split and first[0] == "A"
        one_card = split_ace and not rules.play_split_aces
        splits = not drawn and can_pay and points([first]) == points([second]) and len(seat.hands) < rules.max_hands
        splits = splits and (rules.resplit_aces or not split_ace)
        if points(hand.cards) >= 21 or hand.bet > seat.bet or (one_card and not splits):
            continue
        if stands:
            stands -= 1
            continue
        doubles = {"any": range(22), "9-11": (9, 10, 11), "10-11": (10, 11)}[rules.double_on]
        doubles = points(hand.cards) in doubles and (rules.double_after_split or not was_split)
        allowed = {
            "hit": not one_card,
            "stand": True,
            "double": not drawn and not one_card and can_pay and doubles,
            "split": splits,
            "surrender": not drawn and rules.surrender and not was_split and (rules.hole_card or upcard[0] != "A"),
        }
        return {move for move, is_open in allowed.items() if is_open}
    return set()


def play_out(start, random):
    now = start
    while True:
        view = now.view
        open_moves = []
        for index, seat in enumerate(view.seats):
            assert view.legal(index) == tuple(accepted(now, index))
            assert set(view.legal(index)) == by_the_book(view, index)
            assert seat.spare >= 0
            open_moves += [(move, index) for move in view.legal(index)]
        if view.finished:
            return now
        assert len(view.dealer) == 1
        now = now.play(*random.choice(open_moves))


@settings(max_examples=300)
@given(any_rules, wagers, st.randoms(use_true_random=True))
def test_chips_and_cards_are_conserved_on_a_shoe_full_of_pairs_and_aces(rules, wagers, random):
    shoe = random.choices(["As", "8h", "8d", "Ts", "Kc", "3h", "Ad", "6c"], k=600)
    start = deal(rules, StackedShoe(shoe), wagers)
    end = play_out(start, random)
    on_table = [*end.view.dealer, *(card for seat in end.view.seats for hand in seat.hands for card in hand.cards)]
    assert Counter(on_table) == Counter(shoe[: end.dealt])
    for seat in end.view.seats:
        outcome = end.view.outcome(seat)
        paid = seat.bet * (1 + seat.moves.count(Move.SPLIT) + seat.moves.count(Move.DOUBLE))
        paid += seat.bet // 2 * (Move.INSURE in seat.moves)
        assert seat.balance - seat.spare == paid == outcome.returned - outcome.net
        assert len(seat.hands) <= rules.max_hands
    assert replay(start, [seat.moves for seat in end.view.seats]) == end


@given(any_rules, wagers, st.binary(min_size=32, max_size=32), st.text(max_size=64), st.randoms(use_true_random=True))
def test_a_written_record_replays_to_the_same_round(rules, wagers, seed, phrase, random):
    end = play_out(deal(rules, ShuffledShoe(seed, phrase, rules.decks), wagers), random)
    seats = [(wager, seat.moves) for wager, seat in zip(wagers, end.view.seats, strict=True)]
    assert play_record(json.dumps(write_record(rules, seed, phrase, seats))) == end
