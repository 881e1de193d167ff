"""Reads, plays and writes a round's record, which is one line of JSON."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, TypeAdapter, ValidationError, create_model

from blackjack.cards import parse_card
from blackjack.chips import CHIP, MOST_CHIPS, STARTING_BALANCE, as_number
from blackjack.record_keys import likely_key, normalise_key
from blackjack.round import Round, Wager, deal, replay
from blackjack.rules import (
    BET_LIMITS,
    CLASSIC,
    HOUSE_RULES,
    RULE_KEYS,
    TABLES,
    HouseRule,
    Move,
    Rules,
    move_named,
    table_named,
)
from blackjack.shoe import MAX_PHRASE, SEED_BYTES, Shoe, ShuffledShoe, StackedShoe

MAX_RECORD_BYTES = 65_536

Json = dict[str, Any]
_JSON_OBJECT = TypeAdapter(Json)


def _seed(text: str) -> bytes:
    if not re.fullmatch(f"[0-9a-fA-F]{{{2 * SEED_BYTES}}}", text.strip()):
        raise ValueError(f"a seed is {2 * SEED_BYTES} hexadecimal digits")
    return bytes.fromhex(text)


_Chips = Annotated[Decimal, Field(decimal_places=1, ge=-MOST_CHIPS, le=MOST_CHIPS)]


class _SeatRecord(BaseModel, defer_build=True):
    bet: _Chips
    balance: _Chips = Decimal(STARTING_BALANCE // CHIP)
    moves: list[Annotated[Move, BeforeValidator(move_named)]] = []


class _RecordBase(BaseModel, defer_build=True):
    table: str = CLASSIC.name
    seats: list[_SeatRecord]
    cards: list[Annotated[str, AfterValidator(parse_card)]] | None = None
    seed: str | None = None
    phrase: str = Field("", max_length=MAX_PHRASE)
    min_bet: _Chips | None = None
    max_bet: _Chips | None = None

    def rules(self) -> Rules:
        changes = {rule.field: value for rule in HOUSE_RULES if (value := getattr(self, rule.field)) is not None}
        changes |= {name: int(limit * CHIP) for name in BET_LIMITS if (limit := getattr(self, name)) is not None}
        return table_named(self.table).overridden(**changes)

    def shoe(self, decks: int) -> Shoe:
        if self.seed is None and self.cards is not None:
            return StackedShoe(self.cards)
        if self.seed is not None and self.cards is None:
            return ShuffledShoe(_seed(self.seed), self.phrase, decks)
        raise ValueError('a record needs either "cards" or "seed", and not both')


def _refuse_bool(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"give a number, not {str(value).lower()}")
    return value


def _field_for(rule: HouseRule) -> Any:
    """Return a rule's pydantic field. An enum is read as text, so that `Rules` checks it and names the choices."""
    kind = str if isinstance(rule.values[0], str) else type(rule.values[0])
    return Annotated[kind | None, BeforeValidator(_refuse_bool)] if kind is int else kind | None, None


_Record = create_model("_Record", __base__=_RecordBase, **{rule.field: _field_for(rule) for rule in HOUSE_RULES})
# Keys that /fair and a player's export add. They are ignored without a warning.
_EXPORTED_KEYS = ("round", "dealt_at", "server", "tournament_id", "your_seat", "hinted", "timed_out")


def unknown_keys(line: str | bytes) -> list[str]:
    """List the keys that are ignored, a seat's as "seats[0].name". Empty if the line is not a JSON object."""
    return [f"{place}{key}" for place, key in _unknown_keys(line)]


def _unknown_keys(line: str | bytes) -> list[tuple[str, str]]:
    """List each unknown key with its prefix: "" in the record itself, or "seats[0]." in a seat."""
    try:
        record = _JSON_OBJECT.validate_json(line) if len(line) <= MAX_RECORD_BYTES else {}
    except ValidationError:
        return []
    unknown = [("", key) for key in record if key not in _Record.model_fields and key not in _EXPORTED_KEYS]
    seats = record.get("seats")
    for index, seat in enumerate(seats if isinstance(seats, list) else ()):
        if isinstance(seat, dict):
            unknown += [(f"seats[{index}].", key) for key in seat if key not in _SeatRecord.model_fields]
    return unknown


def _refuse_misspelt_keys(line: str | bytes) -> None:
    """Refuse a key that is misspelt or misplaced. Ignoring it would play another round than the writer meant."""
    for place, key in _unknown_keys(line):
        named = repr(place + key[:40])
        here, elsewhere = _Record.model_fields, tuple(_SeatRecord.model_fields)
        if place:
            here, elsewhere = _SeatRecord.model_fields, RULE_KEYS
        if normalise_key(key) in map(normalise_key, elsewhere):
            raise ValueError(f"the key {named} belongs in {'the record, outside its seats' if place else 'a seat'}")
        if normalise_key(key) in ("rules", "houserules"):
            raise ValueError(f"there is no key {named}; give 'table', and each rule as a key of the record itself")
        if likely := likely_key(key, here):
            raise ValueError(f"there is no key {named}; did you mean {likely!r}?")


def play_record(line: str | bytes) -> Round:
    """Play a record. Raise ValueError, naming the cause, for a bad record or an illegal or surplus move."""
    if len(line) > MAX_RECORD_BYTES:
        raise ValueError(f"a record is at most {MAX_RECORD_BYTES:,} bytes")
    _refuse_misspelt_keys(line)
    try:
        record = _Record.model_validate_json(line)
    except ValidationError as invalid:
        raise ValueError(_first_problem(invalid)) from None
    rules = record.rules()
    wagers = [Wager(int(seat.bet * CHIP), int(seat.balance * CHIP)) for seat in record.seats]
    return replay(deal(rules, record.shoe(rules.decks), wagers), [seat.moves for seat in record.seats])


def _first_problem(invalid: ValidationError) -> str:
    problem = invalid.errors()[0]
    if problem["type"] == "json_invalid":
        return f"{problem['msg']}; each round must be one line of JSON, saved as UTF-8"
    where = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in problem["loc"]).lstrip(".")
    return f"{where or 'record'}: {problem['msg'].removeprefix('Value error, ')}"


def write_rules(rules: Rules) -> Json:
    """Return a record's keys for these rules: a named table, and what differs from it."""
    preset = TABLES.get(rules.name, CLASSIC)
    implied = replace(preset, resplit_aces=rules.play_split_aces)  # what a reader takes for a key that is left out
    record: Json = {"table": preset.name, "hit_soft_17": rules.hit_soft_17}
    for rule in HOUSE_RULES:
        if (value := rule.of(rules)) != rule.of(implied):
            record[rule.field] = str(value) if isinstance(value, str) else value
    if rules.decks != CLASSIC.decks:
        record["decks"] = rules.decks  # the script in docs/fairness.md does not know the named tables
    limits = {name: limit for name in BET_LIMITS if (limit := getattr(rules, name)) != getattr(preset, name)}
    return record | {name: as_number(limit) for name, limit in limits.items()}


def write_seat(wager: Wager, moves: Sequence[Move]) -> Json:
    return {"bet": as_number(wager.bet), "balance": as_number(wager.balance), "moves": [move.value for move in moves]}


def write_record(rules: Rules, seed: bytes, phrase: str, seats: Sequence[tuple[Wager, Sequence[Move]]]) -> Json:
    return write_rules(rules) | {"seed": seed.hex(), "phrase": phrase, "seats": [write_seat(*seat) for seat in seats]}
