"""How a player has chosen to see their rounds. The values are stored, so they never change."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple


class Cards(StrEnum):
    PICTURE = "picture"
    COMPACT = "compact"


class Felt(StrEnum):
    GREEN = "green"
    BLUE = "blue"
    RED = "red"
    PURPLE = "purple"
    BLACK = "black"


class Back(StrEnum):
    BLUE = "blue"
    RED = "red"
    EMERALD = "emerald"
    STARS = "stars"
    GOLD = "gold"


class Look(NamedTuple):
    cards: Cards | None = None  # None leaves it to the host
    felt: Felt = Felt.GREEN
    back: Back = Back.BLUE


@cache
def load_look(text: str) -> Look:
    if not text:
        return Look()
    cards, felt, back = text.split(":")
    return Look(Cards(cards) if cards else None, Felt(felt), Back(back))


def dump_look(look: Look) -> str:
    return ":".join([part or "" for part in look])
