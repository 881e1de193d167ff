"""Reads the rules, lists, cards and seeds that callers of the library give."""

import re
from collections.abc import Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from typing import Any

from blackjack.cards import RANKS, SUITS, Card, parse_card
from blackjack.chips import as_tenths, is_integer
from blackjack.rules import BET_LIMITS, RULE_KEYS, Rules
from blackjack.shoe import SEED_BYTES, Shoe, ShuffledShoe, StackedShoe, new_seed
from blackjack.text.shorthand import parse_table


def read_rules(table: str | Rules, changes: Mapping[str, Any]) -> Rules:
    if unknown := changes.keys() - RULE_KEYS:
        raise TypeError(f"there is no rule {min(unknown)!r}; the rules are {', '.join(RULE_KEYS)}")
    if not isinstance(table, str | Rules):
        raise ValueError(f"table is a table's name, shorthand or a Rules, not {table!r:.20}")
    given = {name: value for name, value in changes.items() if value is not None}
    given |= {name: as_tenths(name, given[name]) for name in BET_LIMITS if name in given}
    return table.overridden(**given) if isinstance(table, Rules) else parse_table(table, **given)


def read_shoe(decks: int, cards: str | Sequence[str] | None, seed: object, phrase: object) -> Shoe:
    """Stack the cards if there are any, and otherwise shuffle the decks."""
    if not isinstance(phrase, str):
        raise ValueError(f"phrase is text, not {phrase!r:.20}")
    if cards is None:
        return ShuffledShoe(read_seed(seed), phrase, decks)
    if seed is not None:
        raise ValueError("give cards or a seed, and not both")
    return StackedShoe(_stack(cards))


def as_list(given: Any) -> list[Any]:
    """Return the items of an ordered collection. Anything else, text and bytes included, counts as one item."""
    is_list = isinstance(given, Iterable) and not isinstance(given, str | bytes | bytearray | Mapping | AbstractSet)
    return list(given) if is_list and getattr(given, "ndim", 1) != 0 else [given]  # a 0-d array is one number


def typed_card(name: str, given: object) -> str:
    """Return a card or a total as text. Refuse numbers that would be misread: 22 as two 2s, or -6 as a 6."""
    if isinstance(given, str) or (is_integer(given) and 1 <= given <= 21):
        return str(given)
    raise ValueError(f"{name}: {given!r:.20} is neither text nor a whole number from 1 to 21")


def _stack(cards: str | Sequence[str]) -> list[Card]:
    words = cards.replace(",", " ").split() if isinstance(cards, str) else as_list(cards)
    texts = [typed_card("cards", word).strip() for word in words]
    return [parse_card(text + SUITS[0] if text.upper() in (*RANKS, "10") else text) for text in texts]


def read_seed(seed: object) -> bytes:
    if seed is None:
        return new_seed()
    if is_integer(seed):
        return (int(seed) % (1 << 8 * SEED_BYTES)).to_bytes(SEED_BYTES)
    if isinstance(seed, str) and re.fullmatch(r"(\s*[0-9a-fA-F]{2})*\s*", seed):
        seed = bytes.fromhex(seed)
    if not isinstance(seed, bytes | bytearray) or len(seed) != SEED_BYTES:
        raise ValueError(f"a seed is a whole number, {SEED_BYTES} bytes or {2 * SEED_BYTES} hexadecimal digits")
    return bytes(seed)
