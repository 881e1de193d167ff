"""Chips are counted in integer tenths everywhere, so that every payout and half a bet are exact."""

from decimal import Decimal
from fractions import Fraction

CHIP = 10
STARTING_BALANCE = 1_000 * CHIP


def as_number(tenths: int) -> int | float:
    """For JSON, where amounts are in chips."""
    return tenths // CHIP if tenths % CHIP == 0 else tenths / CHIP


def as_tenths(amount: float | Decimal | Fraction) -> int:
    """The other way. A float counts as it is written, so 13.2 is exact."""
    try:
        tenths = Fraction(str(amount)) * CHIP
    except ValueError:
        raise ValueError(f"{amount!r} is not an amount of chips") from None
    if tenths.denominator != 1:
        raise ValueError(f"{amount} is finer than a tenth of a chip")
    return int(tenths)


def chips(tenths: int) -> str:
    whole, tenth = divmod(abs(tenths), CHIP)
    return f"{'−' if tenths < 0 else ''}{whole:,}{f'.{tenth}' if tenth else ''}"


def signed_chips(tenths: int) -> str:
    return f"+{chips(tenths)}" if tenths > 0 else chips(tenths)
