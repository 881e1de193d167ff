"""A round as one line of JSON: read, played and written."""

import re
from collections.abc import Sequence
from dataclasses import fields, replace
from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from blackjack.cards import parse_card
from blackjack.chips import CHIP, STARTING_BALANCE, as_number
from blackjack.payout import early_result
from blackjack.round import Round, Wager, deal, replay
from blackjack.rules import CLASSIC, TABLES, Move, Rules, table_named
from blackjack.seat import Seat
from blackjack.shoe import MAX_PHRASE, SEED_BYTES, Shoe, ShuffledShoe, StackedShoe
from blackjack.view import RoundView

MAX_RECORD_BYTES = 65_536

Json = dict[str, Any]
_LIMITS = ("min_bet", "max_bet")
_ADJUSTABLE = tuple(field.name for field in fields(Rules) if field.name != "name")


def _folded(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _seed(text: str) -> bytes:
    if not re.fullmatch(f"[0-9a-fA-F]{{{2 * SEED_BYTES}}}", text.strip()):
        raise ValueError(f"a seed is {2 * SEED_BYTES} hexadecimal digits")
    return bytes.fromhex(text)


_Chips = Annotated[Decimal, Field(decimal_places=1, ge=-(10**15), le=10**15)]


class _SeatRecord(BaseModel, defer_build=True):
    bet: _Chips
    balance: _Chips = Decimal(STARTING_BALANCE // CHIP)
    moves: list[Annotated[Move, BeforeValidator(_folded)]] = []


class _Record(BaseModel, defer_build=True):
    table: str = CLASSIC.name
    seats: list[_SeatRecord]
    cards: list[Annotated[str, AfterValidator(parse_card)]] | None = None
    seed: str | None = None
    phrase: str = Field("", max_length=MAX_PHRASE)
    hit_soft_17: bool | None = None
    max_hands: int | None = None
    play_split_aces: bool | None = None
    insurance: bool | None = None
    surrender: bool | None = None
    decks: int | None = None
    min_bet: _Chips | None = None
    max_bet: _Chips | None = None

    def rules(self) -> Rules:
        changes = {name: value for name in _ADJUSTABLE if (value := getattr(self, name)) is not None}
        changes |= {name: int(changes[name] * CHIP) for name in _LIMITS if name in changes}
        return replace(table_named(self.table), **changes)

    def shoe(self, decks: int) -> Shoe:
        if self.seed is None and self.cards is not None:
            return StackedShoe(self.cards)
        if self.seed is not None and self.cards is None:
            return ShuffledShoe(_seed(self.seed), self.phrase, decks)
        raise ValueError('a record needs either "cards" or "seed", and not both')


def play_record(line: str | bytes) -> Round:
    """Raises ValueError, naming the cause, for a bad record or an illegal or surplus move."""
    if len(line) > MAX_RECORD_BYTES:
        raise ValueError(f"a record is at most {MAX_RECORD_BYTES:,} bytes")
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
    given = f", not {str(problem['input'])[:20]!r}" if problem["type"] == "enum" else ""
    return f"{where or 'record'}: {problem['msg'].removeprefix('Value error, ')}{given}"


def write_record(rules: Rules, seed: bytes, phrase: str, seats: Sequence[tuple[Wager, Sequence[Move]]]) -> Json:
    record: Json = {"table": rules.name, "hit_soft_17": rules.hit_soft_17}
    for name in _ADJUSTABLE:
        if (value := getattr(rules, name)) != getattr(TABLES[rules.name], name):
            record[name] = as_number(value) if name in _LIMITS else value
    written = [
        {"bet": as_number(wager.bet), "balance": as_number(wager.balance), "moves": [move.value for move in moves]}
        for wager, moves in seats
    ]
    return record | {"seed": seed.hex(), "phrase": phrase, "seats": written}


def report(view: RoundView) -> Json:
    """What a replay says of a round. Until it is over, `net` and undecided results are null."""
    return {
        "finished": view.finished,
        "legal": [move.value for move in view.legal()],
        "dealer": list(view.dealer),
        "seats": [_report_seat(seat, view) for seat in view.seats],
    }


def _report_seat(seat: Seat, view: RoundView) -> Json:
    outcome = view.outcome(seat)
    hands = [
        {
            "cards": list(hand.cards),
            "bet": as_number(hand.bet),
            "result": outcome.hands[index].result if outcome else early_result(hand),
        }
        for index, hand in enumerate(seat.hands)
    ]
    return {"net": as_number(outcome.net) if outcome else None, "hands": hands}
