"""What `import blackjack` offers. The coach needs numpy and records need pydantic, so each is imported when used."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from blackjack import round as engine
from blackjack.cards import SUITS, Card, parse_card
from blackjack.chips import CHIP, STARTING_BALANCE, as_tenths
from blackjack.game import Game
from blackjack.rules import CLASSIC, HOUSE_RULES, Move, Rules, table_named
from blackjack.shoe import SEED_BYTES, Shoe, ShuffledShoe, StackedShoe, new_seed

if TYPE_CHECKING:
    from blackjack.coach.strategy import Chart

_READERS: dict[str, Callable[[Any], Any]] = {rule.field: rule.read for rule in HOUSE_RULES} | {
    "min_bet": as_tenths,
    "max_bet": as_tenths,
}


class Advice(NamedTuple):
    best: str
    ev: dict[str, float]  # each legal move's expected win, in chips
    hand: tuple[Card, ...]  # as it was read, and empty for a total
    upcard: Card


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
    """A new round, with a seat for each bet. `cards` stacks the shoe, and `seed` repeats a shuffle."""
    rules = _rules(table, house_rules)
    bets = bet if isinstance(bet, Sequence) and not isinstance(bet, str) else [bet]
    wagers = [engine.Wager(as_tenths(each), as_tenths(balance)) for each in bets]
    shoe: Shoe
    if cards is None:
        shoe = ShuffledShoe(_seed(seed), phrase, rules.decks)
    elif seed is None:
        shoe = StackedShoe(_stack(cards))
    else:
        raise ValueError("give cards or a seed, and not both")
    return Game(engine.deal(rules, shoe, wagers))


def play(game: Game, *moves: Move | str, seat: int | None = None) -> Game:
    """The game after these moves, each by default of the seat whose turn it then is."""
    for move in moves:
        game = game.play(move, seat)
    return game


def replay(record: Mapping[str, Any] | str | bytes) -> Game:
    """Plays a round's record, given as a line of JSON or as what that parses to."""
    from blackjack.record import play_record

    return Game(play_record(record if isinstance(record, str | bytes) else json.dumps(dict(record))))


def advise(
    hand: Game | str | int | Sequence[str | int],
    upcard: str | int | None = None,
    table: str | Rules | None = None,
    *,
    bet: float | None = None,
    **house_rules: Any,
) -> Advice:
    """The exact value of each move: for the seat in turn in a game, or for a hand off a full shoe on a bet of 1."""
    from blackjack.coach.grading import decide
    from blackjack.coach.puzzles import solve_typed

    if isinstance(hand, Game):
        if house_rules or (upcard, table, bet) != (None, None, None):
            raise TypeError("a game has its own upcard, rules and bet")
        decision = decide(hand.round.view, hand.round.view.mover)
        stake = decision.bet
    else:
        typed = str(hand) if isinstance(hand, str | int) else ", ".join(map(str, hand))
        rules = _rules(CLASSIC if table is None else table, house_rules)
        decision = solve_typed(rules, typed, "" if upcard is None else str(upcard))
        stake = CHIP if bet is None else as_tenths(bet)
    ev = {move.value: value * (stake / CHIP) for move, value in decision.odds.ev.items()}
    return Advice(best=decision.odds.best.value, ev=ev, hand=decision.cards, upcard=decision.upcard)


def edge(table: str | Rules = CLASSIC.name, **house_rules: Any) -> float:
    """The house edge against perfect play, in percent of the first bet."""
    from blackjack.coach.strategy import house_edge

    return house_edge(_rules(table, house_rules))


def chart(table: str | Rules = CLASSIC.name, **house_rules: Any) -> "Chart":
    """The best move for each total and pair, against upcards from 2 to the ace."""
    from blackjack.coach import strategy

    return strategy.chart(_rules(table, house_rules))


def _rules(table: str | Rules, changes: Mapping[str, Any]) -> Rules:
    if unknown := changes.keys() - _READERS.keys():
        raise TypeError(f"there is no rule {min(unknown)!r}; the rules are {', '.join(_READERS)}")
    rules = table if isinstance(table, Rules) else table_named(table)
    given = {name: _READERS[name](value) for name, value in changes.items() if value is not None}
    return replace(rules, **given) if given else rules


def _stack(cards: str | Sequence[str]) -> list[Card]:
    words = cards.replace(",", " ").split() if isinstance(cards, str) else cards
    return [parse_card(word + SUITS[0] if len(word) == 1 or word == "10" else word) for word in words]


def _seed(seed: int | str | bytes | None) -> bytes:
    if seed is None:
        return new_seed()
    if isinstance(seed, int):
        return (seed % (1 << 8 * SEED_BYTES)).to_bytes(SEED_BYTES)
    raw = bytes.fromhex(seed) if isinstance(seed, str) else seed
    if len(raw) != SEED_BYTES:
        raise ValueError(f"a seed is a number, {SEED_BYTES} bytes or {2 * SEED_BYTES} hexadecimal digits")
    return raw
