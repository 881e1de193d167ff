"""The result of a simulation, as `blackjack.simulate` and the console give it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class AtCount:
    true_count: int  # before the deal. The first and the last also stand for those beyond them
    units: float
    rounds: int
    edge_percent: float
    margin_percent: float


@dataclass(frozen=True)
class Simulation:
    """docs/simulator.md says what each answer means. Amounts are money, unless their name says units."""

    unit: float
    rounds_per_hour: float
    bankroll: float | None
    risk: float
    penetration: float
    others: int
    rounds: int
    edge_percent: float
    margin_percent: float
    computed_edge_percent: float
    average_units: float
    win_per_100: float
    win_margin_per_100: float
    deviation_per_100: float
    win_per_hour: float
    deviation_per_hour: float
    n0: float
    score: float
    risk_of_ruin: float | None
    bankroll_for_risk: float
    bets: dict[int, float]
    best_bets: dict[int, float]
    best_score: float
    true_counts: tuple[AtCount, ...]
