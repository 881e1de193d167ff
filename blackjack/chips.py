"""Chips are counted in integer tenths everywhere, so that 3:2 and half a bet are exact."""

CHIP = 10
STARTING_BALANCE = 1_000 * CHIP


def as_number(tenths: int) -> int | float:
    """For JSON, where amounts are in chips."""
    return tenths // CHIP if tenths % CHIP == 0 else tenths / CHIP


def chips(tenths: int) -> str:
    whole, tenth = divmod(abs(tenths), CHIP)
    return f"{'−' if tenths < 0 else ''}{whole:,}{f'.{tenth}' if tenth else ''}"


def signed_chips(tenths: int) -> str:
    return f"+{chips(tenths)}" if tenths > 0 else chips(tenths)
