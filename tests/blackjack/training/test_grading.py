"""Advice, grades and puzzles."""

from dataclasses import replace
from random import Random

import pytest

from blackjack.round import Wager, steps
from blackjack.rules import CASINO, CLASSIC, Move
from blackjack.solver.strategy import CHART_ORDER, chart
from blackjack.training.grading import NEAR_EQUAL, Grade, Kind, grade_seat, situation_of
from blackjack.training.puzzles import daily_puzzles, random_puzzle, solve_typed
from db.drills import dump_puzzle, load_puzzle
from tests.support import dealt


def test_a_total_is_answered_as_the_chart_answers_it():
    cells = chart(CASINO)
    for text, row in (("16", cells.hard[16]), ("12", cells.hard[12]), ("soft 18", cells.soft[18])):
        answers = [solve_typed(CASINO, text, str(upcard)).odds.best for upcard in CHART_ORDER]
        assert answers == [cell.best for cell in row]
    assert solve_typed(CASINO, "21 vs 5").odds.best is solve_typed(CASINO, "soft 21 vs 5").odds.best is Move.STAND


def test_a_blackjack_against_an_ace_is_asked_about_insurance():
    assert solve_typed(CLASSIC, "A K", "A").odds.best is Move.DECLINE
    assert solve_typed(replace(CLASSIC, insurance=False), "A K", "A").odds.best is Move.STAND


def graded(shoe, moves):
    start = dealt(CLASSIC, shoe, Wager(1000))
    return grade_seat(list(steps(start, [[Move(move) for move in moves.split()]])), 0)


@pytest.mark.parametrize(
    ("shoe", "moves", "grade", "won"),
    [
        ("T 6 T T 5", "stand", Grade.BEST, -1000),
        ("T T 6 7", "stand", Grade.INACCURACY, -1000),
        ("T 7 6 T", "stand", Grade.MISTAKE, -1000),
        ("T 6 T T A T", "hit", Grade.BLUNDER, 1000),
        ("T A T T", "insure", Grade.MISTAKE, 1000),
        ("T A T T", "decline", Grade.BEST, -1000),
    ],
)
def test_a_grade_ignores_the_result(shoe, moves, grade, won):
    [decision] = graded(shoe, moves)
    assert (decision.grade, decision.won) == (grade, won)


def test_each_decision_is_credited_with_the_hands_that_it_led_to():
    decisions = graded("8 7 8 T 8 T T 2", "split split stand stand stand")
    assert [each.won for each in decisions] == [1000, 0, 1000, -1000, 1000]


@pytest.mark.parametrize("kind", [Kind.HARD, Kind.SOFT, Kind.PAIR])
def test_a_drill_is_of_the_kind_asked_for(kind):
    random = Random(1)
    puzzles = {random_puzzle(random, CLASSIC, kind) for _ in range(300)}
    assert {situation_of(puzzle.position).kind for puzzle in puzzles} == {kind}
    assert len(puzzles) > 70


@pytest.mark.parametrize(
    "rules", [CASINO.with_soft_17(False), replace(CLASSIC, decks=2, hit_soft_17=True, max_hands=3)]
)
def test_a_stored_puzzle_keeps_its_whole_rules(rules):
    puzzle = load_puzzle(dump_puzzle(random_puzzle(Random(1), rules, Kind.PAIR)))
    assert puzzle.rules == rules
    assert (puzzle.table == rules.name) == (rules.preset is not None)


def test_the_daily_ten_are_close_decisions_that_follow_from_the_seed():
    puzzles = daily_puzzles(b"one")
    assert puzzles == daily_puzzles(b"one") != daily_puzzles(b"two")
    assert len({situation_of(puzzle.position) for puzzle in puzzles}) == 10
    for puzzle in puzzles:
        best, runner_up = sorted(puzzle.solve().odds.ev.values(), reverse=True)[:2]
        assert NEAR_EQUAL < best - runner_up <= 0.06
