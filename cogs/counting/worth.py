"""The last step of /count, which says what counting would win. A player's choices are in its buttons, not stored."""

from enum import StrEnum
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache

from blackjack.counting.penetration import cut_card
from blackjack.rules import CLASSIC, Rules
from blackjack.simulation.arguments import HI_LO
from blackjack.simulation.betting import Bets, best_bets, prospects_of, trip
from blackjack.simulation.counter import counter_for
from blackjack.simulation.library import ROUNDS_PER_HOUR
from blackjack.simulation.prospects import Prospects
from blackjack.simulation.shoes import Setup
from blackjack.simulation.strategies import index_moves
from blackjack.simulation.tally import tally_rounds
from blackjack.solver.draws import Ints
from blackjack.solver.position import playing_rules
from blackjack.solver.strategy import house_edge
from bot.play.refusals import UNKNOWN_CONTROL, Refusal
from bot.workers import Workers

ROUNDS = 16_000_000  # about two seconds of one core
UNIT = 10  # the smallest bet, in any currency
TRIPS, TRIP_HOURS = 100, 100  # the screens' sentences name these
_TALLIES_KEPT = 32  # of 86 KiB each


class PlanMenu(StrEnum):
    """A menu of the step. It is part of the menu's id, so the values never change."""

    RULES = "rules"
    DEPTH = "depth"
    SPREAD = "spread"
    BANKROLL = "bankroll"


OFFERED: dict[str, tuple[int, ...]] = {
    PlanMenu.DEPTH: (50, 65, 75, 85),
    PlanMenu.SPREAD: (2, 4, 8, 12, 16),
    PlanMenu.BANKROLL: (1_000, 2_500, 5_000, 10_000, 25_000, 50_000),
}


class Plan(NamedTuple):
    rules: Rules
    depth: int = 75  # the percentage of the shoe that is dealt
    spread: int = 8  # the largest bet, in units
    bankroll: int = 5_000

    @classmethod
    def of(cls, rules: Rules) -> "Plan":
        return cls(CLASSIC).under(rules)

    def under(self, rules: Rules) -> "Plan":
        """Change the rules. Other decks bring their usual depth, as one deck dealt like six would flatter counting."""
        depth = self.depth if rules.decks == self.rules.decks else {1: 50, 2: 65}.get(rules.decks, 75)
        return self._replace(rules=playing_rules(rules), depth=depth)

    @property
    def spelling(self) -> tuple[object, ...]:
        """Return the arguments of a button's id."""
        return self.rules.spelling, self.depth, self.spread, self.bankroll

    def checked(self) -> "Plan":
        """Refuse a plan that no menu offers."""
        if any(getattr(self, menu) not in offered for menu, offered in OFFERED.items()):
            raise Refusal(UNKNOWN_CONTROL)
        return self


class Outlook(NamedTuple):
    """What a plan comes to with the best bets for its spread. Amounts are money."""

    plan: Plan
    bets: Bets
    tally: Ints
    hour: Prospects
    margin: float  # of the win in an hour, at 95%
    score: float
    uncounted: float  # the win in an hour of a perfect player who always bets one unit


_tallies, _tallies_lock = LRUCache[tuple[Rules, int], Ints](_TALLIES_KEPT), Lock()


async def work_out(workers: Workers, player_id: int, plan: Plan) -> Outlook:
    """Value a plan. If its game has been simulated before, wait for nobody's simulation."""
    if (tally := _cached(plan)) is None:
        tally = await workers.simulating.run(player_id, _simulate_once, plan)
    return await workers.slow.run(player_id, outlook_of, plan, tally)


def is_simulated(plan: Plan) -> bool:
    return _cached(plan) is not None


def _cached(plan: Plan) -> Ints | None:
    with _tallies_lock:
        return _tallies.get((plan.rules, plan.depth))


def _simulate_once(plan: Plan) -> Ints:
    if (tally := _cached(plan)) is None:  # a job that was ahead in the queue may have done it
        tally = simulate(plan.rules, plan.depth, ROUNDS)
        with _tallies_lock:
            _tallies[plan.rules, plan.depth] = tally
    return tally


def simulate(rules: Rules, depth: int, rounds: int) -> Ints:
    """Play a perfect counter on one core. The seed is fixed, so that everyone gets the same answer."""
    setup = Setup(rules, cut_card(rules.decks, depth), counter_for(HI_LO, rules.decks), (index_moves(rules),))
    return tally_rounds(setup, rounds, seed=0, cores=1, progress=None).astype(np.int32)


def outlook_of(plan: Plan, tally: Ints) -> Outlook:
    bets, rounds = best_bets(tally, 1, plan.spread), int(tally.sum())
    each = prospects_of(tally, bets, UNIT)
    uncounted = -house_edge(plan.rules) / 100 * UNIT * ROUNDS_PER_HOUR
    margin = ROUNDS_PER_HOUR * each.margin(rounds)
    return Outlook(plan, bets, tally, each.over(ROUNDS_PER_HOUR), margin, each.score, uncounted)


def trips_of(outlook: Outlook, seed: int) -> list[list[float]]:
    """Return each trip's bankroll at its start and after every hour."""
    bankroll, random = outlook.plan.bankroll / UNIT, np.random.default_rng(seed)
    trips = (trip(outlook.tally, outlook.bets, bankroll, TRIP_HOURS * ROUNDS_PER_HOUR, random) for _ in range(TRIPS))
    return [(UNIT * held[::ROUNDS_PER_HOUR]).tolist() for held in trips]
