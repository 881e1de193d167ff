"""Turns a way of playing into an array of moves, by asking it once about every hand, upcard and count."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache

import numpy as np

from blackjack.cards import ACE, DECK, total_of_points
from blackjack.counting.depths import TRUE_COUNTS
from blackjack.counting.indices import strategy_for
from blackjack.rules import INSURANCE_MOVES, PLAYING_MOVES, Move, Rules
from blackjack.seat import Hand, Seat
from blackjack.simulation.arguments import COUNTS, OwnStrategy, Turn
from blackjack.simulation.hands import CARDS, DEALT, HANDS, LAST_SPLIT, OPEN_HANDS, WAS_SPLIT, OpenHand
from blackjack.solver.draws import Ints
from blackjack.solver.position import VALUES, Position
from blackjack.view import RoundView

INSURANCE = 0  # in place of an upcard, for the answer to insurance
_SETS_KEPT = 2  # of 500 KiB each, for runs that differ only in other things than the rules
_PLACES = {move: place for moves in (PLAYING_MOVES, INSURANCE_MOVES) for place, move in enumerate(moves)}


@lru_cache(_SETS_KEPT)
def chart_moves(rules: Rules) -> Ints:
    """Return the moves of a player who does not count."""
    strategy = strategy_for(rules)
    return _moves(rules, lambda position, _: [strategy.chart_move(position)])


@lru_cache(_SETS_KEPT)
def index_moves(rules: Rules) -> Ints:
    """Return the moves of a Hi-Lo counter who knows every index."""
    strategy = strategy_for(rules)
    moves = _moves(rules, lambda position, _: strategy.counted_moves(position), len(TRUE_COUNTS))
    return moves[..., np.clip(COUNTS, TRUE_COUNTS[0], TRUE_COUNTS[-1]) - TRUE_COUNTS[0]].copy()


def own_moves(rules: Rules, choose: OwnStrategy) -> Ints:
    """Return the moves of one's own strategy. Where it answers None, they are the chart's."""

    def ask(position: Position, from_split: bool) -> list[Move]:
        cards, legal = position.hand if len(position.hand) == 2 else (), {move.value: move for move in position.moves}
        known = *total_of_points(position.hand), cards, from_split, position.upcard, tuple(legal)
        answers = [(turn := Turn(*known, count), choose(turn)) for count in COUNTS]
        charted = cache(lambda: strategy_for(rules).chart_move(position))
        return [charted() if answer is None else _checked(turn, answer, legal) for turn, answer in answers]

    return _moves(rules, ask)


def _checked(turn: Turn, answer: object, legal: Mapping[str, Move]) -> Move:
    if isinstance(answer, str) and (move := legal.get(answer.strip().lower())):
        return move
    raise ValueError(f"the strategy answered {answer!r:.20} to {turn}. Give a legal move, or None for the chart's")


def _moves(rules: Rules, choose: Callable[[Position, bool], list[Move]], counts: int = len(COUNTS)) -> Ints:
    """Return [hand, upcard, count]: places in `PLAYING_MOVES`, or under `INSURANCE` in `INSURANCE_MOVES`."""

    @cache
    def places(position: Position, from_split: bool) -> list[int]:
        return [_PLACES[move] for move in choose(position, from_split)]

    moves: Ints = np.full((HANDS, CARDS, counts), _PLACES[Move.STAND], np.int8)
    moves[:, INSURANCE] = _PLACES[Move.DECLINE]
    for number, hand in OPEN_HANDS.items():
        for column, position in _choices(rules, hand):
            moves[number, column] = places(position, hand.origin != DEALT)
    return moves


def _choices(rules: Rules, hand: OpenHand) -> Iterator[tuple[int, Position]]:
    """Yield (upcard or `INSURANCE`, position) wherever the engine gives this hand a choice."""
    values = tuple(sorted(hand.values))
    if hand.origin == DEALT and len(values) == 2 and rules.may_insure(ACE):
        yield INSURANCE, Position(rules, values, ACE, INSURANCE_MOVES)
    held = Hand(tuple([DECK[value - 1] for value in hand.values]), 1, from_split=hand.origin != DEALT)
    hands = {DEALT: 1, WAS_SPLIT: 2, LAST_SPLIT: rules.max_hands}[hand.origin]
    seat = Seat(held.bet, hands + 1, (held,) * hands)
    for upcard in VALUES if total_of_points(values).points < 21 else ():
        legal = RoundView(rules, (DECK[upcard - 1],), (seat,), turn=0, insuring=False).legal()
        if len(legal) > 1:
            yield upcard, Position(rules, values, upcard, legal)
