"""Bets as people type them, checked against the limits and the balance."""

import re
from enum import Enum, auto
from fractions import Fraction

from blackjack.chips import CHIP
from blackjack.rules import Rules

MAX_BET_TEXT = 32

_DIGITS = re.compile(r"[0-9]+|[0-9]{1,3}(?:[, '’][0-9]{3})+")
_THOUSANDS = re.compile(r"([0-9]+(?:\.[0-9]+)?) ?k")
# Discord sends a suggestion's label in place of its value when a command is pasted or edited.
_SUGGESTION = re.compile(r"(?:last bet|min|half|max|all) \(([0-9,]+)\)")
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


def _clean(text: str) -> str:
    # Digits of any script count, but not superscripts, which would turn 10² into 102.
    narrowed = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    return " ".join(narrowed.lower().split())


def read_amount(text: str) -> int | None:
    """Whole chips as typed ("50", "1,000", "1.5k"), in tenths. None if the text is anything else."""
    text = _clean(text)
    if len(text) > MAX_BET_TEXT:
        return None
    if _DIGITS.fullmatch(text):
        return int(re.sub(r"\D", "", text)) * CHIP
    if (found := _THOUSANDS.fullmatch(text)) and (amount := Fraction(found[1]) * 1000).denominator == 1:
        return int(amount) * CHIP
    return None


def most(rules: Rules, balance: int) -> int:
    return min(rules.max_bet, balance - balance % CHIP)


def named_bets(rules: Rules, balance: int) -> dict[str, int]:
    top = most(rules, balance)
    half = min(max(balance // (2 * CHIP) * CHIP, rules.min_bet), top)
    return {"min": rules.min_bet, "half": half, "max": top, "all": top}


def require_minimum(rules: Rules, balance: int) -> None:
    if balance < rules.min_bet:
        raise BadBet(BetProblem.CANNOT_PAY_MINIMUM, rules, balance)


def check_bet(bet: int, rules: Rules, balance: int) -> int:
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


def parse_bet(text: str, rules: Rules, balance: int) -> int:
    require_minimum(rules, balance)
    text = _clean(text)
    if suggestion := _SUGGESTION.fullmatch(text):
        text = suggestion[1]
    bet = named_bets(rules, balance).get(text) or read_amount(text)
    if bet is not None:
        return check_bet(bet, rules, balance)
    if re.fullmatch(r"[-−] ?[0-9][0-9.,]*k?", text):
        raise BadBet(BetProblem.BELOW_MINIMUM, rules, balance)
    # "1.000" is a thousand to some and one to others, so it counts as unreadable rather than as a fraction.
    fraction = re.fullmatch(r"[0-9]*[.,][0-9]{1,2}", text)
    raise BadBet(BetProblem.NOT_WHOLE if fraction else BetProblem.UNREADABLE, rules, balance)


def chip_values(rules: Rules) -> tuple[int, ...]:
    """Up to five chip buttons that span the limits. The smallest is the minimum bet."""
    larger = [value * CHIP for value in _DENOMINATIONS if rules.min_bet < value * CHIP <= rules.max_bet]
    if len(larger) > 4:
        larger.pop()  # Max covers the top of the range
        larger = [larger[round(place * (len(larger) - 1) / 3)] for place in range(4)]
    return (rules.min_bet, *larger)
