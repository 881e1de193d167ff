"""Positions to practise on, off the top of a full shoe: drills and the daily ten."""

from itertools import cycle
from random import Random
from typing import NamedTuple

from blackjack.cards import ACE, POINTS, RANKS, SUITS, TEN, Card, Total, is_natural, total_of_points
from blackjack.chips import CHIP
from blackjack.counting.indices import at_true_count
from blackjack.rules import CASINO, CLASSIC, INSURANCE_MOVES, TABLES, Move, Rules
from blackjack.solver.odds import evaluate
from blackjack.solver.position import Position, hands_of, position_from
from blackjack.solver.strategy import odds_of_total
from blackjack.text.hand_grammar import TypedQuestion, parse_question
from blackjack.training.grading import NEAR_EQUAL, Decision, Kind, Situation, situation_of

DAILY_PUZZLES = 10
NOMINAL_BET = 100 * CHIP  # for a hand that nobody has bet on
_HARD_MARGIN = 0.06  # a decision is hard when the runner-up is this close to the best move


class Puzzle(NamedTuple):
    table: str  # the spelling of its rules, soft 17 aside: a preset's name if nothing else differs
    hit_soft_17: bool
    hand: tuple[int, ...]
    upcard: int
    moves: tuple[Move, ...]

    @classmethod
    def of(cls, position: Position) -> "Puzzle":
        rules = position.rules
        preset = TABLES.get(rules.name, CLASSIC)
        table = rules.with_soft_17(preset.hit_soft_17).spelling
        return cls(table, rules.hit_soft_17, position.hand, position.upcard, position.moves)

    @property
    def rules(self) -> Rules:
        return Rules.spelt(self.table).with_soft_17(self.hit_soft_17)

    @property
    def position(self) -> Position:
        return position_from(self.rules, self.hand, self.upcard, self.moves)

    @property
    def cards(self) -> tuple[Card, ...]:
        return _suited(self.hand)

    @property
    def dealer_card(self) -> Card:
        return _suited((self.upcard,), SUITS[-1])[0]

    def solve(self) -> Decision:
        position = self.position
        return Decision(self.cards, self.dealer_card, NOMINAL_BET, position, evaluate(position))


def _suited(values: tuple[int, ...], suits: str = SUITS) -> tuple[Card, ...]:
    """Turn card values into cards to show. Suits change no odds, so any will do."""
    return tuple(RANKS[value - 1] + suit for value, suit in zip(values, cycle(suits)))


def solve_typed(rules: Rules, hand_text: str, upcard_text: str = "") -> Decision:
    return solve_question(parse_question(hand_text, upcard_text, rules))


def solve_question(question: TypedQuestion) -> Decision:
    """Solve a typed hand. A total has no cards, and gets the chart's average over the hands that make it."""
    hand, upcard, rules, true_count = question
    if true_count is not None:
        return at_true_count(solve_question(question._replace(true_count=None)), true_count)
    showing = POINTS[upcard]
    if isinstance(hand, Total):
        odds = odds_of_total(rules, hand, showing)
        position = position_from(rules, hands_of(hand)[0], showing, tuple(odds.ev))
        return Decision((), upcard, NOMINAL_BET, position, odds)
    moves = INSURANCE_MOVES if is_natural(hand) and rules.may_insure(showing) else None
    position = position_from(rules, [POINTS[card] for card in hand], showing, moves)
    return Decision(hand, upcard, NOMINAL_BET, position, evaluate(position))


def random_puzzle(random: Random, rules: Rules, kind: Kind) -> Puzzle:
    """Pick a hard, soft or pair hand. Totals so low or high that nobody hesitates are left out."""
    if kind is Kind.PAIR:
        hand = [random.randint(ACE, TEN)] * 2
    elif kind is Kind.SOFT:
        hand = [ACE, random.randint(2, 9)]
    else:
        hand = []
        while not 8 <= sum(hand) <= 17:
            hand = random.sample(range(2, TEN + 1), 2)
    if kind is not Kind.PAIR and hand[1] >= 4 and total_of_points(hand).points >= 12 and random.random() < 0.25:
        part = random.randint(2, hand[1] - 2)  # the same total in three cards, which cannot be doubled
        hand[1:] = [part, hand[1] - part]
    return Puzzle.of(position_from(rules, hand, random.randint(ACE, TEN)))


def daily_puzzles(seed: bytes) -> tuple[Puzzle, ...]:
    """Pick ten close decisions, each with one clear answer and each from another cell of the chart."""
    random = Random(seed)
    rules = random.choice((CLASSIC, CASINO))
    chosen: dict[Situation, Puzzle] = {}
    kinds = (Kind.HARD, Kind.SOFT, Kind.PAIR)
    while len(chosen) < DAILY_PUZZLES:
        puzzle = random_puzzle(random, rules, kinds[len(chosen) % len(kinds)])
        best, runner_up = sorted(puzzle.solve().odds.ev.values(), reverse=True)[:2]
        if NEAR_EQUAL < best - runner_up <= _HARD_MARGIN:
            chosen.setdefault(situation_of(puzzle.position), puzzle)
    return tuple(random.sample(list(chosen.values()), DAILY_PUZZLES))
