"""A table's house edge and strategy chart, read from its solution."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from blackjack.cards import ACE, TEN, Total, total_of_points
from blackjack.coach.dealer import no_blackjack_chance
from blackjack.coach.position import VALUES, Position, playing_rules, position_from, shoe_without
from blackjack.coach.solver import odds_of
from blackjack.coach.table import TABLES_KEPT, solved_table
from blackjack.rules import Move, Rules

CHART_ORDER = (*range(2, TEN + 1), ACE)
_NOT_ALWAYS_ALLOWED = (Move.DOUBLE, Move.SURRENDER)


class Cell(NamedTuple):
    best: Move
    otherwise: Move | None  # what to do instead of a double or a surrender that is not allowed


class Chart(NamedTuple):
    """Rows by total, or by the pair's value. Each has a cell for every upcard in `CHART_ORDER`."""

    edge_percent: float
    hard: dict[int, tuple[Cell, ...]]
    soft: dict[int, tuple[Cell, ...]]
    pairs: dict[int, tuple[Cell, ...]]


def house_edge(rules: Rules) -> float:
    """In percent of the first bet, against a lone player with ample chips who plays perfectly."""
    return chart(rules).edge_percent


def chart(rules: Rules) -> Chart:
    rules = playing_rules(rules)
    solved_table(rules)  # even when the chart is cached, so that a table in use stays solved for `evaluate`
    return _chart(rules)


@lru_cache(TABLES_KEPT)
def _chart(rules: Rules) -> Chart:
    table = solved_table(rules)
    # Insurance adds nothing: three cards out of a deck leave at most 16 tens in 49, short of the third that it needs.
    player_ev = 0.0
    by_total: defaultdict[tuple[Total, int], defaultdict[Move, float]] = defaultdict(lambda: defaultdict(float))
    by_pair: dict[tuple[int, int], Mapping[Move, float]] = {}
    for position, chance in _deals(rules):
        odds = odds_of(position, table)
        played = chance * float(no_blackjack_chance(np.array(position.unseen()), position.upcard))
        player_ev += played * odds.ev[odds.best]
        if not position.is_blackjack:
            player_ev -= chance - played
        for move, ev in odds.ev.items():
            if move is Move.SPLIT:
                by_pair[position.hand[0], position.upcard] = odds.ev
            else:
                by_total[total_of_points(position.hand), position.upcard][move] += played * ev

    def rows(lowest: int, soft: bool) -> dict[int, tuple[Cell, ...]]:
        return {
            points: tuple(_cell(by_total[Total(points, soft), upcard]) for upcard in CHART_ORDER)
            for points in range(lowest, 21)
        }

    if not by_pair:
        return Chart(-100 * player_ev, rows(4, soft=False), rows(12, soft=True), {})
    pairs = {pair: tuple(_cell(by_pair[pair, upcard]) for upcard in CHART_ORDER) for pair in CHART_ORDER}
    # Hard 4 and soft 12 can only be pairs, which have rows of their own.
    return Chart(-100 * player_ev, rows(5, soft=False), rows(13, soft=True), pairs)


def _deals(rules: Rules) -> Iterator[tuple[Position, float]]:
    """Every first two cards and upcard, with its chance."""
    for upcard in VALUES:
        for hand in combinations_with_replacement(VALUES, 2):
            cards = (*hand, upcard)
            chance = 1.0 if hand[0] == hand[1] else 2.0
            for dealt, value in enumerate(cards):
                shoe = shoe_without(rules.decks, cards[:dealt])
                chance *= shoe[value - 1] / sum(shoe)
            yield position_from(rules, hand, upcard), chance


def _cell(ev: Mapping[Move, float]) -> Cell:
    best, *others = sorted(ev, key=ev.__getitem__, reverse=True)
    if best not in _NOT_ALWAYS_ALLOWED:
        return Cell(best, None)
    return Cell(best, next(move for move in others if move not in _NOT_ALWAYS_ALLOWED))
