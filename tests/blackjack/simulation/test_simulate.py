import pickle
import subprocess
import sys
from math import inf, isnan, sqrt

import numpy as np
import pytest

import blackjack
from blackjack import simulate
from blackjack.rules import CLASSIC, TABLES
from blackjack.simulation import tally as tallying
from blackjack.simulation.arguments import COUNTS, read_bets, read_number, read_spread, read_system
from blackjack.simulation.strategies import chart_moves, index_moves

# The most that the chart gives up against the solver's play, in points. docs/solver.md has the measurements.
CHART_COSTS = {1: 0.05, 6: 0.01}


def quick(**options):
    return simulate(**{"rounds": 20_000, "seed": 1} | options)


@pytest.mark.parametrize("table", TABLES)
def test_each_named_tables_edge_is_the_solvers(table):
    result = simulate(table, rounds=4_000_000, seed=1)
    excess = result.edge_percent - blackjack.edge(table)
    assert -1.5 * result.margin_percent < excess < 1.5 * result.margin_percent + CHART_COSTS[TABLES[table].decks]
    assert 0.1 < result.margin_percent < 0.12
    assert result.computed_edge_percent == blackjack.edge(table)


def test_a_counter_wins_half_a_point_more_at_each_true_count():
    result = simulate(count=True, rounds=4_000_000, seed=1)
    middle = result.true_counts[1:-1]
    assert [at.true_count for at in middle] == [*range(-5, 6)]
    weights = [1 / at.margin_percent for at in middle]
    slope = np.polyfit(range(-5, 6), [at.edge_percent for at in middle], 1, w=weights)[0]
    assert slope == pytest.approx(-0.5, abs=0.08)
    assert result.bets == {1: 1, 2: 2, 3: 4, 4: 6, 5: 8}
    assert result.edge_percent < -0.5 and result.best_score > result.score > 10


def test_the_answers_follow_from_the_rounds_at_each_count():
    result = quick(bets="0:0, 1:1, 2:2.5, 8:10", unit="$25", rounds_per_hour=64, bankroll="10k", risk="13.5%", seed=2)
    counts = result.true_counts
    assert sum(at.rounds for at in counts) == result.rounds == 20_000
    assert [at.units for at in counts] == [0] * 7 + [1] + [2.5] * 6 + [10]
    staked = sum(at.units * at.rounds for at in counts)
    won = sum(-at.edge_percent / 100 * at.units * at.rounds for at in counts)
    assert (result.average_units, result.edge_percent) == pytest.approx((staked / 20_000, -100 * won / staked))
    win, deviation = 25 * won / 20_000, result.deviation_per_100 / 10
    assert win > 0
    assert (result.win_per_100, result.win_per_hour) == pytest.approx((100 * win, 64 * win))
    assert result.deviation_per_hour == pytest.approx(8 * deviation)
    assert deviation == pytest.approx(25 * 1.16 * sqrt(sum(at.units**2 * at.rounds for at in counts) / 20_000), rel=0.1)
    assert result.win_margin_per_100 == pytest.approx(196 * deviation / sqrt(20_000), rel=1e-3)
    assert (result.n0, result.score) == pytest.approx(((deviation / win) ** 2, 1e6 * (win / deviation) ** 2))
    assert result.risk_of_ruin == pytest.approx(0.135 ** (10_000 / result.bankroll_for_risk))
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_spread_is_played_with_its_best_bets():
    result = quick(spread="0-12", rounds=200_000)
    assert result.bets == result.best_bets and min(result.bets.values()) == 0 and max(result.bets.values()) <= 12
    assert quick(bets=result.bets, rounds=200_000).score == result.score == result.best_score


def test_penetration_and_other_seats_change_the_counts_that_come_up():
    def high_share(**options):
        return sum(at.rounds for at in quick(**options).true_counts if at.true_count >= 3) / 20_000

    assert 0 == high_share() == high_share(count=True, penetration=0) < high_share(penetration="50%")
    assert high_share(penetration="50%") < high_share(count=True) < high_share(penetration="5.5/6")
    assert quick(count=True) == quick(count=True, penetration=0.75) != quick(count=True, others=1)
    assert high_share(count=True, decks=1, penetration="25%", others=6) == 0  # one round to a shuffle


def test_ones_own_tags_and_strategy_are_the_ones_played():
    ramp = {1: 1, 2: 2, 3: 4, 4: 6, 5: 8}
    assert quick(tags={2: 1, 3: 1, 4: 1, 5: 1, 6: 1, "K": -1, "a": -1}) == quick(count=True)
    assert quick(strategy=lambda turn: None) == quick()
    backwards = quick(tags={"A": 1, "T": 1} | dict.fromkeys(range(2, 7), -1), bets=ramp, rounds=1_000_000)
    assert backwards.true_counts[-1].edge_percent > 1 > -1 > backwards.true_counts[0].edge_percent

    def like_the_dealer(turn):
        return "decline" if "insure" in turn.legal else "hit" if turn.total < 17 else " Stand"

    assert quick(strategy=like_the_dealer, rounds=1_000_000).edge_percent == pytest.approx(5.6, abs=0.35)


def test_who_plays_how_and_which_bets_follow_from_the_arguments(monkeypatch):
    setups, tally_rounds = [], tallying.tally_rounds
    monkeypatch.setattr(
        tallying, "tally_rounds", lambda setup, *rest: setups.append(setup) or tally_rounds(setup, *rest)
    )
    chart, indices = chart_moves(CLASSIC), index_moves(CLASSIC)
    result = quick(bets={0: 0, 1: 1, 3: 20}, others=2, rounds=200_000)
    assert np.array_equal(setups[-1].seats, [chart, chart, indices])
    assert (result.others, result.penetration, min(result.best_bets.values())) == (2, 0.75, 0)
    assert 8 < max(result.best_bets.values()) <= 20
    result = quick(tags={5: 1, "A": -1}, rounds=200_000)
    assert np.array_equal(setups[-1].seats, [chart])
    assert result.bets == result.best_bets != quick(count=True).bets


def test_a_game_with_one_count_has_a_best_bet_of_one_unit():
    results = [quick(decks=1, penetration=0, spread=12, seed=seed, rounds=100_000) for seed in range(6)]
    assert [each.bets for each in results] == [{0: 1}] * 6 and max(each.score for each in results) > 0


def test_a_strategy_that_reads_the_count_gets_lasting_shoes():
    def insure(turn):
        return "insure" if "insure" in turn.legal and turn.count >= 3 else None

    assert len(quick(strategy=insure).true_counts) == 13


def test_an_unbalanced_count_goes_by_the_running_count():
    knock_out = quick(
        tags={"A": -1, "T": -1} | dict.fromkeys("234567", 1), true_count=False, start=-20, bets={-21: 1, -4: 8}
    )
    assert 0.7 < knock_out.true_counts[0].rounds / 20_000 < 0.8  # at -6 or less, which no true count is so often


def test_a_seed_gives_one_result_on_any_number_of_cores_from_a_script_with_no_main_guard(tmp_path, monkeypatch):
    script = tmp_path / "script.py"
    script.write_text(
        "import blackjack, blackjack.simulation.tally as tally\n"
        "tally.ROUNDS_PER_CHUNK = 3_000\n"
        "print(blackjack.simulate(rounds=20_000, seed=1, count=True, cores=2))"
    )
    printed = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    monkeypatch.setattr(tallying, "ROUNDS_PER_CHUNK", 3_000)
    played = []
    alone = quick(count=True, cores=1, progress=played.append)
    assert (printed.stdout.strip(), printed.stderr) == (str(alone), "")
    assert played == [3_000] * 6 + [2_000]
    assert quick(rounds=3_000, cores=1).edge_percent != quick(rounds=6_000, cores=1).edge_percent
    assert alone != quick(count=True, cores=1, seed=2)
    assert quick(seed=None) != quick(seed=None)


def test_the_margin_covers_the_spread_between_seeds():
    results = [quick(count=True, rounds=2_000, seed=seed, table="single-deck") for seed in range(24)]
    spread = np.std([each.edge_percent for each in results], ddof=1)
    assert 1.96 * spread == pytest.approx(np.mean([each.margin_percent for each in results]), rel=0.35)


def test_a_run_of_any_length_holds_only_the_chunks_that_it_is_playing(monkeypatch):
    def stop(_):
        raise InterruptedError

    monkeypatch.setattr(tallying, "ROUNDS_PER_CHUNK", 5)
    with pytest.raises(InterruptedError):
        quick(rounds=10**15, progress=stop, cores=1)


def test_one_round_has_no_interval_and_a_bet_that_never_comes_up_no_edge():
    assert quick(rounds=1).margin_percent == quick(rounds=1, spread=8).win_margin_per_100 == inf
    never = quick(bets={0: 0, 59: 1}, bankroll=5)
    assert isnan(never.edge_percent) and never.win_per_100 == never.average_units == 0


@pytest.mark.parametrize(
    ("given", "number"),
    [
        *[(text, 20_000_000) for text in ("20M", "20 million", "20,000,000", "20_000_000", "2e7", 2e7, "20 000 000")],
        *[(text, 7.5) for text in ("$7.50", "7,5", " 7.5 € ", np.float32(7.5), "15/2")],
        *[(text, -1.5) for text in ("−1.5", -1.5)],
        ("1.5k", 1_500),
        ("1.250M", 1_250_000),
        ("1B", 10**9),
        ("0,500", 0.5),
        ("+1", 1),
        (np.int64(3), 3),
    ],
)
def test_numbers_are_read_as_people_write_them(given, number):
    assert read_number("it", given, -5) == number


@pytest.mark.parametrize(
    "given",
    [
        "-1:0,1:1,3:4",
        " +3 = 4; −1 = 0; +1 = 1 ",
        "TC-1:0 TC1:1 TC3+:4",
        "{-1: 0, 1: 1, 3: 4}",
        {"-1": 0, 1: 1.0, 3: "4"},
    ],
)
def test_bets_are_read_as_people_write_them(given):
    assert read_bets(given) == read_bets(lambda count: (count >= 1) + 3 * (count >= 3))
    assert read_bets(given)[COUNTS.index(0) :][:5] == [0, 1, 1, 4, 4]


def test_spreads_and_tags_are_read_as_people_write_them():
    assert {read_spread(each) for each in (12, "12", "1-12", "1 – 12", "1:12", "1 to 12", (1, 12))} == {(1, 12)}
    assert read_system({"a": -1, "2": ".5", 5: np.float64(1.5), "10": "−1"}, True, 0).tags == (
        -1,
        0.5,
        0,
        0,
        1.5,
        *[0] * 4,
        -1,
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rounds": 0}, "rounds is a whole number from 1"),
        ({"rounds": 1.5}, "rounds is a whole number"),
        ({"rounds": True}, "rounds is a whole number"),
        ({"others": 7}, "from 0 to 6"),
        ({"cores": 0}, "cores is"),
        ({"seed": "lucky"}, "a seed is"),
        ({"count": "no"}, "True or False"),
        ({"penetration": 4.5}, "unclear"),
        ({"unit": float("nan")}, "unit is a number"),
        ({"bankroll": -5}, "bankroll is a number"),
        ({"rounds_per_hour": 0}, "rounds per hour"),
        ({"risk": 0}, "risk is over 0"),
        ({"bets": [1, 2, 4]}, "counts and their units"),
        ({"bets": "1,2,4"}, "counts and their units"),
        ({"bets": "2:4,3:8"}, "what to bet under a count of 2"),
        ({"bets": "1:1,+1:2"}, "count 1 twice"),
        ({"bets": {0: 0}}, "every count sits out"),
        ({"bets": {0: 1, 99: 2}}, "from -60 to 60"),
        ({"bets": lambda count: count}, "the bet at a count of -60"),
        ({"spread": "10-120"}, "starts at 1 unit"),
        ({"spread": "1-5000"}, "from 1 to 1,000"),
        ({"tags": [1, 1, 1, 1, 1, 0, 0, 0, -1, -1]}, "dictionary by card"),
        ({"start": 100}, "from -40 to 40"),
        ({"rounds": "--5"}, "rounds is"),
        ({"tags": {"X": 1}}, "not a card"),
        ({"tags": {"K": -1, "T": -2}}, "count alike"),
        ({"tags": {5: 0.3}}, "multiple of 0.5"),
        ({"strategy": "basic"}, "is a function"),
        ({"strategy": lambda turn: "double"}, r"answered 'double' to Turn\(total=6.*legal=\('hit', 'stand'\)"),
    ],
)
def test_a_bad_argument_names_its_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        quick(**options)
