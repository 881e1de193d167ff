"""Where cards come from: a shuffle that anyone can check, or a stacked list."""

import hashlib
import hmac
import secrets
from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from blackjack.cards import DECK, Card

SEED_BYTES = 32
MAX_PHRASE = 64


class Shoe(Protocol):
    def card(self, index: int) -> Card:
        """Return the card at this position, counted from 0. A shoe always gives the same one."""


class StackedShoe:
    def __init__(self, cards: Sequence[Card]) -> None:
        self._cards = tuple(cards)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StackedShoe) and self._cards == other._cards

    def __hash__(self) -> int:
        return hash(self._cards)

    def card(self, index: int) -> Card:
        if index >= len(self._cards):
            raise ValueError(f"the shoe ran out: the round needs more than its {len(self._cards)} cards")
        return self._cards[index]


class ShuffledShoe:
    """A Fisher-Yates shuffle driven by HMAC-SHA256, carried only as far as cards are dealt. It never runs out."""

    def __init__(self, seed: bytes, phrase: str, decks: int) -> None:
        # Copied for each card. hmac.digest is shorter, but releases the GIL at every call.
        self._keyed = hmac.new(seed, f"{phrase}:".encode(), "sha256")
        self._unshuffled = DECK * decks
        self._cards: list[Card] = []
        self._shuffled = 0
        self._arguments = seed, phrase, decks

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the seed, as an HMAC object cannot be pickled. The copy shuffles to the same cards."""
        return type(self), self._arguments

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ShuffledShoe) and self._arguments == other._arguments

    def __hash__(self) -> int:
        return hash(self._arguments)

    def shuffle_all(self) -> None:
        """Shuffle every card now, and a deck of the next shoe's. Threads can then share it, as they only read."""
        self.card(len(self._unshuffled) + len(DECK))

    def next_seed(self) -> bytes:
        """Return a seed for the shuffle after this one, which only the holder of this one's seed can work out."""
        mac = self._keyed.copy()
        mac.update(b"next")
        return mac.digest()

    def card(self, index: int) -> Card:
        cards = self._cards
        while (here := self._shuffled) <= index:
            if here == len(cards):  # the shoe is used up, so go on with a new one
                cards += self._unshuffled
            mac = self._keyed.copy()
            mac.update(b"%d" % here)
            there = here + int.from_bytes(mac.digest()) % (len(cards) - here)
            cards[here], cards[there] = cards[there], cards[here]
            self._shuffled += 1
        return cards[index]


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


def commitment(seed: bytes) -> str:
    """Return the hash that is shown before a round, which proves later that the seed was not changed."""
    return hashlib.sha256(seed).hexdigest()


def table_phrase(phrases: Iterable[str]) -> str:
    """Hash the seats' phrases into one, so that each affects the shuffle but none is stored in another's round."""
    return hashlib.sha256("".join(phrases).encode()).hexdigest()
