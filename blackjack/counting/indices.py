"""Hi-Lo indices: the true counts at which the best move changes. docs/solver.md gives the method."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache

from blackjack.cards import RANKS, Total, total_of_points
from blackjack.counting.cell_values import ALL_MOVES, HIT_OR_STAND, NOT_ALLOWED, Hands, cell_of, cells_by_count
from blackjack.counting.depths import TRUE_COUNTS
from blackjack.counting.hi_lo import units_for
from blackjack.rules import Move, Rules
from blackjack.solver.draws import Floats
from blackjack.solver.position import VALUES, Position, playing_rules
from blackjack.training.grading import Decision, Kind, Situation, situation_of

_SETS_KEPT = 32  # of about 400 KiB each
_ONLY_PAIRS = (Total(4, soft=False), Total(12, soft=True))


class Play(NamedTuple):
    """One index: make `move` at a true count of `index` or more, and `below` under it."""

    situation: Situation
    below: Move
    move: Move
    index: int  # type: ignore[assignment]  # the word that counters use, though tuples have a method of that name
    value: float  # units that it wins over the chart's move in 100 rounds, with the bets of `units_for`

    @property
    def hand(self) -> str:
        kind, value, _ = self.situation
        if kind is Kind.INSURANCE:
            return "insurance"
        if kind is Kind.PAIR:
            return f"{RANKS[value - 1]} {RANKS[value - 1]}"
        return str(Total(value, soft=kind is Kind.SOFT))

    @property
    def upcard(self) -> int:
        return self.situation.upcard

    def at(self, true_count: int) -> Move:
        return self.move if true_count >= self.index else self.below


class CountedMove(NamedTuple):
    move: Move
    play: Play | None  # the index that decided it, if any did


class Strategy(NamedTuple):
    """The chart and all its indices, for one set of rules. Its methods are look-ups."""

    plays: tuple[Play, ...]  # the most valuable first
    # Moves as places in `ALL_MOVES`, best first.
    charted: dict[Situation, bytes]  # off the top of the shoe: for two cards, then for more
    counted: dict[Situation, bytes]  # at each of `TRUE_COUNTS` in turn
    evs: dict[Situation, bytes]  # float32 [place in `TRUE_COUNTS`, place in `ALL_MOVES`]

    def chart_move(self, position: Position) -> Move:
        """Return the move of a player who does not count."""
        ranked = self.charted.get(situation_of(position), b"")
        return _first_legal(ranked if len(position.hand) == 2 else ranked[len(ALL_MOVES) :], position)

    def counted_move(self, position: Position, true_count: int) -> CountedMove:
        situation, true_count = self._played_as(position), _nearest_count(true_count)
        [move] = self.counted_moves(position, [true_count])
        here = [play for play in self.plays if play.situation == situation and play.at(true_count) is move]
        deciding = [play for play in here if play.below in position.moves and play.move in position.moves]
        return CountedMove(move, min(deciding, key=lambda play: abs(play.index - 0.5 - true_count), default=None))

    def counted_moves(self, position: Position, true_counts: Iterable[int] = TRUE_COUNTS) -> list[Move]:
        """Return the move at each of these counts, which are among `TRUE_COUNTS`."""
        ranked = self.counted.get(self._played_as(position), b"")
        return [_first_legal(ranked[TRUE_COUNTS.index(count) * len(ALL_MOVES) :], position) for count in true_counts]

    def counted_evs(self, position: Position, true_count: int) -> dict[Move, float]:
        """Return each legal move's EV at this count, as an estimate for the hand's total. Empty for 21."""
        evs: dict[Move, float] = {}
        for situation in (situation_of(position), self._played_as(position)):
            table = np.frombuffer(self.evs.get(situation, b""), np.float32).reshape(-1, len(ALL_MOVES))
            row = table[TRUE_COUNTS.index(_nearest_count(true_count))].tolist() if table.size else []
            evs |= {move: ev for move, ev in zip(ALL_MOVES, row, strict=False) if ev > NOT_ALLOWED}
        return {move: evs[move] for move in position.moves if move in evs}

    def _played_as(self, position: Position) -> Situation:
        """Return the position's cell of the chart. A pair that is never split uses its total's."""
        situation = situation_of(position)
        return situation if situation in self.counted else cell_of(total_of_points(position.hand), position.upcard)


def _nearest_count(true_count: int) -> int:
    return min(max(true_count, TRUE_COUNTS[0]), TRUE_COUNTS[-1])


def _first_legal(ranked: bytes, position: Position) -> Move:
    # A total of 21 has no ranking, and stands.
    return next((ALL_MOVES[place] for place in ranked if ALL_MOVES[place] in position.moves), Move.STAND)


_strategies: LRUCache[Rules, Strategy] = LRUCache(_SETS_KEPT)
_strategies_lock = Lock()
_working_lock = Lock()  # so that threads that want the same set share one. Hints and charts never take it


def indices(rules: Rules) -> tuple[Play, ...]:
    """Return the indices for these rules, the most valuable first."""
    return strategy_for(rules).plays


def at_true_count(decision: Decision, true_count: int) -> Decision:
    """Give a decision off a full shoe the move and the values of a counter at this count."""
    strategy = strategy_for(decision.position.rules)
    move, play = strategy.counted_move(decision.position, true_count)
    ev = strategy.counted_evs(decision.position, true_count) or decision.odds.ev
    return decision._replace(odds=decision.odds._replace(best=move, ev=ev), true_count=true_count, index_play=play)


def strategy_for(rules: Rules) -> Strategy:
    """Return the cached strategy for these rules. Computing it takes about half a second, so run it on a worker."""
    if strategy := strategy_if_solved(rules):
        return strategy
    rules = playing_rules(rules)
    with _working_lock:
        strategy = strategy_if_solved(rules) or _work_out(rules)
        with _strategies_lock:
            _strategies[rules] = strategy
    return strategy


def strategy_if_solved(rules: Rules) -> Strategy | None:
    """Return the cached strategy for these rules, or None. Never waits for a solve."""
    with _strategies_lock:
        return _strategies.get(playing_rules(rules))


def _work_out(rules: Rules) -> Strategy:
    plays: list[Play] = []
    chart, counted, evs = {}, {}, {}
    for upcard in VALUES:
        for situation, two_cards, longer in cells_by_count(rules, upcard):
            ev, staying = _as_played(two_cards, longer)
            chart[situation] = _ranked(two_cards.charted) + _ranked((longer or two_cards).charted)
            evs[situation], best = ev.astype(np.float32).tobytes(), ev.argmax(axis=1)
            if situation.kind is Kind.PAIR and ALL_MOVES.index(Move.SPLIT) not in best:
                continue  # it is played as its total
            counted[situation] = _ranked(ev)
            is_total = situation.kind in (Kind.HARD, Kind.SOFT)
            if is_total and (situation.value, situation.kind is Kind.SOFT) in _ONLY_PAIRS and rules.offers(Move.SPLIT):
                continue  # as in the chart, these are left to their pair
            for choices in (best, ev[:, HIT_OR_STAND].argmax(axis=1)) if is_total else (best,):
                plays += _plays(situation, choices.tolist(), two_cards, [staying, longer] if longer else [staying])
    return Strategy(tuple(sorted(dict.fromkeys(plays), key=lambda play: -play.value)), chart, counted, evs)


def _as_played(two_cards: Hands, longer: Hands | None) -> tuple[Floats, Hands]:
    """Return a cell's EVs [true count, move], and its two-card hands as often as they only hit or stand.

    Two-card hands alone decide whether to double or surrender. The margin between hitting and standing is that of all
    the hands that are left to choose between the two.
    """
    ev, level = two_cards.ev.copy(), two_cards.ev[:, HIT_OR_STAND].max(axis=1)
    staying = two_cards._replace(chance=two_cards.chance * (level == ev.max(axis=1)))
    if longer:
        weights = np.array([staying.chance, longer.chance])[..., None]
        pooled = (weights * np.array([ev, longer.ev])[..., HIT_OR_STAND]).sum(axis=0) / weights.sum(axis=0)
        # With one deck, odd counts come only early in the shoe, which can turn a close call at one count alone.
        for before, here, after in zip(pooled, pooled[1:], pooled[2:], strict=False):
            if before.argmax() == after.argmax() != here.argmax():
                here[:] = (before + after) / 2
        ev[:, HIT_OR_STAND] = level[:, None] + (pooled - pooled.max(axis=1, keepdims=True))
    return ev, staying


def _plays(situation: Situation, best: list[int], two_cards: Hands, hit_or_stand: list[Hands]) -> Iterator[Play]:
    """Yield an index wherever `best`, a place in `ALL_MOVES` for each count, changes."""
    for at, (below, move) in enumerate(pairwise(best), 1):
        if below != move:
            groups = hit_or_stand if max(below, move) < HIT_OR_STAND.stop else [two_cards]
            value = max(sum(_gain(hands, below, move, at) for hands in groups), 0.0)
            yield Play(situation, ALL_MOVES[below], ALL_MOVES[move], TRUE_COUNTS[at], value)


def _gain(hands: Hands, below: int, move: int, at: int) -> float:
    """Return the units that an index, as a place in `TRUE_COUNTS`, wins over the chart on these hands in 100 rounds."""
    gain = 100 * hands.chance * [units_for(count) for count in TRUE_COUNTS] * (hands.ev[:, move] - hands.ev[:, below])
    return float(gain[at:].sum() if hands.charted[below] > hands.charted[move] else -gain[:at].sum())


def _ranked(ev: Floats) -> bytes:
    return np.argsort(-ev, kind="stable").astype(np.uint8).tobytes()
