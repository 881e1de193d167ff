"""Typed hands, grades and puzzles."""

from random import Random

import pytest

from blackjack.coach.grading import NEAR_EQUAL, Grade, Kind, grade_seat, situation_of
from blackjack.coach.hand_text import UnreadableHand, parse_hand, parse_upcard
from blackjack.coach.puzzles import daily_puzzles, random_puzzle
from blackjack.round import Wager
from blackjack.rules import CLASSIC, Move
from tests.support import dealt


@pytest.mark.parametrize(
    ("text", "ranks"),
    [
        *[(text, "A7") for text in ("A 7", "a,7", "A7", " a ,  7 ", "ace and 7", "As7h", "A+7", "[A, 7]", "Ａ ７")],
        *[(text, "T6") for text in ("10-6", "T6", "106", "t/6", "10♠️ 6♥️", "10 s 6 h", "ten 6")],
        ("K♠ 6♥", "K6"),
        ("88", "88"),
        ("Ace six vs", "A6"),
        ("1010", "TT"),
        ("2 3 4 a", "234A"),
    ],
)
def test_hands_as_people_type_them(text, ranks):
    assert "".join(card[0] for card in parse_hand(text)) == ranks


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("16", "looks like a total"),
        ("X 5", "not a card"),
        ("1 7", "not a card"),
        (" , ", "No card"),
        ("2" * 101, "too long"),
    ],
)
def test_an_unreadable_hand_names_the_cause(text, cause):
    with pytest.raises(UnreadableHand, match=cause):
        parse_hand(text)


def test_an_upcard_is_one_card():
    assert parse_upcard(" k♦ ") == "Kd"
    assert [parse_upcard(text)[0] for text in ("1", "11", "ace", "vs nine")] == list("AAA9")
    with pytest.raises(UnreadableHand, match="one card"):
        parse_upcard("K 6")


def graded(shoe, moves):
    start = dealt(CLASSIC, shoe, Wager(1000))
    return grade_seat(start, [[Move(move) for move in moves.split()]], 0)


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


def test_the_daily_ten_are_close_decisions_that_follow_from_the_seed():
    puzzles = daily_puzzles(b"one")
    assert puzzles == daily_puzzles(b"one") != daily_puzzles(b"two")
    assert len({situation_of(puzzle.position) for puzzle in puzzles}) == 10
    for puzzle in puzzles:
        best, runner_up = sorted(puzzle.solve().odds.ev.values(), reverse=True)[:2]
        assert NEAR_EQUAL < best - runner_up <= 0.06
