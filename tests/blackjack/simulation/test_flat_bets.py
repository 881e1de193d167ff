import math
import random
from statistics import fmean, stdev

import pytest

from blackjack.round import Wager, deal
from blackjack.rules import AFTER_HOURS, CASINO, EUROPEAN, SINGLE_DECK
from blackjack.shoe import ShuffledShoe
from blackjack.simulation import flat_bets
from blackjack.simulation.counted_bets import simulate_count
from blackjack.simulation.flat_bets import simulate
from blackjack.solver.odds import evaluate
from blackjack.solver.position import position_of
from blackjack.solver.strategy import house_edge


def ignore(_):
    pass


def use_cores(monkeypatch, count):
    monkeypatch.setattr(flat_bets, "_cores", lambda: count)


def test_the_measured_edge_is_near_the_computed_one(monkeypatch):
    use_cores(monkeypatch, 1)
    finished = []
    measured = simulate(AFTER_HOURS, 12_000, seed=1, progress=finished.append)
    assert finished == [5_000, 5_000, 2_000]
    assert measured.rounds == 12_000
    assert abs(measured.edge_percent - house_edge(AFTER_HOURS)) < measured.margin_percent < 2.1


@pytest.mark.parametrize("rules", [CASINO, EUROPEAN, SINGLE_DECK], ids=lambda rules: rules.name)
def test_it_measures_what_asking_the_coach_for_every_move_wins(rules):
    seeds, percents = random.Random("7:0"), []
    for _ in range(1_500):
        now = deal(rules, ShuffledShoe(seeds.randbytes(32), "", rules.decks), [Wager(100)])
        while not now.view.finished:
            now = now.play(evaluate(position_of(now.view, 0)).best)
        percents.append(now.view.outcome(now.view.seats[0]).net)
    measured = simulate(rules, 1_500, seed=7, progress=ignore)
    assert measured.edge_percent == pytest.approx(-fmean(percents))
    assert measured.margin_percent == pytest.approx(1.96 * stdev(percents) / math.sqrt(1_500), rel=1e-4)


def test_a_seed_gives_one_result_with_any_number_of_workers(monkeypatch):
    monkeypatch.setattr(flat_bets, "ROUNDS_PER_CHUNK", 200)
    use_cores(monkeypatch, 1)
    alone = simulate(AFTER_HOURS, 900, seed=2, progress=ignore)
    assert simulate(AFTER_HOURS, 900, seed=3, progress=ignore) != alone
    use_cores(monkeypatch, 2)
    assert simulate(AFTER_HOURS, 900, seed=2, progress=ignore) == alone


def test_one_round_has_no_interval():
    measured = simulate(AFTER_HOURS, 1, seed=1, progress=ignore)
    assert measured.rounds == 1
    assert math.isfinite(measured.edge_percent)
    assert measured.margin_percent == math.inf


def test_it_needs_a_round():
    with pytest.raises(ValueError, match="at least 1"):
        simulate(AFTER_HOURS, 0, seed=1, progress=ignore)


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("run", [simulate, simulate_count])
def test_a_run_of_any_length_makes_only_the_chunks_that_it_is_about_to_play(run, workers, monkeypatch):
    made, played = [], []

    def rules_for_a_chunk(rules):
        made.append(rules)
        assert len(made) - len(played) <= 10
        return rules

    def stop_after_a_while(rounds):
        played.append(rounds)
        if len(played) == 30:
            raise InterruptedError

    monkeypatch.setattr(flat_bets, "ROUNDS_PER_CHUNK", 5)
    monkeypatch.setattr(flat_bets, "playing_rules", rules_for_a_chunk)
    use_cores(monkeypatch, workers)
    with pytest.raises(InterruptedError):
        run(AFTER_HOURS, 10**30, seed=None, progress=stop_after_a_while)
    assert len(made) >= 30
