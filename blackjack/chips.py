"""Chips are counted in integer tenths everywhere, so that every payout and half a bet are exact."""

import re
from fractions import Fraction
from numbers import Integral
from typing import TypeGuard

CHIP = 10
STARTING_BALANCE = 1_000 * CHIP
MOST_CHIPS = 10**15  # the largest amount that a record or `advise` accepts


def is_integer(value: object) -> TypeGuard[int]:
    """Tell whether the value is an int or a numpy integer. True and False do not count."""
    return isinstance(value, Integral) and not isinstance(value, bool)


def as_number(tenths: int) -> int | float:
    """Convert tenths to chips: an int when whole, and otherwise a float."""
    return tenths // CHIP if tenths % CHIP == 0 else tenths / CHIP


def as_tenths(name: str, amount: object) -> int:
    """Convert the argument of this name from chips to tenths. A float counts as it is written, so 13.2 is exact."""
    try:
        if re.search(r"[eE][+-]?[\d_]{4}", str(amount)):  # Fraction would work out every digit of 1e999999999
            raise ValueError
        tenths = Fraction(str(amount)) * CHIP
    except (ValueError, ZeroDivisionError):
        raise ValueError(f"{name}: {amount!r:.40} is not an amount of chips") from None
    if tenths.denominator != 1:
        raise ValueError(f"{name}: {amount} is finer than a tenth of a chip")
    return int(tenths)


def chips(tenths: int) -> str:
    """Format tenths as chips for people to read, such as "1,022.5"."""
    whole, tenth = divmod(abs(tenths), CHIP)
    return f"{'−' if tenths < 0 else ''}{whole:,}{f'.{tenth}' if tenth else ''}"


def signed_chips(tenths: int) -> str:
    return f"+{chips(tenths)}" if tenths > 0 else chips(tenths)
