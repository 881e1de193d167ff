"""The last step of /count, which says what counting would win. A player's choices are in its buttons, not stored."""

from enum import StrEnum
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache

from blackjack.counting.penetration import cut_card
from blackjack.rules import Rules
from blackjack.simulation.answers import steps_of
from blackjack.simulation.arguments import HI_LO
from blackjack.simulation.betting import best_bets, prospects_of, trip
from blackjack.simulation.counter import counter_for
from blackjack.simulation.library import ROUNDS_PER_HOUR
from blackjack.simulation.prospects import Prospects
from blackjack.simulation.shoes import Setup
from blackjack.simulation.strategies import index_moves
from blackjack.simulation.tally import tally_rounds
from blackjack.solver.draws import Ints
from blackjack.solver.strategy import house_edge
from bot.play.refusals import UNKNOWN_CONTROL, Refusal
from bot.workers import Workers

ROUNDS = 16_000_000  # about two seconds of one core
UNIT = 10  # the smallest bet, in any currency
TRIPS, TRIP_HOURS = 100, 100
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

    def checked(self) -> "Plan":
        if any(getattr(self, choice) not in offered for choice, offered in OFFERED.items()):
            raise Refusal(UNKNOWN_CONTROL)
        return self


class Outlook(NamedTuple):
    """What a plan comes to with the best bets for its spread. Amounts are money."""

    plan: Plan
    rounds: int
    hour: Prospects
    margin: float  # of the win in an hour, at 95%
    score: float
    bets: dict[int, float]  # by the true count at which each starts. The first is also for those under it
    uncounted: float  # the win in an hour of a perfect player who always bets one unit
    trips: list[list[float]]  # the bankroll at the start of each, and after every hour


_tallies, _tallies_lock = LRUCache[tuple[Rules, int], Ints](_TALLIES_KEPT), Lock()


async def tally_for(workers: Workers, player_id: int, plan: Plan) -> Ints:
    """Return the simulated rounds of a plan's game. If they are cached, wait for nobody's simulation."""
    game = plan.rules, plan.depth
    if (tally := _cached(game)) is not None:
        return tally
    return await workers.simulating.run(player_id, _simulate_once, game)


def _cached(game: tuple[Rules, int]) -> Ints | None:
    with _tallies_lock:
        return _tallies.get(game)


def _simulate_once(game: tuple[Rules, int]) -> Ints:
    if (tally := _cached(game)) is None:  # a job that was ahead in the queue may have done it
        tally = simulate(*game, ROUNDS)
        with _tallies_lock:
            _tallies[game] = tally
    return tally


def simulate(rules: Rules, depth: int, rounds: int) -> Ints:
    """Play a perfect counter on one core. The seed is fixed, so that everyone gets the same answer."""
    setup = Setup(rules, cut_card(rules.decks, depth), counter_for(HI_LO, rules.decks), (index_moves(rules),))
    return tally_rounds(setup, rounds, seed=0, cores=1, progress=None).astype(np.int32)


def outlook_of(plan: Plan, tally: Ints, seed: int) -> Outlook:
    """Value a plan, with new trips for each seed. Run it on a worker."""
    bets, rounds, random = best_bets(tally, 1, plan.spread), int(tally.sum()), np.random.default_rng(seed)
    each = prospects_of(tally, bets, UNIT)
    trips = (trip(tally, bets, plan.bankroll / UNIT, TRIP_HOURS * ROUNDS_PER_HOUR, random) for _ in range(TRIPS))
    return Outlook(
        plan=plan,
        rounds=rounds,
        hour=each.over(ROUNDS_PER_HOUR),
        margin=ROUNDS_PER_HOUR * each.margin(rounds),
        score=each.score,
        bets={count: UNIT * units for count, units in steps_of(bets).items()},
        uncounted=-house_edge(plan.rules) / 100 * UNIT * ROUNDS_PER_HOUR,
        trips=[(UNIT * held[::ROUNDS_PER_HOUR]).tolist() for held in trips],
    )
