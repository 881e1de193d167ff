"""The formulas, against a published case and against bankrolls that play real shoes in order."""

from itertools import combinations_with_replacement
from math import inf

import numpy as np
import pytest

from blackjack.rules import CLASSIC
from blackjack.simulation import betting
from blackjack.simulation.arguments import COUNTS, HI_LO
from blackjack.simulation.betting import best_bets, prospects_of, trip
from blackjack.simulation.counter import counter_for
from blackjack.simulation.prospects import Prospects
from blackjack.simulation.shoes import NETS, Setup, play_shoes, shuffled
from blackjack.simulation.strategies import index_moves

BETS = np.clip(np.array(COUNTS) - 1, 0, 5).tolist()


def test_the_published_case():
    game = Prospects(0.3268, 68.94)
    assert round(game.bankroll_for(0.05)) == 21_784
    assert game.risk_of_ruin(21_784) == pytest.approx(0.05, rel=1e-4)
    assert (round(game.n0), round(game.score, 1)) == (44_502, 22.5)
    assert game.over(game.n0).win == pytest.approx(game.over(game.n0).deviation)
    assert game.chance_behind(game.n0, 10**9) == pytest.approx(0.1587, abs=1e-4)
    assert game.chance_behind(10**9, 21_784) == pytest.approx(0.05, rel=1e-3)


@pytest.mark.parametrize("win", [0, -0.001, -5])
def test_no_bankroll_is_enough_for_a_game_that_does_not_win(win):
    game = Prospects(win, 11)
    assert (game.n0, game.score, game.risk_of_ruin(10**9), game.bankroll_for(0.05)) == (inf, 0, 1, inf)
    assert 0.5 <= game.chance_behind(10_000, 50_000) <= game.chance_behind(10_000, 500) <= 1


def test_bankrolls_that_play_real_shoes_fare_as_the_formulas_say():
    """One test, so that parallel runs play the shoes only once."""
    setup, random = Setup(CLASSIC, 280, counter_for(HI_LO, 6), (index_moves(CLASSIC),)), np.random.PCG64(4)
    results = np.concatenate([play_shoes(setup, shuffled(random, 6, 20_000)) for _ in range(10)])
    tally = np.bincount(results, minlength=len(COUNTS) * len(NETS)).reshape(len(COUNTS), -1)
    game, wins = prospects_of(tally, BETS), np.outer(BETS, NETS).astype(np.int32).take(results)
    held = wins.cumsum(dtype=np.int32)  # in tenths of a unit

    assert np.diff(held[::1_000]).std() / 10 == pytest.approx(game.over(1_000).deviation, rel=0.03)
    # A bankroll starts at every round, and plays on to the end of all the shoes.
    worst_to_come = np.minimum.accumulate(held[::-1])[::-1] - held
    for risk in (0.5, 0.135):
        assert (worst_to_come <= -10 * game.bankroll_for(risk)).mean() == pytest.approx(risk, abs=0.03)
    trips = wins[: len(wins) // 3_000 * 3_000].reshape(-1, 3_000).cumsum(axis=1, dtype=np.int32)
    for bankroll in (50, 10_000):
        behind = (trips[:, -1] < 0) | (trips.min(axis=1) <= -10 * bankroll)
        assert behind.mean() == pytest.approx(game.chance_behind(3_000, bankroll), abs=0.025)

    drawn = np.array([trip(tally, BETS, 50, 3_000, np.random.default_rng(seed)) for seed in range(1_500)])
    assert (drawn[:, -1] < 50).mean() == pytest.approx(game.chance_behind(3_000, 50), abs=0.035)
    assert (drawn[:, 0] == 50).all() and (drawn[drawn.min(axis=1) <= 0, -1] == 0).all()


def tally_of(edges, rounds=10**12):
    """Return a tally in which the counts from 0 up have these edges for the player, each half as often as the last."""
    tally = np.zeros((len(COUNTS), len(NETS)), np.int64)
    for count, edge in enumerate(edges):
        for net in (-10, 10):
            tally[COUNTS.index(count), NETS.index(net)] = (rounds >> count) * (1 + edge * net / 10) / 2
    return tally


@pytest.mark.parametrize("lowest", [0, 1])
@pytest.mark.parametrize("edges", [(-0.005, 0.001, 0.006, 0.011, 0.02), (0.002, 0.004, 0.005, 0.009, 0.03)])
def test_no_other_bets_within_the_spread_have_a_higher_score(edges, lowest):
    tally, zero = tally_of(edges), COUNTS.index(0)
    ramps = [ramp for ramp in combinations_with_replacement(range(lowest, 7), 5) if any(ramp)]
    highest = max(prospects_of(tally, [0] * zero + [*ramp] + [0] * (zero - 4)).score for ramp in ramps)
    best = best_bets(tally, lowest, 6)
    assert prospects_of(tally, best).score == pytest.approx(highest)
    assert best == sorted(best) and lowest <= best[0] and best[-1] <= 6


def test_where_no_bets_win_the_best_lose_least():
    tally = tally_of((-0.02, -0.01, 0.001))
    assert best_bets(tally, 1, 4)[COUNTS.index(0) :][:3] == [1, 1, 4]
    assert set(best_bets(tally_of((-0.02, -0.01)), 1, 4)) == {1}


def test_a_lucky_rare_count_chooses_no_bet(monkeypatch):
    tally = tally_of((-0.02, -0.018, -0.016, -0.014, -0.012, -0.01, -0.008, -0.006, -0.004, 0.002), rounds=10**7)
    assert max(best_bets(tally, 1, 8)[: COUNTS.index(9) + 1]) == 1
    monkeypatch.setattr(betting, "_CURVE_ROUNDS", 1)
    assert best_bets(tally, 1, 8)[COUNTS.index(9)] == 8
