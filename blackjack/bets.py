"""Which bets a table's limits and a player's balance allow. Amounts are in tenths of a chip."""

from enum import Enum, auto
from typing import Any

from blackjack.chips import CHIP
from blackjack.rules import Rules

_DENOMINATIONS = (1, 5, 10, 25, 50, 100, 250, 500, 1_000, 2_500, 5_000, 10_000, 25_000, 50_000, 100_000)


class BetProblem(Enum):
    UNREADABLE = auto()
    NOT_WHOLE = auto()
    BELOW_MINIMUM = auto()
    ABOVE_MAXIMUM = auto()
    ABOVE_BALANCE = auto()
    CANNOT_PAY_MINIMUM = auto()


class BadBet(ValueError):
    def __init__(self, problem: BetProblem, rules: Rules, balance: int) -> None:
        super().__init__(problem.name)
        self.problem = problem
        self.rules = rules
        self.balance = balance

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.problem, self.rules, self.balance)


def most(rules: Rules, balance: int) -> int:
    """Return the largest bet that the player can make."""
    return min(rules.max_bet, balance - balance % CHIP)


def named_bets(rules: Rules, balance: int) -> dict[str, int]:
    top = most(rules, balance)
    half = min(max(balance // (2 * CHIP) * CHIP, rules.min_bet), top)
    return {"min": rules.min_bet, "half": half, "max": top, "all": top}


def require_minimum(rules: Rules, balance: int) -> None:
    if balance < rules.min_bet:
        raise BadBet(BetProblem.CANNOT_PAY_MINIMUM, rules, balance)


def check_bet(bet: int, rules: Rules, balance: int) -> int:
    """Return the bet, or raise BadBet with the first rule that it breaks."""
    require_minimum(rules, balance)
    for broken, problem in (
        (bet % CHIP != 0, BetProblem.NOT_WHOLE),
        (bet < rules.min_bet, BetProblem.BELOW_MINIMUM),
        (bet > rules.max_bet, BetProblem.ABOVE_MAXIMUM),
        (bet > balance, BetProblem.ABOVE_BALANCE),
    ):
        if broken:
            raise BadBet(problem, rules, balance)
    return bet


def chip_values(rules: Rules) -> tuple[int, ...]:
    """Return the values of up to five chip buttons that span the limits. The smallest is the minimum bet."""
    larger = [value * CHIP for value in _DENOMINATIONS if rules.min_bet < value * CHIP <= rules.max_bet]
    if len(larger) > 4:
        larger.pop()  # Max covers the top of the range
        larger = [larger[round(place * (len(larger) - 1) / 3)] for place in range(4)]
    return (rules.min_bet, *larger)
