"""What differs from one table to another, and the moves of the game."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

from blackjack.chips import CHIP, chips

MAX_SEATS = 7
MAX_DECKS = 8
MAX_HANDS = 4
LOWEST_LIMIT = 1 * CHIP
HIGHEST_LIMIT = 100_000 * CHIP


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"


INSURANCE_MOVES = (Move.INSURE, Move.DECLINE)


class BadLimits(ValueError):
    def __init__(self, min_bet: int, max_bet: int) -> None:
        super().__init__(
            f"bet limits of {chips(min_bet)} to {chips(max_bet)} do not work: both must be whole chips from "
            f"{chips(LOWEST_LIMIT)} to {chips(HIGHEST_LIMIT)}, with the minimum no higher than the maximum"
        )
        self.min_bet = min_bet
        self.max_bet = max_bet


@dataclass(frozen=True, slots=True)
class Rules:
    name: str
    hit_soft_17: bool = False
    max_hands: int = MAX_HANDS  # 1 means no splitting
    play_split_aces: bool = True  # otherwise one card each, and no second split
    insurance: bool = True
    surrender: bool = False
    decks: int = 6
    min_bet: int = 10 * CHIP
    max_bet: int = 500 * CHIP

    def __post_init__(self) -> None:
        if not 1 <= self.decks <= MAX_DECKS:
            raise ValueError(f"a shoe has 1 to {MAX_DECKS} decks, not {self.decks}")
        if not 1 <= self.max_hands <= MAX_HANDS:
            raise ValueError(f"a seat can hold 1 to {MAX_HANDS} hands, not {self.max_hands}")
        whole = self.min_bet % CHIP == self.max_bet % CHIP == 0
        if not (whole and LOWEST_LIMIT <= self.min_bet <= self.max_bet <= HIGHEST_LIMIT):
            raise BadLimits(self.min_bet, self.max_bet)

    def with_soft_17(self, hits: bool | None) -> "Rules":
        """None keeps the table's own rule."""
        return self if hits is None else replace(self, hit_soft_17=hits)

    def offers(self, move: Move) -> bool:
        if move is Move.SPLIT:
            return self.max_hands > 1
        if move is Move.SURRENDER:
            return self.surrender
        return self.insurance or move not in INSURANCE_MOVES


CLASSIC = Rules("classic")
AFTER_HOURS = Rules("after-hours", max_hands=1, insurance=False)
CASINO = Rules("casino", hit_soft_17=True, play_split_aces=False, surrender=True)
TABLES = {rules.name: rules for rules in (CLASSIC, AFTER_HOURS, CASINO)}


def table_named(name: str) -> Rules:
    wanted = re.sub(r"[\s_-]", "", name).lower()
    for rules in TABLES.values():
        if rules.name.replace("-", "") == wanted:
            return rules
    raise ValueError(f"there is no table {name[:20]!r}; the tables are {', '.join(TABLES)}")
