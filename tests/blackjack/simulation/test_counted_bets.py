import math
import random

import pytest

from blackjack.counting.hi_lo import LastingShoe, true_count, units_for
from blackjack.counting.indices import strategy_for
from blackjack.round import Wager, deal
from blackjack.rules import SINGLE_DECK
from blackjack.shoe import ShuffledShoe
from blackjack.simulation.counted_bets import simulate_count
from blackjack.solver.position import position_of


def test_it_measures_what_a_counter_wins_on_all_the_first_bets():
    seeds, rounds = random.Random("7:0"), []
    while len(rounds) < 1_000:
        shoe = LastingShoe(ShuffledShoe(seeds.randbytes(32), "", 1), 1)
        while not shoe.is_cut and len(rounds) < 1_000:
            bet = 100 * units_for(shoe.true_count)
            now = deal(SINGLE_DECK, shoe, [Wager(bet, 100_000)])
            while not now.view.finished:
                count = true_count(*shoe.count_during(now.view))
                now = now.play(strategy_for(SINGLE_DECK).counted_move(position_of(now.view, 0), count).move)
            rounds.append((shoe.true_count, bet, now.view.outcome(now.view.seats[0]).net))
            shoe = shoe.after(now)
    staked = sum(bet for _, bet, _ in rounds)
    won = sum(net for *_, net in rounds) / staked
    error = math.sqrt(sum((net - won * bet) ** 2 for _, bet, net in rounds)) / staked
    high = [net / bet for count, bet, net in rounds if count >= 6]

    finished = []
    measured = simulate_count(SINGLE_DECK, 1_000, seed=7, progress=finished.append)
    assert measured.overall == pytest.approx((1_000, -100 * won, 196 * error), rel=1e-4)
    assert measured.average_units == pytest.approx(staked / 100_000)
    assert measured.by_true_count[6][:2] == pytest.approx((len(high), -100 * sum(high) / len(high)))
    assert finished == [1_000] == [sum(each.rounds for each in measured.by_true_count.values())]


def test_one_round_has_no_interval():
    assert simulate_count(SINGLE_DECK, 1, seed=1, progress=[].append).overall.margin_percent == math.inf
