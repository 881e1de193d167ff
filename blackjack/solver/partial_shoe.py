"""Odds for a partly dealt shoe, given as its count of each card value before the round, aces first."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from blackjack.cards import POINTS, total_of_points
from blackjack.counting.hi_lo import FEWEST_TO_DEAL
from blackjack.rules import Rules
from blackjack.solver.first_decisions import first_decisions
from blackjack.solver.odds import evaluate, odds_of
from blackjack.solver.position import (
    PLURALS,
    VALUES,
    ImpossibleHand,
    check_supply,
    from_shoe,
    position_of,
    shoe_without,
)
from blackjack.solver.solution import solve_shoe
from blackjack.solver.strategy import odds_of_total
from blackjack.text.hand_grammar import parse_cards
from blackjack.training.grading import Decision
from blackjack.view import RoundView

_FEWEST_POINTS = 90  # or a round could well use up the shoe
_FEWEST_POINTS_UNSEEN = 40  # or the hand and the dealer could well use it up
_HOW = 'Give ten whole numbers, for A 2 3 4 5 6 7 8 9 T, such as "4 4 4 4 4 4 4 4 4 16" for one deck.'


def parse_shoe(text: str) -> tuple[int, ...]:
    words = re.findall(r"[^\s,;\[\]()]+", unicodedata.normalize("NFKC", text))
    for word in words:
        if not re.fullmatch(r"[0-9]{1,4}", word):
            raise ImpossibleHand(f"{word[:20]!r} is not a count of cards. {_HOW}")
    return tuple(map(int, words))


def parse_seen(text: str) -> list[int]:
    """Read a list of cards, typed as in a hand, and return their values."""
    return [POINTS[card] for card in parse_cards(text)] if text.strip() else []


def dealt_shoe(rules: Rules, counts: Sequence[int] | None = None, seen: Sequence[int] = ()) -> tuple[int, ...]:
    """Take the seen values out of the counts, or of a full shoe. Raise ImpossibleHand if no round can be dealt."""
    full = shoe_without(rules.decks, ())
    counts = full if counts is None else counts
    if len(counts) != len(VALUES):
        raise ImpossibleHand(f"A shoe has ten counts, not {len(counts)}. {_HOW}")
    for count, most, plural in zip(counts, full, PLURALS, strict=True):
        if not 0 <= count <= most:
            decks = "one deck" if rules.decks == 1 else f"{rules.decks} decks"
            raise ImpossibleHand(f"A shoe of {decks} holds 0 to {most} {plural}, not {count}.")
    check_supply(counts, seen)
    left = tuple(count - seen.count(value) for value, count in zip(VALUES, counts, strict=True))
    if sum(left) < FEWEST_TO_DEAL:
        raise ImpossibleHand(
            f"That shoe is nearly empty: a round needs {FEWEST_TO_DEAL} cards, and it has {sum(left)}."
        )
    if np.dot(left, VALUES) < _FEWEST_POINTS:
        raise ImpossibleHand("That shoe is nearly empty: its cards are so low that a round could use them all.")
    return left


def shoe_edge(rules: Rules, counts: Sequence[int]) -> float:
    """Return the house edge of the next round in percent, with the best play and no insurance. Not cached."""
    return first_decisions(solve_shoe(np.array(dealt_shoe(rules, counts)), rules), rules).edge_percent


def decide_from(view: RoundView, seat: int, counts: Sequence[int]) -> Decision:
    """Solve a seat's decision in a round dealt from this shoe. If it is running out, count the next shoe's in too."""
    position, full = position_of(view, seat), shoe_without(view.rules.decks, ())
    while (
        min(unseen := position._replace(shoe=tuple(counts)).unseen()) < 0
        or np.dot(unseen, VALUES) < _FEWEST_POINTS_UNSEEN
    ):
        counts = [left + new for left, new in zip(counts, full, strict=True)]
    position, hand = from_shoe(position, counts), view.seats[seat].hands[view.seats[seat].deciding]
    # Not cached: such a shoe seldom comes again, and would push out positions that do.
    return Decision(hand.cards, view.dealer[0], hand.bet, position, odds_of(position, None))


def dealt_from(decision: Decision, counts: Sequence[int]) -> Decision:
    """Solve a full shoe's decision again for this shoe. A decision with no cards is averaged over its total."""
    position = decision.position
    shoe = dealt_shoe(position.rules, counts)
    if not decision.cards:
        total = total_of_points(position.hand)
        return decision._replace(odds=odds_of_total(position.rules, total, POINTS[decision.upcard], shoe))
    position = from_shoe(position, shoe)
    return decision._replace(position=position, odds=evaluate(position))
