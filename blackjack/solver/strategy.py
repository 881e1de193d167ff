"""Reads a table's house edge and strategy chart from its solved shoe."""

from itertools import permutations
from math import inf
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from blackjack.cards import ACE, TEN, Total
from blackjack.rules import Move, Rules
from blackjack.solver.dealer_outcomes import no_blackjack_chance
from blackjack.solver.draws import Floats
from blackjack.solver.first_decisions import MOVES, TOTALS, FirstDecisions, first_decisions
from blackjack.solver.long_hands import LongHands, long_hands, rows_totalling
from blackjack.solver.matrix_layout import order_chances
from blackjack.solver.odds import Odds, evaluate
from blackjack.solver.position import ImpossibleHand, Position, hands_of, playing_rules, position_from, shoe_without
from blackjack.solver.solution import HANDS, solved_shoe
from blackjack.text.sentence import Sentence

CHART_ORDER = (*range(2, TEN + 1), ACE)
_EDGES_KEPT = 2048  # of about 300 bytes each
_NOT_ALWAYS_ALLOWED = (Move.DOUBLE, Move.SURRENDER)


class Cell(NamedTuple):
    best: Move
    otherwise: Move | None  # if it differs: the move on three cards or more, or when `best` is not allowed


class Chart(NamedTuple):
    """Rows by total, or by the pair's value. Each has a cell for every upcard in `CHART_ORDER`."""

    edge_percent: float
    hard: dict[int, tuple[Cell, ...]]
    soft: dict[int, tuple[Cell, ...]]
    pairs: dict[int, tuple[Cell, ...]]


@cached(LRUCache(_EDGES_KEPT), key=playing_rules, lock=Lock())
def house_edge(rules: Rules) -> float:
    """Return the edge in percent of the first bet, against a lone player who plays perfectly and has enough chips."""
    return first_decisions(solved_shoe(rules), rules).edge_percent


def chart(rules: Rules) -> Chart:
    solved = solved_shoe(rules)
    deals = first_decisions(solved, rules)
    return chart_from(rules, deals, long_hands(solved, rules, deals))


def chart_from(rules: Rules, deals: FirstDecisions, long: LongHands) -> Chart:
    def by_total(lowest: int, soft: bool) -> dict[int, tuple[Cell, ...]]:
        rows = {}
        for points in range(lowest, 21):
            hands = [index for index, total in enumerate(TOTALS) if total == (points, soft)]
            weighted = (deals.played[hands, :, None] * deals.ev[hands]).sum(axis=0)
            weighted[:, MOVES.index(Move.SPLIT)] = -inf
            longer = rows_totalling(Total(points, soft))
            rows[points] = _row(weighted, (long.played[longer, :, None] * long.ev[longer]).sum(axis=0))
        return rows

    if not rules.offers(Move.SPLIT):
        return Chart(deals.edge_percent, by_total(4, soft=False), by_total(12, soft=True), {})
    pairs = {pair: _row(deals.ev[HANDS.index((pair, pair))]) for pair in CHART_ORDER}
    # Hard 4 and soft 12 can only be pairs, which have rows of their own.
    return Chart(deals.edge_percent, by_total(5, soft=False), by_total(13, soft=True), pairs)


def _row(ev: Floats, long_ev: Floats | None = None) -> tuple[Cell, ...]:
    """Build a row of the chart from the EVs of two cards, and of more, each as [upcard - 1, place in `MOVES`]."""
    cells = []
    for upcard in CHART_ORDER:
        best_first = [MOVES[place] for place in np.argsort(-ev[upcard - 1], kind="stable")]
        if long_ev is not None and long_ev[upcard - 1].any():
            otherwise = MOVES[long_ev[upcard - 1].argmax()]
        else:
            otherwise = next(move for move in best_first if move not in _NOT_ALWAYS_ALLOWED)
        cells.append(Cell(best_first[0], None if otherwise is best_first[0] else otherwise))
    return tuple(cells)


def odds_of_total(rules: Rules, total: Total, upcard: int, shoe: tuple[int, ...] = ()) -> Odds:
    """Average the odds of this total's two-card hands, each as often as it is played, with no split.

    Two cards make 21 only as a blackjack, so that total is averaged over hands of three. `shoe` is as in `Position`.
    """
    positions = [position_from(rules, hand, upcard) for hand in hands_of(total)]
    if not positions:
        named = Sentence("soft {points}", points=total.points) if total.soft else total.points
        raise ImpossibleHand(
            Sentence("No hand to play totals {total}: totals run from 4 to 21, and soft ones from 12.", total=named)
        )
    moves: tuple[Move, ...] = tuple(move for move in positions[0].moves if move is not Move.SPLIT)
    positions = [position_from(rules, position.hand, upcard, moves)._replace(shoe=shoe) for position in positions]
    chances = {position: _chance_of_playing(position) for position in positions if min(position.unseen()) >= 0}
    weights = list(chances.values())
    if not any(weights):
        raise ImpossibleHand(f"That shoe cannot deal a {total} to play against that upcard.")
    odds = [evaluate(position) for position in chances]
    ev = {move: float(np.average([each.ev[move] for each in odds], weights=weights)) for move in moves}
    averages = np.average([each[2:] for each in odds], axis=0, weights=weights).tolist()
    return Odds(ev, max(moves, key=ev.__getitem__), *averages)


def _chance_of_playing(position: Position) -> float:
    rules, left = position.rules, np.array(position.unseen())
    full = np.array(position.shoe or shoe_without(rules.decks, ()))
    chance = len(set(permutations(position.hand))) * order_chances(full, full - left)
    return float(chance * no_blackjack_chance(left, position.upcard) if rules.hole_card else chance)
