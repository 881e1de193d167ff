"""Cards, written as rank and suit ("As", "Td"), and what they add up to."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

Card = str

RANKS = "A23456789TJQK"
SUITS = "shdc"
SUIT_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)
ACE, TEN = 1, 10
RANK_POINTS = {rank: min(index + 1, TEN) for index, rank in enumerate(RANKS)}
POINTS = {card: RANK_POINTS[card[0]] for card in DECK}

# Phones follow a suit symbol with an invisible variation selector.
_PLAIN_SUITS = str.maketrans("♠♥♦♣♤♡♢♧❤", "shdcshdch", "\ufe0e\ufe0f")


class Total(NamedTuple):
    points: int
    soft: bool

    def __str__(self) -> str:
        return f"soft {self.points}" if self.soft else str(self.points)


def total_of_points(points: Iterable[int]) -> Total:
    """Return the best total of these card values, where an ace is given as 1."""
    values = list(points)
    hard = sum(values)
    return Total(hard + 10, True) if hard <= 11 and ACE in values else Total(hard, False)


_ACE_MARK = 1 << 16  # added for each ace, so that one sum tells both the points and whether there is an ace
_MARKED_POINTS = {card: points + _ACE_MARK * (points == ACE) for card, points in POINTS.items()}


@lru_cache(1024)
def _total_of(marked: int) -> Total:
    aces, hard = divmod(marked, _ACE_MARK)
    return total_of_points((ACE, hard - ACE) if aces else (hard,))


def total(cards: Iterable[Card]) -> Total:
    marked = 0
    for card in cards:
        marked += _MARKED_POINTS[card]
    return _total_of(marked)


def is_natural(cards: tuple[Card, ...]) -> bool:
    """Tell whether the cards are just an ace and a ten-value card."""
    return len(cards) == 2 and POINTS[cards[0]] + POINTS[cards[1]] == 11 and "A" in (cards[0][0], cards[1][0])


def plain_suits(text: str) -> str:
    """Replace every suit symbol in the text with its letter."""
    return text.translate(_PLAIN_SUITS)


def parse_card(text: str) -> Card:
    """Read a card as people write it: "Ts", "10S", "t♠"."""
    found = re.fullmatch(r"(10|[a2-9tjqk])\s*([shdc])", plain_suits(text).strip().lower())
    if not found:
        raise ValueError(f"{text[:20]!r} is not a card; write a rank and a suit, such as As, Td or 7h")
    return found[1].replace("10", "t").upper() + found[2]


def card_text(card: Card) -> str:
    return card[0].replace("T", "10") + SUIT_SYMBOLS[card[1]]
