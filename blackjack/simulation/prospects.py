"""What a game's average win and its standard deviation mean for a bankroll."""

from math import erfc, exp, inf, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

STANDARD_ERRORS = NormalDist().inv_cdf(0.975)


class Prospects(NamedTuple):
    """One round's win and standard deviation, in units or in money. Rounds that are sat out count too."""

    win: float
    deviation: float

    def over(self, rounds: float) -> "Prospects":
        return Prospects(self.win * rounds, self.deviation * sqrt(rounds))

    def margin(self, rounds: int) -> float:
        """Return half the width of the win's 95% interval, if it was measured over so many rounds."""
        return STANDARD_ERRORS * self.deviation / sqrt(rounds - 1) if rounds > 1 else inf

    @property
    def n0(self) -> float:
        """Return the rounds after which the expected win equals one standard deviation."""
        return (self.deviation / self.win) ** 2 if self.win > 0 else inf

    @property
    def score(self) -> float:
        """Return the win in 100 rounds on a bankroll of 10,000, with the unit that makes it grow fastest."""
        return 1e6 / self.n0 if self.n0 else inf

    def risk_of_ruin(self, bankroll: float) -> float:
        """Return the chance of ever losing the whole bankroll, with bets that never change."""
        if self.win <= 0 or not self.deviation:
            return float(self.win <= 0)
        return exp(-2 * self.win * bankroll / self.deviation**2)

    def bankroll_for(self, risk: float) -> float:
        return -log(risk) * self.deviation**2 / (2 * self.win) if self.win > 0 else inf

    def chance_behind(self, rounds: float, bankroll: float) -> float:
        """Return the chance of being behind after so many rounds, or of having lost the bankroll on the way."""
        win, deviation = self.over(rounds)
        behind = erfc(win / deviation / sqrt(2)) / 2
        # Those who lost it all, but would have ended ahead with more, are counted by the reflection principle.
        reflected = erfc((2 * bankroll - win) / deviation / sqrt(2)) / 2
        return behind + (reflected and exp(log(reflected) - 2 * win * bankroll / deviation**2))
