"""The functions of `import blackjack`. The solver needs numpy and records need pydantic, so each is imported late."""

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from blackjack import round as engine
from blackjack.arguments import as_list, read_rules, read_shoe, typed_card
from blackjack.cards import ACE, POINTS, Card, Total, total_of_points
from blackjack.chips import CHIP, MOST_CHIPS, STARTING_BALANCE, as_tenths, is_integer
from blackjack.counting.hi_lo import LastingShoe, face_up
from blackjack.game import Game, Shoe
from blackjack.rules import CLASSIC, Move, Rules

if TYPE_CHECKING:
    from blackjack.solver.strategy import Chart
    from blackjack.training.grading import Decision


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
    shoe: Shoe | None = None,
    **house_rules: Any,
) -> Game:
    """Deal a round, with a seat for each bet. `cards` stacks the shoe, and `seed` repeats a shuffle.

    `shoe` deals from a `Shoe` instead, and the finished game's `shoe` is the one to deal the next round from.
    """
    rules = read_rules(table, house_rules)
    wagers = [engine.Wager(as_tenths("bet", each), as_tenths("balance", balance)) for each in as_list(bet)]
    if shoe is None:
        return Game(engine.deal(rules, read_shoe(rules.decks, cards, seed, phrase), wagers))
    if not isinstance(shoe, Shoe):
        raise ValueError(f"shoe is a blackjack.Shoe, such as Shoe(6) or game.shoe, not {shoe!r:.20}")
    if cards is not None or seed is not None or phrase != "":
        raise ValueError("a shoe has its own order: give cards, a seed or a phrase to Shoe, and not to deal")
    if table == CLASSIC.name and house_rules.get("decks") is None:  # the caller has chosen no decks but the shoe's
        rules = rules.overridden(decks=shoe.decks)
    if rules.decks != shoe.decks:
        raise ValueError(
            f"the shoe has decks={shoe.decks} but the rules have decks={rules.decks}: "
            f"give deal decks={shoe.decks}, or use Shoe({rules.decks})"
        )
    return Game(engine.deal(rules, shoe._for_next_round(), wagers))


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
    seen: str | int | Sequence[str | int] | None = None,
    **house_rules: Any,
) -> Advice:
    """Value each move, for the seat in turn in a game, or for a hand off a full shoe (by default on a bet of 1).

    `seen` lists other cards that are out of the shoe. A game that was dealt from a `Shoe` knows its own.
    """
    from blackjack.solver.partial_shoe import dealt_from, dealt_shoe
    from blackjack.training.puzzles import solve_typed

    out = _seen_values(seen)
    if isinstance(hand, Game):
        if house_rules or (upcard, table, bet) != (None, None, None):
            raise TypeError("a game has its own upcard, rules and bet")
        decision = _decide(hand.round, out)
        stake = decision.bet
    else:
        stake = CHIP if bet is None else as_tenths("bet", bet)
        if not 0 < stake <= MOST_CHIPS * CHIP:
            raise ValueError(f"bet is above 0 and at most {MOST_CHIPS:,} chips, not {bet!r:.20}")
        typed = ", ".join([typed_card("hand", each) for each in as_list(hand)])
        rules = read_rules(CLASSIC if table is None else table, house_rules)
        decision = solve_typed(rules, typed, "" if upcard is None else typed_card("upcard", upcard))
        if out:
            if decision.true_count is not None:
                raise ValueError("give seen cards or a true count, and not both: the cards give the count")
            decision = dealt_from(decision, dealt_shoe(decision.position.rules, seen=out))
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

    return house_edge(read_rules(table, house_rules))


def chart(table: str | Rules = CLASSIC.name, **house_rules: Any) -> "Chart":
    """Return the best move for each total and pair, against upcards from 2 to the ace."""
    from blackjack.solver import strategy

    return strategy.chart(read_rules(table, house_rules))


def _decide(now: engine.Round, seen: Sequence[int]) -> "Decision":
    """Solve the decision of the seat in turn, without the values seen or the cards of earlier rounds."""
    from blackjack.solver.partial_shoe import decide_from
    from blackjack.solver.position import check_dealt, check_supply, shoe_without
    from blackjack.training.grading import decide

    view, decks = now.view, now.view.rules.decks
    if seen:
        if isinstance(now.shoe, LastingShoe):
            raise ValueError("a game from a Shoe takes no seen cards: it knows which are out")
        check_supply(shoe_without(decks, ()), [*seen, *(POINTS[card] for card in face_up(view))])
    earlier = [POINTS[card] for card in now.shoe.cards_dealt()] if isinstance(now.shoe, LastingShoe) else []
    check_dealt(decks, earlier + [POINTS[card] for card in now.cards_dealt()])
    out = [*seen, *earlier]
    return decide_from(view, view.mover, shoe_without(decks, out)) if out else decide(view, view.mover)


def _seen_values(seen: object) -> list[int]:
    from blackjack.solver.partial_shoe import parse_seen

    values = []
    for each in () if seen is None else as_list(seen):
        text = "A" if is_integer(each) and each == ACE else typed_card("seen", each)
        words = text.replace(",", " ").split()
        # The library writes the five of spades as 5s, which in a typed hand could also mean fives.
        values += [POINTS[word] for word in words] if POINTS.keys() >= set(words) else parse_seen(text)
    return values
