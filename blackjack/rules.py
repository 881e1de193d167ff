"""The rules that differ from one table to another, the named tables, and the moves of the game."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from blackjack.cards import ACE, Total
from blackjack.chips import CHIP, chips, is_integer

MAX_SEATS = 7
MAX_DECKS = 8
MAX_HANDS = 4
LOWEST_LIMIT = 1 * CHIP
HIGHEST_LIMIT = 100_000 * CHIP
BET_LIMITS = ("min_bet", "max_bet")


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"


PLAYING_MOVES = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
INSURANCE_MOVES = (Move.INSURE, Move.DECLINE)


def move_named(name: object) -> Move:
    try:
        return Move(name.strip().lower() if isinstance(name, str) else "")
    except ValueError:
        raise ValueError(f"{repr(name)[:20]} is not a move; the moves are {', '.join(Move)}") from None


class BlackjackPays(StrEnum):
    THREE_TO_TWO = "3:2"
    SIX_TO_FIVE = "6:5"
    ONE_TO_ONE = "1:1"

    @cached_property
    def ratio(self) -> Fraction:
        """Return what a blackjack wins, in bets."""
        return Fraction(self.replace(":", "/"))

    def on(self, bet: int) -> int:
        """Return what a blackjack wins on this bet, in tenths. That is exact, as bets are whole chips."""
        return bet * self.ratio.numerator // self.ratio.denominator


class DoubleOn(StrEnum):
    ANY = "any"
    NINE_TO_ELEVEN = "9-11"
    TEN_TO_ELEVEN = "10-11"

    def allows(self, total: Total) -> bool:
        """Tell whether this total may double. A range means hard totals, and no soft total is low enough to fit."""
        if self is DoubleOn.ANY:
            return True
        lowest, highest = map(int, self.split("-"))
        return lowest <= total.points <= highest


@dataclass(eq=False)
class BadLimits(ValueError):
    min_bet: int
    max_bet: int

    def __str__(self) -> str:
        return (
            f"bet limits of {chips(self.min_bet)} to {chips(self.max_bet)} do not work: both must be whole chips from "
            f"{chips(LOWEST_LIMIT)} to {chips(HIGHEST_LIMIT)}, with the minimum no higher than the maximum"
        )


@dataclass(frozen=True, slots=True)
class Rules:
    """A table's rules, with its bet limits in tenths of a chip.

    Rounds store these by position, so a new rule goes last. Give it a default that leaves the game as it was, and a
    line in `HOUSE_RULES`.
    """

    name: str  # any label. The bot uses the named table that the rules started from
    hit_soft_17: bool = False
    max_hands: int = MAX_HANDS  # 1 means no splitting
    play_split_aces: bool = True  # otherwise one card each
    insurance: bool = True
    surrender: bool = False
    decks: int = 6
    min_bet: int = 10 * CHIP
    max_bet: int = 500 * CHIP
    blackjack_pays: BlackjackPays = BlackjackPays.THREE_TO_TWO
    double_on: DoubleOn = DoubleOn.ANY
    double_after_split: bool = True
    resplit_aces: bool | None = None  # None takes the value of play_split_aces, so it never reads back as None
    hole_card: bool = True

    def __post_init__(self) -> None:
        if not isinstance(self.name, str):
            raise ValueError(f"the name of a set of rules is text, not {self.name!r:.20}")
        if self.resplit_aces is None:
            object.__setattr__(self, "resplit_aces", self.play_split_aces)
        for rule in HOUSE_RULES:
            if type(value := rule.of(self)) is not type(rule.values[0]):
                as_stored = rule.values is _NO_YES and type(value) is int and value in _NO_YES  # 1 for yes, 0 for no
                object.__setattr__(self, rule.field, bool(value) if as_stored else rule.read(value))
        for name in BET_LIMITS:
            if type(limit := getattr(self, name)) is not int:
                if not is_integer(limit):
                    raise ValueError(f"{name} in a Rules is an integer, in tenths of a chip, not {limit!r:.20}")
                object.__setattr__(self, name, int(limit))
        if not 1 <= self.decks <= MAX_DECKS:
            raise ValueError(f"a shoe has 1 to {MAX_DECKS} decks, not {self.decks}")
        if not 1 <= self.max_hands <= MAX_HANDS:
            raise ValueError(f"a seat can hold 1 to {MAX_HANDS} hands, not {self.max_hands}")
        whole = self.min_bet % CHIP == self.max_bet % CHIP == 0
        if not (whole and LOWEST_LIMIT <= self.min_bet <= self.max_bet <= HIGHEST_LIMIT):
            raise BadLimits(self.min_bet, self.max_bet)

    def with_soft_17(self, hits: bool | None) -> "Rules":
        """Return these rules with the dealer hitting or standing on soft 17. None changes nothing."""
        return self if hits in (None, self.hit_soft_17) else replace(self, hit_soft_17=hits)

    def offers(self, move: Move) -> bool:
        if move is Move.SPLIT:
            return self.max_hands > 1
        if move is Move.SURRENDER:
            return self.surrender
        return self.insurance or move not in INSURANCE_MOVES

    def may_double(self, total: Total, *, from_split: bool) -> bool:
        return self.double_on.allows(total) and (self.double_after_split or not from_split)

    def may_surrender(self, upcard: int) -> bool:
        return self.surrender and (self.hole_card or upcard != ACE)

    def may_insure(self, upcard: int) -> bool:
        return self.insurance and upcard == ACE

    def overridden(self, **given: Any) -> "Rules":
        """Apply the rules that a user gave. Unless it is given or set apart, resplit_aces follows play_split_aces."""
        follows: dict[str, Any] = {"resplit_aces": None} if self.resplit_aces == self.play_split_aces else {}
        return replace(self, **follows | given) if given else self

    def plays_like(self, other: "Rules") -> bool:
        """Tell whether two games are the same, apart from soft 17, limits, name and rules that cannot come up."""
        return _rules_in_effect(self) == _rules_in_effect(other)

    @property
    def preset(self) -> "Rules | None":
        """Return the named table that these rules play like, or None."""
        return _preset_like(self)

    @property
    def spelling(self) -> str:
        """Encode the rules: a table's name, or a digit for it and each rule, then the limits ("05...-10-500")."""
        if TABLES.get(self.name) == self:
            return self.name
        preset = list(TABLES).index(self.name) if self.name in TABLES else 0
        digits = "".join([str(rule.values.index(rule.of(self))) for rule in HOUSE_RULES])
        return f"{preset}{digits}-{self.min_bet // CHIP}-{self.max_bet // CHIP}"

    @staticmethod
    def spelt(text: str) -> "Rules":
        """Decode a `spelling`. Raise ValueError for any other text."""
        found = re.fullmatch(r"([0-9])([0-9]+)-([0-9]{1,6})-([0-9]{1,6})", text)
        if not found:
            return table_named(text)
        try:
            name = list(TABLES)[int(found[1])]
            # A spelling from before some rule existed is shorter, and that rule keeps its default.
            chosen = {HOUSE_RULES[at].field: HOUSE_RULES[at].values[int(digit)] for at, digit in enumerate(found[2])}
        except IndexError:
            raise ValueError(f"{text[:40]!r} does not spell a set of rules") from None
        return Rules(name, min_bet=int(found[3]) * CHIP, max_bet=int(found[4]) * CHIP, **chosen)


class HouseRule(NamedTuple):
    """A field of `Rules` that a table can choose."""

    field: str
    values: tuple[Any, ...]
    matters: Callable[[Rules], bool] = lambda _: True  # whether it can come up under the other rules

    def of(self, rules: Rules) -> Any:
        return getattr(rules, self.field)

    def read(self, given: object) -> Any:
        """Return the one of `values` that is given, as itself or as text. Raise ValueError for anything else."""
        text = "".join(str(given).split()).lower().replace("–", "-")
        for value in self.values:
            if text == str(value).lower():
                return value
        *others, last = [str(value).lower() for value in self.values]
        raise ValueError(f"{self.field} is {', '.join(others)} or {last}, not {str(given)[:20]!r}")


_NO_YES = (False, True)
# Record keys, console flags and the Customise panel are all made from this. A stored `spelling` holds indexes into it,
# into each `values` and into `TABLES`, so only ever append to those.
HOUSE_RULES = (
    HouseRule("decks", tuple(range(1, MAX_DECKS + 1))),
    HouseRule("hit_soft_17", _NO_YES),
    HouseRule("blackjack_pays", tuple(BlackjackPays)),
    HouseRule("double_on", tuple(DoubleOn)),
    HouseRule("max_hands", tuple(range(1, MAX_HANDS + 1))),
    HouseRule("double_after_split", _NO_YES, matters=lambda rules: rules.max_hands > 1),
    HouseRule("play_split_aces", _NO_YES, matters=lambda rules: rules.max_hands > 1),
    HouseRule("resplit_aces", _NO_YES, matters=lambda rules: rules.max_hands > 2),
    HouseRule("surrender", _NO_YES),
    HouseRule("insurance", _NO_YES),
    HouseRule("hole_card", _NO_YES),
)
RULE_KEYS = (*[rule.field for rule in HOUSE_RULES], *BET_LIMITS)


@lru_cache(maxsize=256)
def _rules_in_effect(rules: Rules) -> tuple[Any, ...]:
    return tuple(rule.of(rules) if rule.matters(rules) else None for rule in HOUSE_RULES if rule.field != "hit_soft_17")


@lru_cache(maxsize=256)
def _preset_like(rules: Rules) -> Rules | None:
    return next(filter(rules.plays_like, TABLES.values()), None)


CLASSIC = Rules("classic")
AFTER_HOURS = Rules("after-hours", max_hands=1, insurance=False)
CASINO = Rules("casino", hit_soft_17=True, play_split_aces=False, surrender=True)
EUROPEAN = Rules("european", max_hands=2, play_split_aces=False, double_on=DoubleOn.NINE_TO_ELEVEN, hole_card=False)
SINGLE_DECK = Rules(
    "single-deck",
    decks=1,
    hit_soft_17=True,
    blackjack_pays=BlackjackPays.SIX_TO_FIVE,
    double_after_split=False,
    play_split_aces=False,
)
TABLES = {rules.name: rules for rules in (CLASSIC, AFTER_HOURS, CASINO, EUROPEAN, SINGLE_DECK)}


def table_named(name: str) -> Rules:
    wanted = re.sub(r"[\s_-]", "", name).lower()
    for rules in TABLES.values():
        if rules.name.replace("-", "") == wanted:
            return rules
    raise ValueError(f"there is no table {name[:20]!r}; the tables are {', '.join(TABLES)}")
