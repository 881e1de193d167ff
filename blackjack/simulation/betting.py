"""Values any bets from a tally of rounds. Bets change no card, so one tally serves them all."""

from collections.abc import Sequence
from math import inf, nan, sqrt
from typing import NamedTuple

import numpy as np

from blackjack.chips import CHIP
from blackjack.counting.depths import rising_averages
from blackjack.simulation.arguments import COUNTS
from blackjack.simulation.prospects import STANDARD_ERRORS, Prospects
from blackjack.simulation.shoes import NETS
from blackjack.solver.draws import Floats, Ints

_NETS = np.array(NETS) / CHIP
_CURVE_ROUNDS = 1_000_000  # the parabola counts as so many, which tell an edge to about a tenth of a point

Bets = Sequence[float]  # the units at each of `COUNTS`


class MeasuredEdge(NamedTuple):
    percent: float  # of the first bets, and positive for the house
    margin: float  # half the width of the 95% interval; infinite after one round, which shows no spread


def edge_of(tally: Ints, bets: Bets) -> MeasuredEdge:
    units, played = np.array(bets)[:, None], int(tally[np.array(bets) > 0].sum())
    if not played:
        return MeasuredEdge(nan, inf)
    staked = float((tally * units).sum())
    won = float((tally * units * _NETS).sum()) / staked
    # The error of a ratio: how far each round falls from what the overall edge gives for its bet.
    squares = float((tally * (units * (_NETS - won)) ** 2).sum())
    error = sqrt(squares * played / (played - 1)) / staked if played > 1 else inf
    return MeasuredEdge(0.0 - 100 * won, 100 * STANDARD_ERRORS * error)


def prospects_of(tally: Ints, bets: Bets, unit: float = 1) -> Prospects:
    wins = unit * np.outer(bets, _NETS)
    mean = float(np.average(wins, weights=tally))
    return Prospects(mean, sqrt(np.average((wins - mean) ** 2, weights=tally)))


def best_bets(tally: Ints, lowest: int, highest: int) -> list[float]:
    """Return the whole bets within a spread that give the highest SCORE, or lose least if none wins.

    They are in proportion to each count's win over its mean square, and never fall as the count rises.
    """
    wins, squares = _smoothed_wins(tally), tally @ _NETS**2
    met = np.flatnonzero(squares)
    if not met.size:
        return [float(lowest)] * len(tally)
    rising = np.array(rising_averages(wins[met].tolist(), squares[met].tolist()))
    # Try no scale at all, and each one at which some count's bet goes up by a unit.
    scales = np.append(0, np.outer(np.arange(highest) + 0.5, 1 / np.unique(rising[rising > 0])))
    tried = np.outer(scales, np.interp(np.arange(len(tally)), met, rising))
    tried = np.floor(tried + 0.5 + 1e-9).clip(lowest, highest)
    won = tried @ wins
    merit = won / np.sqrt(np.maximum(tried**2 @ squares, 1)) if won.max() > 0 else won
    best: list[float] = min(tried[np.isclose(merit, merit.max(), rtol=1e-9, atol=0)].tolist())  # multiples tie
    return best


def _smoothed_wins(tally: Ints) -> Floats:
    """Return each count's total win, drawn towards a parabola through them all, so that luck chooses no bet."""
    rounds, wins, counts = tally.sum(axis=1), tally @ _NETS, np.array(COUNTS)
    met = np.flatnonzero(rounds)
    curve = np.polyfit(counts[met], wins[met] / rounds[met], min(2, len(met) - 1), w=np.sqrt(rounds[met]))
    smoothed: Floats = rounds * (wins + _CURVE_ROUNDS * np.polyval(curve, counts)) / (rounds + _CURVE_ROUNDS)
    return smoothed


def trip(tally: Ints, bets: Bets, bankroll: float, rounds: int, random: "np.random.Generator") -> Floats:
    """Draw rounds from the tally, and return a bankroll in units before and after each. Once lost, it stays at 0."""
    drawn = tally.cumsum().searchsorted(random.integers(tally.sum(), size=rounds), "right")
    held: Floats = bankroll + np.append(0, np.outer(bets, _NETS).take(drawn).cumsum())
    return held * np.logical_and.accumulate(held > 0)
