"""Values each cell of the chart at each true count, averaged over the hands that are really held there."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from blackjack.cards import DECK, Total
from blackjack.counting.depths import IN_SIGHT, TAG_OF_VALUE, TRUE_COUNTS, counts_met, deep_shoes
from blackjack.rules import INSURANCE_MOVES, Move, Rules
from blackjack.solver.blend import solve_blends
from blackjack.solver.dealer_outcomes import no_blackjack_chance
from blackjack.solver.draws import ONE_CARD, Floats, Ints, all_draws
from blackjack.solver.first_decisions import MOVES, TOTALS
from blackjack.solver.long_hands import rows_totalling
from blackjack.solver.matrix_layout import order_chances
from blackjack.solver.position import VALUES
from blackjack.solver.solution import HANDS, full_shoe, hand_rows
from blackjack.training.grading import Kind, Situation

ALL_MOVES = (*MOVES, *INSURANCE_MOVES)
HIT_OR_STAND = slice(2)  # of `ALL_MOVES`
NOT_ALLOWED = -9.0  # an EV under any real one that, unlike infinity, can be interpolated
_SELDOM = 1e-9  # the orders that reach a hand if the best play never does, as a player still can


class Hands(NamedTuple):
    """The average of some hands against one upcard."""

    chance: Floats  # [place in `TRUE_COUNTS`]: that a round has one of them at that count
    ev: Floats  # [place in `TRUE_COUNTS`, place in `ALL_MOVES`]
    charted: Floats  # [place in `ALL_MOVES`]: the EVs off the top of the shoe


def cell_of(total: Total, upcard: int) -> Situation:
    return Situation(Kind.SOFT if total.soft else Kind.HARD, total.points, upcard)


def cells_by_count(rules: Rules, upcard: int) -> Iterator[tuple[Situation, Hands, Hands | None]]:
    """Yield each cell under this upcard, with its two-card hands, and its longer ones if it has any."""
    counts, deep = counts_met(rules.decks), deep_shoes(rules.decks)
    solved = solve_blends(deep.shoes, deep.weights, upcard, rules)
    draws, first_rows, full = all_draws(), hand_rows(), full_shoe(rules)
    out = draws.counts + ONE_CARD[upcard - 1]
    sizes, in_sight, dealt = out.sum(axis=1), out @ TAG_OF_VALUE, order_chances(full, out)
    played = dealt * no_blackjack_chance(full - out, upcard) if rules.hole_card else dealt

    def average(rows: Ints, evs: dict[Move, Floats], orders: Floats, chances: Floats = played) -> Hands:
        """Average these rows of the draws. Their EVs and the orders that reach them are [hand, blend]."""
        ev, moves = np.dstack(list(evs.values())).clip(NOT_ALLOWED), [ALL_MOVES.index(move) for move in evs]
        richness = len(DECK) * (deep.running + in_sight[rows, None]) / (deep.unseen - sizes[rows, None])
        place = in_sight[rows].clip(IN_SIGHT[0], IN_SIGHT[-1]) - IN_SIGHT[0]
        at_counts = _interpolated(np.dstack([ev, orders])[:, :-1], richness, counts.richness[place])
        held = at_counts[..., -1].clip(_SELDOM) * chances[rows, None] * counts.chance[place]
        means = np.full((len(TRUE_COUNTS) + 1, len(ALL_MOVES)), NOT_ALLOWED)
        means[:-1, moves] = np.einsum("hc,hcm->cm", held / held.sum(axis=0), at_counts[..., :-1])
        means[-1, moves] = np.average(ev[:, -1], axis=0, weights=solved.orders[rows, -1].clip(_SELDOM) * chances[rows])
        means = means.round(9)  # so that averaging leaves `NOT_ALLOWED` as it is
        return Hands(held.sum(axis=0), means[:-1], means[-1])

    if rules.may_insure(upcard):
        insure = 1.5 * (1 - solved.no_blackjack[first_rows]) - 0.5
        evs = {Move.INSURE: insure, Move.DECLINE: np.zeros_like(insure)}
        yield Situation(Kind.INSURANCE, 0, upcard), average(first_rows, evs, solved.orders[first_rows], dealt), None

    first = dict(zip(MOVES, np.moveaxis(solved.first, -1, 0), strict=True))
    unsplit = solved.orders[first_rows] * (first[Move.SPLIT] < solved.first.max(axis=-1))
    for total in sorted({total for total in TOTALS if total.points < 21}):
        places = [place for place, each in enumerate(TOTALS) if each == total]
        evs = {move: ev[places] for move, ev in first.items() if move is not Move.SPLIT}
        two_cards = average(first_rows[places], evs, unsplit[places])
        rows = rows_totalling(total)
        rows = rows[(sizes[rows] > 3) & (dealt[rows] > 0)]
        evs = {Move.HIT: solved.hit[rows], Move.STAND: solved.stand[rows]}
        yield cell_of(total, upcard), two_cards, average(rows, evs, solved.orders[rows]) if rows.size else None

    for pair in VALUES:
        places = [HANDS.index((pair, pair))]
        evs, rows = {move: ev[places] for move, ev in first.items()}, first_rows[places]
        yield Situation(Kind.PAIR, pair, upcard), average(rows, evs, solved.orders[rows]), None


def _interpolated(values: Floats, known: Floats, wanted: Floats) -> Floats:
    """Interpolate each hand's values [hand, point, column] from its rising `known` points to its `wanted` ones."""
    above = (known[:, None] < wanted[..., None]).sum(axis=-1).clip(1, known.shape[1] - 1)
    hand = np.arange(len(known))[:, None]
    share = ((wanted - known[hand, above - 1]) / (known[hand, above] - known[hand, above - 1]))[..., None]
    result: Floats = (1 - share) * values[hand, above - 1] + share * values[hand, above]
    return result
