"""Bets as people type them, checked against the limits and the balance."""

import re
import unicodedata
from enum import Enum, auto
from fractions import Fraction
from typing import Any

from blackjack.chips import CHIP
from blackjack.rules import Rules
from blackjack.text.normalise import fold

MAX_BET_TEXT = 32

# Chips have no value, so any money means chips. `_clean` has made every currency sign a $.
_MONEY = (
    r"(?:(?:[acrs]|us|ca|au|nz|hk|mx|nt)?\$|(?:chip|dollar|buck|euro|pound|peso|rupee|franc|ro?uble|zloty)s?|quid|yen|won|yuan"
    "|lira|reais|usd|eur|gbp|jpy|krw|cny|rmb|brl|pln|rub|try|uah|inr|chf|cad|aud|nzd|mxn|ars|cop|clp|sek|nok|dkk|czk|huf"
    r"|zl|tl|kr|kc|ft|rs|rp|руб|р|грн|円|えん|元|ドル|ユーロ|ウォン|원|엔|달러|유로)\.?"
)
_DRESSED = re.compile(rf"\+?(?:{_MONEY} ?)?(.*?)(?:[.,]-)?(?: ?{_MONEY})?")
_CJK_DIGITS = str.maketrans(
    "〇零一二三四五六七八九영일이삼사오육칠팔구십백천만萬", "001234567890123456789十百千万万", " "
)
# Each unit, largest first, may follow a number of its own: 5백, 1万5千, 二百五十.
_CJK_UNITS = {"万": 10_000, "千": 1_000, "百": 100, "十": 10}
# Bets are whole, so a point or a comma before exactly three digits can only mark thousands.
_GROUPED = re.compile(
    r"(?P<whole>(?!0+\.)[0-9]{1,3}(?:(?:[, '][0-9]{3})+|(?:\.[0-9]{3})+))(?:[.,](?P<part>[0-9]{1,2}))?"
)
_PLAIN = re.compile(r"(?=[.,]?[0-9])(?P<whole>[0-9]*)(?:[.,](?P<part>[0-9]*))?")
_THOUSANDS = re.compile(r"([0-9]*\.[0-9]+|[0-9]+(?:,[0-9]{1,2})?) ?(?:k|thousand|grand)")
_SHARE = re.compile(r"(.+?) ?(?:%|per ?cent)")
_OTHER_WORDS = {
    "allin": "all",
    "everything": "all",
    "maximum": "max",
    "maxbet": "max",
    "minimum": "min",
    "minbet": "min",
}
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

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.problem, self.rules, self.balance)


def _clean(text: str) -> str:
    folded = fold(text) if len(text) <= 8 * MAX_BET_TEXT else ""
    return "".join(["$" if unicodedata.category(char) == "Sc" and char != "¢" else char for char in folded])


def _decimal(found: re.Match[str] | None) -> Fraction | None:
    return Fraction(f"0{re.sub('[^0-9]', '', found['whole'])}.{found['part'] or 0}") if found else None


def _read_chips(text: str) -> Fraction | None:
    dressed = _DRESSED.fullmatch(text) if len(text) <= MAX_BET_TEXT else None
    if dressed is None:
        return None
    if found := _THOUSANDS.fullmatch(dressed[1]):
        return Fraction(found[1].replace(",", ".")) * 1000
    return _number(dressed[1] if dressed[1].isascii() else dressed[1].translate(_CJK_DIGITS))


def _number(text: str, below: int = 10**MAX_BET_TEXT) -> Fraction | None:
    """Read digits, with any Japanese or Korean units. None unless the number is under `below`."""
    number = _decimal(_GROUPED.fullmatch(text) or _PLAIN.fullmatch(text))
    if unit := next((unit for unit in _CJK_UNITS if unit in text), None):
        times, _, rest = text.partition(unit)
        high, low = _number(times or "1", _CJK_UNITS[unit] * 10), _number(rest or "0", _CJK_UNITS[unit])
        number = None if high is None or low is None else high * _CJK_UNITS[unit] + low
    return number if number is not None and number < below else None


def read_amount(text: str) -> int | None:
    """Whole chips as typed ("50", "$50.00", "1,000", "1.000", "1.5k"), in tenths. None if the text is anything else."""
    amount = _read_chips(_clean(text))
    return int(amount) * CHIP if amount is not None and amount.denominator == 1 else None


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
    if text.isascii() and text.isdecimal() and len(text) <= MAX_BET_TEXT:  # as nearly all are
        return check_bet(int(text) * CHIP, rules, balance)
    text = _clean(text)
    if suggestion := _SUGGESTION.fullmatch(text):
        text = suggestion[1]
    if len(text) > MAX_BET_TEXT:
        raise BadBet(BetProblem.UNREADABLE, rules, balance)
    word = re.sub(r"(?<=[a-z])[ _!.-]+", "", text)
    if bet := named_bets(rules, balance).get(_OTHER_WORDS.get(word, word)):
        return bet
    if (share := _SHARE.fullmatch(text)) and (percent := _decimal(_PLAIN.fullmatch(share[1]))) is not None:
        if percent > 100:
            raise BadBet(BetProblem.ABOVE_BALANCE, rules, balance)
        # Like "half" and "all", a share stops at the maximum.
        return check_bet(min(balance * percent // (100 * CHIP) * CHIP, rules.max_bet), rules, balance)
    if (bet := read_amount(text)) is not None:
        return check_bet(bet, rules, balance)
    if text.startswith("-") and _read_chips(text[1:].strip()) is not None:
        raise BadBet(BetProblem.BELOW_MINIMUM, rules, balance)
    raise BadBet(BetProblem.UNREADABLE if _read_chips(text) is None else BetProblem.NOT_WHOLE, rules, balance)


def chip_values(rules: Rules) -> tuple[int, ...]:
    """Up to five chip buttons that span the limits. The smallest is the minimum bet."""
    larger = [value * CHIP for value in _DENOMINATIONS if rules.min_bet < value * CHIP <= rules.max_bet]
    if len(larger) > 4:
        larger.pop()  # Max covers the top of the range
        larger = [larger[round(place * (len(larger) - 1) / 3)] for place in range(4)]
    return (rules.min_bet, *larger)
