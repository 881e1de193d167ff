"""The cells that the course teaches: each one's move, how often it comes up, and the hands that can ask it."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from blackjack.cards import ACE, TEN, Total
from blackjack.rules import INSURANCE_MOVES, Move, Rules
from blackjack.solver.draws import Floats, all_draws
from blackjack.solver.first_decisions import MOVES, TOTALS, FirstDecisions, first_decisions
from blackjack.solver.long_hands import LongHands, long_hands, rows_totalling
from blackjack.solver.position import Position, hands_of, position_from
from blackjack.solver.solution import HANDS, solved_shoe
from blackjack.solver.strategy import CHART_ORDER, chart_from
from blackjack.training.grading import Kind, loss_of, situation_of
from blackjack.training.puzzles import Puzzle

Hands = tuple[tuple[int, ...], ...]

# Nobody hesitates over the totals that are left out.
TOTAL_ROWS = {Kind.HARD: range(8, 18), Kind.SOFT: range(13, 21)}
# These have a second row for three cards or more, where not being able to double or surrender catches people out.
LONG_ROWS = ((Kind.HARD, 15), (Kind.HARD, 16), (Kind.SOFT, 17), (Kind.SOFT, 18))
_LONG_SHARE = 0.25  # of the questions on a cell that has hands of both lengths
_INSURED = ((ACE, TEN), (TEN, TEN), (9, TEN), (5, 6), (6, TEN))


class CourseCell(NamedTuple):
    kind: Kind
    value: int  # the total, or one card of a pair
    upcard: int
    long: bool = False  # it is in one of LONG_ROWS

    @property
    def row(self) -> tuple[Kind, int, bool]:
        return self.kind, self.value, self.long


INSURANCE = CourseCell(Kind.INSURANCE, 0, ACE)


class CellFacts(NamedTuple):
    move: Move
    frequency: float  # how often a round brings it, leaving out split hands
    rival: Move  # the next best move. A hand that cannot make it is no test of the cell
    margin: float  # how much of the bet that gives up
    two_cards: Hands  # to ask it with
    three_cards: Hands = ()


def cell_of(position: Position) -> CourseCell:
    """Return a decision's cell. A total beyond the course's rows gets the nearest."""
    kind, value, upcard = situation_of(position)
    if rows := TOTAL_ROWS.get(kind):
        value = min(max(value, rows[0]), rows[-1])
    return CourseCell(kind, value, upcard, len(position.hand) > 2 and (kind, value) in LONG_ROWS)


def puzzle_for(random: Random, rules: Rules, cell: CourseCell, facts: CellFacts) -> Puzzle:
    is_long = facts.three_cards and (not facts.two_cards or random.random() < _LONG_SHARE)
    hand = random.choice(facts.three_cards if is_long else facts.two_cards)
    return Puzzle.of(position_from(rules, hand, cell.upcard, INSURANCE_MOVES if cell == INSURANCE else None))


def solve_cells(rules: Rules) -> dict[CourseCell, CellFacts]:
    """Work out every cell of these rules. The moves are those of their chart."""
    solved = solved_shoe(rules)
    deals = first_decisions(solved, rules)
    long = long_hands(solved, rules, deals)
    chart, cells = chart_from(rules, deals, long), dict[CourseCell, CellFacts]()
    for kind, values in TOTAL_ROWS.items():
        for value in values:
            row = (chart.soft if kind is Kind.SOFT else chart.hard)[value]
            for upcard, (best, otherwise) in zip(CHART_ORDER, row, strict=True):
                cells |= dict(_of_total(rules, deals, long, CourseCell(kind, value, upcard), best, otherwise or best))
    for pair, row in chart.pairs.items():
        for upcard, (best, _) in zip(CHART_ORDER, row, strict=True):
            cells[CourseCell(Kind.PAIR, pair, upcard)] = _two_cards(deals, [HANDS.index((pair, pair))], upcard, best)
    if rules.insurance:
        odds = Puzzle.of(position_from(rules, _INSURED[-1], ACE, INSURANCE_MOVES)).solve().odds
        aces = float(deals.dealt[:, ACE - 1].sum())
        cells[INSURANCE] = CellFacts(odds.best, aces, Move.INSURE, loss_of(odds, Move.INSURE), _INSURED)
    return cells


def _of_total(
    rules: Rules, deals: FirstDecisions, long: LongHands, cell: CourseCell, move: Move, long_move: Move
) -> Iterator[tuple[CourseCell, CellFacts]]:
    """Yield a total's cell, and its cell in a long row if it has one. If not, longer hands that play alike join it."""
    total, column = Total(cell.value, cell.kind is Kind.SOFT), cell.upcard - 1
    places = [
        place
        for place, (first, second) in enumerate(HANDS)
        if TOTALS[place] == total and not (first == second and rules.offers(Move.SPLIT))
    ]
    facts, rows = _two_cards(deals, places, cell.upcard, move), rows_totalling(total)
    played = long.played[rows, column]
    is_long_row = (cell.kind, cell.value) in LONG_ROWS
    if played.any() and (is_long_row or ({move, facts.rival} == {Move.HIT, Move.STAND} and long_move is move)):
        hands, short_rows = _three_cards(total)
        asked = _clearest(hands, long.ev[short_rows, column], long_move)
        if is_long_row:
            rival = _rival(played @ long.ev[rows, column] / played.sum(), long_move)
            yield cell._replace(long=True), CellFacts(long_move, float(played.sum()), *rival, (), asked)
        else:
            facts = facts._replace(frequency=facts.frequency + float(played.sum()), three_cards=asked)
    yield cell, facts


def _two_cards(deals: FirstDecisions, places: list[int], upcard: int, move: Move) -> CellFacts:
    played, ev = deals.played[places, upcard - 1], deals.ev[places, upcard - 1]
    rival = _rival(np.average(ev, axis=0, weights=played), move)
    return CellFacts(move, float(played.sum()), *rival, _clearest(tuple(HANDS[at] for at in places), ev, move))


@cache
def _three_cards(total: Total) -> tuple[Hands, list[int]]:
    """Return the hands of three cards with this total, and their rows of the draws."""
    hands = tuple(hands_of(total, 3))
    return hands, [all_draws().row_of(hand) for hand in hands]


def _rival(ev: Floats, move: Move) -> tuple[Move, float]:
    """Return the best move but this one, and how much it gives up."""
    values = dict(zip(MOVES, ev.tolist(), strict=False))
    rival = max(values.keys() - {move}, key=lambda other: (values[other], other))
    return rival, max(values[move] - values[rival], 0.0)


def _clearest(hands: Hands, ev: Floats, move: Move) -> Hands:
    """Keep the hands for which the chart's move is exactly best, so that no question has another answer."""
    return tuple(hand for hand, best in zip(hands, ev.argmax(axis=1), strict=True) if MOVES[best] is move)
