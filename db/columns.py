"""How the game's values are written into text columns. Stored rows depend on every spelling here."""

import json
from collections.abc import Callable, Sequence
from dataclasses import astuple
from enum import EnumType
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple, get_type_hints

import orjson

from blackjack.payout import HandOutcome, Outcome, Result
from blackjack.rules import Move, Rules
from db.database import Row, unsigned


class Played(NamedTuple):
    move: Move
    hinted: bool = False
    timed_out: bool = False
    removed: bool = False  # made for a player who was removed from the table, so it is no decision of theirs


_PLAYED = {
    f"{move}{'?' * hinted}{'!' * timed_out}{'-' * removed}": Played(move, hinted, timed_out, removed)
    for move in Move
    for hinted, timed_out, removed in product((False, True), repeat=3)
}
_PLAYED_TEXT = {played: text for text, played in _PLAYED.items()}


def dump_moves(moves: tuple[Played, ...]) -> str:
    return " ".join([_PLAYED_TEXT[played] for played in moves])


def load_moves(text: str) -> tuple[Played, ...]:
    return tuple([_PLAYED[word] for word in text.split()])


@lru_cache(maxsize=256)
def dump_rules(rules: Rules) -> str:
    """Write rules by position. So a new rule goes last in `Rules`, with a default that leaves old rounds alone."""
    return json.dumps(astuple(rules), separators=(",", ":"))


@lru_cache(maxsize=256)
def load_rules(text: str) -> Rules:
    return Rules(*json.loads(text))


def dump_outcome(outcome: Outcome) -> str:
    hands = [[" ".join(hand.cards), hand.bet, hand.result, hand.returned] for hand in outcome.hands]
    return orjson.dumps([outcome.insurance, outcome.insurance_returned, *hands]).decode()


def load_outcome(text: str) -> Outcome:
    insurance, insurance_returned, *hands = json.loads(text)
    loaded = [HandOutcome(tuple(cards.split()), bet, Result(result), back) for cards, bet, result, back in hands]
    return Outcome(tuple(loaded), insurance, insurance_returned)


def load_row(kind: type, names: Sequence[str], row: Row) -> dict[str, Any]:
    """Name a row's values, and convert each to the type of the field of `kind` with that name. NULL stays None."""
    values = dict(zip(names, row, strict=True))
    return values | {name: read(values[name]) for name, read in _readers(kind) if values.get(name) is not None}


@cache
def _readers(kind: type) -> list[tuple[str, Callable[[Any], Any]]]:
    by_type: dict[object, Any] = {bool: bool, bool | None: bool, Rules: load_rules}
    hints = get_type_hints(kind).items()
    found = [(name, by_type.get(hint) or hint) for name, hint in hints if hint in by_type or isinstance(hint, EnumType)]
    return found + [(name, unsigned) for name, _ in hints if name.endswith("_id")]
