"""What a simulation can be given, and reading it as people write it. A bad value raises ValueError with the cause."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from blackjack.cards import RANK_POINTS, TEN
from blackjack.counting.hi_lo import TAGS
from blackjack.counting.penetration import read_share
from blackjack.text.bet_grammar import read_money
from blackjack.text.normalise import fold

COUNTS = range(-60, 61)  # any count beyond these is taken as the nearest of them
MOST_UNITS = 1_000
LARGEST_TAG = 12
_FURTHEST_START = 40  # or a running count would soon be beyond `COUNTS`
_LARGEST = 10**15
_POINTS = {rank.lower(): points for rank, points in RANK_POINTS.items()} | {"1": 1, "10": TEN, "11": 1}
_STEP = r"(?:tc ?)?([+-]?\d{1,9})\+? ?[:=] ?(\d{1,9}(?:\.\d{1,9})?)"


class Turn(NamedTuple):
    """What one's own strategy is told. Cards are their points, with an ace as 1."""

    total: int
    soft: bool
    cards: tuple[int, ...]  # the two cards, the lower first. Empty for a longer hand
    from_split: bool  # False for a longer hand
    upcard: int
    legal: tuple[str, ...]
    count: int  # type: ignore[assignment]  # the word that counters use, though tuples have a method of that name


OwnStrategy = Callable[[Turn], str | None]
Amount = float | str


class System(NamedTuple):
    """A way of counting."""

    tags: tuple[float, ...] = tuple(TAGS.values())  # from aces to tens, in wholes and halves
    true_count: bool = True  # or else the running count is used as it is
    start: int = 0  # the running count after a shuffle


HI_LO = System()


class Stakes(NamedTuple):
    unit: float
    rounds_per_hour: float
    bankroll: float | None
    risk: float


def read_stakes(unit: Amount, rounds_per_hour: Amount, bankroll: Amount | None, risk: Amount) -> Stakes:
    if not 0 < (share := read_share("risk", risk)) < 1:
        raise ValueError(f"risk is over 0 and under 100%, not {risk!r:.20}")
    held = None if bankroll is None else read_number("bankroll", bankroll, 0.01)
    hourly = read_number("rounds per hour", rounds_per_hour, 1, 10_000)
    return Stakes(read_number("unit", unit, 0.01), hourly, held, float(share))


def read_system(tags: object, true_count: object, start: object) -> System:
    own = HI_LO.tags if tags is None else _read_tags(tags)
    return System(
        own, read_flag("true_count", true_count), read_whole("start", start, -_FURTHEST_START, _FURTHEST_START)
    )


def read_flag(name: str, given: object) -> bool:
    if given not in (False, True):
        raise ValueError(f"{name} is True or False, not {given!r:.20}")
    return bool(given)


def read_number(name: str, given: object, lowest: float, highest: float = _LARGEST, *, step: float = 0) -> float:
    """Read a number, or text such as "$25", "10k" or "20M". With `step`, it has to be a multiple of that."""
    number = _number_in(fold(given)) if isinstance(given, str) else _written(str(given))
    if number is None or not lowest <= float(number) <= highest or (step and number % step):
        kind = "a whole number" if step == 1 else f"a multiple of {step}" if step else "a number"
        raise ValueError(f"{name} is {kind} from {lowest:,} to {highest:,}, not {given!r:.20}")
    return float(number)


def _number_in(text: str) -> Fraction | None:
    if large := re.fullmatch(r"\$? ?(\d{1,9}(?:\.\d{1,9})?) ?([mb])(?:illion)?", text):
        return Fraction(large[1]) * (10**6 if large[2] == "m" else 10**9)
    if (number := read_money(text.replace("_", ",").removeprefix("-"))) is None:
        return _written(text)
    return -number if text.startswith("-") else number


def _written(text: str) -> Fraction | None:
    """Read a number as Python writes it."""
    return Fraction(text) if re.fullmatch(r"-?\d{1,20}(/[1-9]\d?|(\.\d{1,20})?(e[+-]?\d\d?)?)", text) else None


def read_whole(name: str, given: object, lowest: int, highest: int = _LARGEST) -> int:
    return int(read_number(name, given, lowest, highest, step=1))


def _read_tags(given: object) -> tuple[float, ...]:
    """Read tags by card, where a card that is left out counts 0. A list would not say whether the ace comes first."""
    if not isinstance(given, Mapping):
        raise ValueError(f"tags is a dictionary by card, such as {{5: 1, 'A': -1}}, not {given!r:.20}")
    tags: dict[int, float] = {}
    for card, value in given.items():
        if (points := _POINTS.get(fold(str(card)))) is None:
            raise ValueError(f"tags: {card!r:.20} is not a card; write A, 2 to 9, or T")
        tag = read_number("a tag", value, -LARGEST_TAG, LARGEST_TAG, step=0.5)
        if tags.setdefault(points, tag) != tag:
            raise ValueError(f"tags: {card!r} has two, as cards of equal value count alike")
    return tuple(tags.get(points, 0) for points in TAGS)


def read_bets(given: Any) -> list[float]:
    """Return the units bet at each of `COUNTS`, from a function of the count or the counts where they change."""
    if callable(given):
        bets = [read_number(f"the bet at a count of {count}", given(count), 0, MOST_UNITS) for count in COUNTS]
    else:
        steps = _read_steps(given)
        bets = [steps[max([at for at in steps if at <= count], default=min(steps))] for count in COUNTS]
    if not any(bets):
        raise ValueError("bets: every count sits out")
    return bets


def _read_steps(given: object) -> dict[int, float]:
    pairs = list(given.items()) if isinstance(given, Mapping) else []
    if isinstance(given, str) and re.fullmatch(rf"\{{? ?{_STEP}([ ,;]+{_STEP})*[ ,;]*\}}?", text := fold(given)):
        pairs = [(int(count), float(units)) for count, units in re.findall(_STEP, text)]
    if not pairs:
        raise ValueError(f'bets gives counts and their units, as in "1:1, 2:4, 3:8", not {given!r:.20}')
    steps: dict[int, float] = {}
    for count, units in pairs:
        if (at := read_whole("a count in bets", count, COUNTS[0], COUNTS[-1])) in steps:
            raise ValueError(f"bets gives the count {at} twice")
        steps[at] = read_number("a bet in units", units, 0, MOST_UNITS)
    if (first := min(steps)) > 0 and steps[first] > 1:
        raise ValueError(
            f"bets does not say what to bet under a count of {first}. Start lower, as in "
            f'"{first - 1}:1, {first}:{steps[first]:g}"'
        )
    return steps


def read_spread(given: object) -> tuple[int, int]:
    """Read the smallest and largest bets in units: 12, "1-12", or "0-12" for a player who may sit out."""
    ends = re.split(r"-|:|to|\.\.", fold(given)) if isinstance(given, str) else given
    *low, high = ends if isinstance(ends, list | tuple) and ends else [ends]
    if len(low) > 1 or (low and str(low[0]).strip() not in ("0", "1")):
        raise ValueError(f'a spread starts at 1 unit, or at 0 to sit out, as in "1-12", not {given!r:.20}')
    return int(str(low[0])) if low else 1, read_whole("the top of a spread", high, 1, MOST_UNITS)
