"""Hi-Lo indices: the true counts at which the best move changes. docs/solver.md gives the method."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import NormalDist
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache

from blackjack.cards import ACE, DECK, RANKS, TEN, Total, total_of_points
from blackjack.counting.hi_lo import TAGS, units_for
from blackjack.rules import INSURANCE_MOVES, Move, Rules
from blackjack.solver.draws import Floats
from blackjack.solver.first_decisions import MOVES, TOTALS, first_decisions
from blackjack.solver.position import VALUES, Position, playing_rules, shoe_without
from blackjack.solver.solution import HANDS, full_shoe, solve_shoe
from blackjack.training.grading import Decision, Kind, Situation, situation_of

TRUE_COUNTS = range(-10, 10)  # any count beyond these is played as the nearest of them
_SETS_KEPT = 32  # of about 400 KiB each
_ALL_MOVES = (*MOVES, *INSURANCE_MOVES)
_NOT_ALLOWED = -9.0  # an EV under any real one that, unlike infinity, can be interpolated
_ONLY_PAIRS = (Total(4, soft=False), Total(12, soft=True))
_TAGS = np.array([TAGS[value] for value in VALUES])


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
    # Moves as places in `_ALL_MOVES`, best first: off the top of the shoe, and then at each of `TRUE_COUNTS` in turn.
    charted: dict[Situation, bytes]
    counted: dict[Situation, bytes]
    evs: dict[Situation, bytes]  # float32 [place in `TRUE_COUNTS`, place in `_ALL_MOVES`]

    def chart_move(self, position: Position) -> Move:
        """Return the move of a player who does not count."""
        return _first_legal(self.charted.get(situation_of(position), b""), position)

    def counted_move(self, position: Position, true_count: int) -> CountedMove:
        situation, true_count = self._played_as(position), _nearest_count(true_count)
        ranked = self.counted.get(situation, b"")[TRUE_COUNTS.index(true_count) * len(_ALL_MOVES) :]
        move = _first_legal(ranked, position)
        here = [play for play in self.plays if play.situation == situation and play.at(true_count) is move]
        deciding = [play for play in here if play.below in position.moves and play.move in position.moves]
        return CountedMove(move, min(deciding, key=lambda play: abs(play.index - 0.5 - true_count), default=None))

    def counted_evs(self, position: Position, true_count: int) -> dict[Move, float]:
        """Return each legal move's EV at this count, averaged over the total's two-card hands. Empty for 21."""
        evs: dict[Move, float] = {}
        for situation in (situation_of(position), self._played_as(position)):
            table = np.frombuffer(self.evs.get(situation, b""), np.float32).reshape(-1, len(_ALL_MOVES))
            row = table[TRUE_COUNTS.index(_nearest_count(true_count))].tolist() if table.size else []
            evs |= {move: ev for move, ev in zip(_ALL_MOVES, row, strict=False) if ev > _NOT_ALLOWED}
        return {move: evs[move] for move in position.moves if move in evs}

    def _played_as(self, position: Position) -> Situation:
        """Return the position's cell of the chart. A pair that is never split uses its total's."""
        situation = situation_of(position)
        return situation if situation in self.counted else _of_total(total_of_points(position.hand), position.upcard)


def _nearest_count(true_count: int) -> int:
    return min(max(true_count, TRUE_COUNTS[0]), TRUE_COUNTS[-1])


def _first_legal(ranked: bytes, position: Position) -> Move:
    # A total of 21 has no ranking, and stands.
    return next((_ALL_MOVES[place] for place in ranked if _ALL_MOVES[place] in position.moves), Move.STAND)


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
    """Return the cached strategy for these rules. Computing it takes about seven solves of a shoe."""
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
    by_count, off_the_top, played = _evs(rules)
    stakes = 100 * _count_chances(rules.decks) * [units_for(count) for count in TRUE_COUNTS]
    plays: dict[tuple[Situation, Move, Move, int], Play] = {}
    chart, counted, evs = {}, {}, {}
    for situation, hands, moves in _situations(rules):
        weights, offered = played[hands, situation.upcard - 1], np.isin(_ALL_MOVES, moves)
        ev, charted = (
            np.where(offered, weights @ each[..., hands, situation.upcard - 1, :] / weights.sum(), _NOT_ALLOWED)
            for each in (by_count, off_the_top)
        )
        chart[situation], best = _ranked(charted), ev.argmax(axis=1)
        evs[situation] = ev.astype(np.float32).tobytes()
        if situation.kind is Kind.PAIR and _ALL_MOVES.index(Move.SPLIT) not in best:
            continue  # it is played as its total
        counted[situation] = _ranked(ev)
        is_total = situation.kind in (Kind.HARD, Kind.SOFT)
        if is_total and TOTALS[hands[0]] in _ONLY_PAIRS and rules.offers(Move.SPLIT):
            continue  # as in the chart, these are left to their pair
        # A total can also be a hand of three cards, which only hits or stands: the first two moves.
        for choices in (best, ev[:, :2].argmax(axis=1)) if is_total else (best,):
            for at, (below, move) in enumerate(pairwise(choices.tolist()), 1):
                if below != move:
                    gain = stakes * weights.sum() * (ev[:, move] - ev[:, below])
                    value = gain[at:].sum() if charted[below] > charted[move] else -gain[:at].sum()
                    key = situation, _ALL_MOVES[below], _ALL_MOVES[move], TRUE_COUNTS[at]
                    plays[key] = Play(*key, value=max(float(value), 0.0))
    return Strategy(tuple(sorted(plays.values(), key=lambda play: -play.value)), chart, counted, evs)


def _ranked(ev: Floats) -> bytes:
    return np.argsort(-ev, kind="stable").astype(np.uint8).tobytes()


def _situations(rules: Rules) -> Iterator[tuple[Situation, list[int], tuple[Move, ...]]]:
    """Yield each cell of the chart, with its places in `HANDS` and the moves that it chooses from."""
    unsplit = tuple(move for move in MOVES if move is not Move.SPLIT)
    for upcard in VALUES:
        if rules.may_insure(upcard):
            yield Situation(Kind.INSURANCE, 0, upcard), list(range(len(HANDS))), INSURANCE_MOVES
        for total in sorted({total for total in TOTALS if total.points < 21}):
            yield _of_total(total, upcard), [place for place, each in enumerate(TOTALS) if each == total], unsplit
        for pair in VALUES:
            yield Situation(Kind.PAIR, pair, upcard), [HANDS.index((pair, pair))], MOVES


def _of_total(total: Total, upcard: int) -> Situation:
    return Situation(Kind.SOFT if total.soft else Kind.HARD, total.points, upcard)


def _evs(rules: Rules) -> tuple[Floats, Floats, Floats]:
    """Return the EVs [true count, hand, upcard - 1, move], the same for a full shoe, and each deal's chance."""
    full = full_shoe(rules)
    # A swap trades one of each low card for an ace and four tens, which adds 10 to the running count.
    swap = -_TAGS * np.array(shoe_without(1, ())) // 4
    swaps = np.unique(np.round(np.linspace(-rules.decks, rules.decks, 7)).astype(int))
    tens_held = np.array([hand.count(TEN) for hand in HANDS])
    solved = np.zeros((len(swaps), len(HANDS), len(VALUES), len(_ALL_MOVES)))
    for ev, shoe in zip(solved, full + swaps[:, None] * swap, strict=True):
        deals = first_decisions(solve_shoe(shoe, rules), rules)
        ev[..., : len(MOVES)] = np.maximum(deals.ev, _NOT_ALLOWED)
        ev[:, ACE - 1, _ALL_MOVES.index(Move.INSURE)] = 1.5 * (shoe[TEN - 1] - tens_held) / (shoe.sum() - 3) - 0.5
        if (shoe == full).all():
            off_the_top, played = ev, deals.played

    # True counts are rounded down, so each stands for the middle of its unit. It includes the three cards in sight.
    running = (np.array(TRUE_COUNTS) + 0.5) * (full.sum() - 3) / len(DECK)
    in_sight = _TAGS[np.array(HANDS) - 1].sum(axis=1)[:, None] + _TAGS
    wanted = (running[:, None, None] - in_sight) / -(swap @ _TAGS)
    above = np.searchsorted(swaps, wanted).clip(1, len(swaps) - 1)
    share = ((wanted - swaps[above - 1]) / (swaps[above] - swaps[above - 1]))[..., None]
    hand, upcard = np.indices(in_sight.shape)
    return (1 - share) * solved[above - 1, hand, upcard] + share * solved[above, hand, upcard], off_the_top, played


def _count_chances(decks: int) -> Floats:
    """Estimate by the normal curve how often each of `TRUE_COUNTS` comes up in a shoe dealt to three quarters."""
    counted_share = np.mean([TAGS[min(rank, TEN)] ** 2 for rank in range(1, len(RANKS) + 1)])
    dealt = (np.arange(15) + 0.5) / 20
    spreads = np.sqrt(counted_share * len(DECK) * dealt / (decks * (1 - dealt)))
    under = [np.mean([NormalDist(0, spread).cdf(count) for spread in spreads]) for count in TRUE_COUNTS[1:]]
    return np.diff([0, *under, 1])
