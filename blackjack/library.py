"""The functions of `import blackjack`. The solver needs numpy and records need pydantic, so each is imported late."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from typing import TYPE_CHECKING, Any, NamedTuple

from blackjack import round as engine
from blackjack.cards import POINTS, RANKS, SUITS, Card, Total, parse_card, total_of_points
from blackjack.chips import CHIP, MOST_CHIPS, STARTING_BALANCE, as_tenths, is_integer
from blackjack.game import Game
from blackjack.rules import BET_LIMITS, CLASSIC, RULE_KEYS, Move, Rules
from blackjack.shoe import SEED_BYTES, Shoe, ShuffledShoe, StackedShoe, new_seed
from blackjack.text.shorthand import parse_table

if TYPE_CHECKING:
    from blackjack.solver.strategy import Chart


class Advice(NamedTuple):
    best: str
    ev: dict[str, float]  # each legal move's expected win, in chips
    hand: tuple[Card, ...]  # as it was read, and empty for a total
    upcard: Card
    total: Total
    rules: Rules
    true_count: int | None
    by_index: int | None  # the index that decided the move, if any did


def deal(
    bet: float | Sequence[float],
    table: str | Rules = CLASSIC.name,
    *,
    balance: float = STARTING_BALANCE // CHIP,
    cards: str | Sequence[str] | None = None,
    seed: int | str | bytes | None = None,
    phrase: str = "",
    **house_rules: Any,
) -> Game:
    """Deal a round, with a seat for each bet. `cards` stacks the shoe, and `seed` repeats a shuffle."""
    rules = _rules(table, house_rules)
    wagers = [engine.Wager(as_tenths("bet", each), as_tenths("balance", balance)) for each in _as_list(bet)]
    if not isinstance(phrase, str):
        raise ValueError(f"phrase is text, not {phrase!r:.20}")
    shoe: Shoe
    if cards is None:
        shoe = ShuffledShoe(_seed(seed), phrase, rules.decks)
    elif seed is None:
        shoe = StackedShoe(_stack(cards))
    else:
        raise ValueError("give cards or a seed, and not both")
    return Game(engine.deal(rules, shoe, wagers))


def play(game: Game, *moves: Move | str, seat: int | None = None) -> Game:
    """Return the game after these moves. By default each is made by the seat whose turn it then is."""
    if not isinstance(game, Game):
        raise ValueError(f"game is what deal, play or replay returned, not {game!r:.20}")
    for move in moves:
        game = game.play(move, seat)
    return game


def replay(record: Mapping[str, Any] | str | bytes) -> Game:
    """Play a round's record, given as a dictionary or a line of JSON."""
    from blackjack.record import play_record

    if isinstance(record, Mapping):
        record = json.dumps(dict(record), skipkeys=True, default=str)  # str() for values such as a Decimal
    elif not isinstance(record, str | bytes):
        raise ValueError(f"a record is a dictionary or a line of JSON, not {record!r:.20}")
    return Game(play_record(record))


def advise(
    hand: Game | str | int | Sequence[str | int],
    upcard: str | int | None = None,
    table: str | Rules | None = None,
    *,
    bet: float | None = None,
    **house_rules: Any,
) -> Advice:
    """Value each move, for the seat in turn in a game, or for a hand off a full shoe (by default on a bet of 1)."""
    from blackjack.solver.position import check_dealt
    from blackjack.training.grading import decide
    from blackjack.training.puzzles import solve_typed

    if isinstance(hand, Game):
        if house_rules or (upcard, table, bet) != (None, None, None):
            raise TypeError("a game has its own upcard, rules and bet")
        check_dealt(hand.round.view.rules.decks, [POINTS[card] for card in hand.round.cards_dealt()])
        decision = decide(hand.round.view, hand.round.view.mover)
        stake = decision.bet
    else:
        stake = CHIP if bet is None else as_tenths("bet", bet)
        if not 0 < stake <= MOST_CHIPS * CHIP:
            raise ValueError(f"bet is above 0 and at most {MOST_CHIPS:,} chips, not {bet!r:.20}")
        typed = ", ".join([_card_text("hand", each) for each in _as_list(hand)])
        rules = _rules(CLASSIC if table is None else table, house_rules)
        decision = solve_typed(rules, typed, "" if upcard is None else _card_text("upcard", upcard))
    ev = {move.value: value * (stake / CHIP) for move, value in decision.odds.ev.items()}
    return Advice(
        best=decision.odds.best.value,
        ev=ev,
        hand=decision.cards,
        upcard=decision.upcard,
        total=total_of_points(decision.position.hand),
        rules=decision.position.rules,
        true_count=decision.true_count,
        by_index=decision.index_play.index if decision.index_play else None,
    )


def edge(table: str | Rules = CLASSIC.name, **house_rules: Any) -> float:
    """Return the house edge against perfect play, in percent of the first bet."""
    from blackjack.solver.strategy import house_edge

    return house_edge(_rules(table, house_rules))


def chart(table: str | Rules = CLASSIC.name, **house_rules: Any) -> "Chart":
    """Return the best move for each total and pair, against upcards from 2 to the ace."""
    from blackjack.solver import strategy

    return strategy.chart(_rules(table, house_rules))


def _rules(table: str | Rules, changes: Mapping[str, Any]) -> Rules:
    if unknown := changes.keys() - RULE_KEYS:
        raise TypeError(f"there is no rule {min(unknown)!r}; the rules are {', '.join(RULE_KEYS)}")
    if not isinstance(table, str | Rules):
        raise ValueError(f"table is a table's name, shorthand or a Rules, not {table!r:.20}")
    given = {name: value for name, value in changes.items() if value is not None}
    given |= {name: as_tenths(name, given[name]) for name in BET_LIMITS if name in given}
    return table.overridden(**given) if isinstance(table, Rules) else parse_table(table, **given)


def _as_list(given: Any) -> list[Any]:
    """Return the items of an ordered collection. Anything else, text and bytes included, counts as one item."""
    is_list = isinstance(given, Iterable) and not isinstance(given, str | bytes | bytearray | Mapping | AbstractSet)
    return list(given) if is_list and getattr(given, "ndim", 1) != 0 else [given]  # a 0-d array is one number


def _card_text(name: str, given: object) -> str:
    """Return a card or a total as text. Refuse numbers that would be misread: 22 as two 2s, or -6 as a 6."""
    if isinstance(given, str) or (is_integer(given) and 1 <= given <= 21):
        return str(given)
    raise ValueError(f"{name}: {given!r:.20} is neither text nor a whole number from 1 to 21")


def _stack(cards: str | Sequence[str]) -> list[Card]:
    words = cards.replace(",", " ").split() if isinstance(cards, str) else _as_list(cards)
    texts = [_card_text("cards", word).strip() for word in words]
    return [parse_card(text + SUITS[0] if text.upper() in (*RANKS, "10") else text) for text in texts]


def _seed(seed: object) -> bytes:
    if seed is None:
        return new_seed()
    if is_integer(seed):
        return (int(seed) % (1 << 8 * SEED_BYTES)).to_bytes(SEED_BYTES)
    if isinstance(seed, str) and re.fullmatch(r"(\s*[0-9a-fA-F]{2})*\s*", seed):
        seed = bytes.fromhex(seed)
    if not isinstance(seed, bytes | bytearray) or len(seed) != SEED_BYTES:
        raise ValueError(f"a seed is a whole number, {SEED_BYTES} bytes or {2 * SEED_BYTES} hexadecimal digits")
    return bytes(seed)
