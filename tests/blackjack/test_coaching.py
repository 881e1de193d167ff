"""Typed hands, grades and puzzles."""

from random import Random

import pytest

from blackjack.cards import Total
from blackjack.coach.grading import NEAR_EQUAL, Grade, Kind, grade_seat, situation_of
from blackjack.coach.hand_text import UnreadableHand, parse_hand, parse_question, parse_upcard
from blackjack.coach.puzzles import daily_puzzles, random_puzzle, solve_typed
from blackjack.coach.strategy import CHART_ORDER, chart
from blackjack.round import Wager
from blackjack.rules import CASINO, CLASSIC, Move
from db.columns import dump_puzzle, load_puzzle
from tests.support import dealt


@pytest.mark.parametrize(
    ("text", "ranks"),
    [
        *[(text, "A7") for text in ("A 7", "a,7", "A7", " a ,  7 ", "ace and 7", "As7h", "A+7", "[A, 7]", "Ａ ７")],
        *[(text, "T6") for text in ("10-6", "T6", "106", "t/6", "10♠️ 6♥️", "10 s 6 h", "ten 6")],
        *[(text, "T6") for text in ("a ten and a six", "A ten, a six", "a ten a six", "a 10 and a 6", "A 10 & a 6")],
        *[(text, "T6") for text in ("10 and a 6", "I have a ten of hearts and a six of clubs", "ten with a six")],
        *[(text, "A7") for text in ("an ace and a seven", "a 7", "A seven", "a and 7", "A7 vs 9", "a7v9", "A♠7♥")],
        *[(text, "88") for text in ("pair of 8s", "a pair of eights", "two 8's", "2 eights", "eights", "pair 8")],
        *[(text, "AA") for text in ("a a", "aa", "pair of aces", "A and A", "two aces", "As As")],
        ("three sevens", "777"),
        ("two fours and a three", "443"),
        ("two eight", "28"),
        ("2s 8s", "28"),
        ("2 8♠", "28"),
        ("8s", "8"),
        ("A 2 A 3", "A2A3"),
        ("A 7, 3", "A73"),
        ("AT", "AT"),
        ("AsK", "AK"),
        ("3-8s", "38"),
        ("A♠ a K", "AAK"),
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
        *[(text, "is an ace") for text in ("a 7 and 3", "a two three", "ten, a 6", "a 10 a 6", "A 2, A 3")],
        *[(text, "is an ace") for text in ("I have a 9", "a ten", "my hand is a K")],
        ("2 8s", "card or a count"),
        ("2 3 at 4", "not a card"),
        ("that 5", "not a card"),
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
    assert [parse_upcard(text)[0] for text in ("1", "11", "ace", "vs nine", "a ten", "an 8", "a 6")] == list("AAA9T86")
    with pytest.raises(UnreadableHand, match="one card"):
        parse_upcard("K 6")


@pytest.mark.parametrize(
    ("hand", "upcard", "read"),
    [
        *[(text, "", "A7 9") for text in ("A7 vs 9", "a 7 v. 9", "A,7 against a nine", "A7 against a dealer 9")],
        ("ace seven, dealer shows a 9", "", "A7 9"),
        ("A7 vs 9", "9", "A7 9"),
        ("KQvsA", "", "KQ A"),
        ("8s", "6", "88 6"),
        ("22", "6", "22 6"),
        ("five seven versus seven", "", "57 7"),
        ("blackjack", "A", "AK A"),
        *[(text, "", "16 T") for text in ("dealer 10, I have 16", "Dealer has a ten and I have 16", "dealer 10 16")],
        ("dealer shows 9 I have A 7", "", "A7 9"),
        *[(text, "T", "16 T") for text in ("16", "hard 16", "H16", "sixteen", "a 16", "total of 16", "１６")],
        *[(text, "9", "soft 18 9") for text in ("soft 18", "Soft18", "s18", "a soft eighteen", "18 soft")],
        ("11 vs 11", "", "11 A"),
        ("9", "3", "9 3"),
    ],
)
def test_questions_as_people_type_them(hand, upcard, read):
    held, showing = parse_question(hand, upcard)
    assert f"{held if isinstance(held, Total) else ''.join(card[0] for card in held)} {showing[0]}" == read


@pytest.mark.parametrize(
    ("hand", "upcard", "cause"),
    [
        ("A 7", "", "dealer's card"),
        ("A7 vs 9", "5", "two different"),
        ("16 10", "", "total alone"),
        ("A7 vs 9 vs 8", "", "one card"),
        ("soft 5", "9", "totals run from"),
        ("hard 22", "9", "totals run from"),
    ],
)
def test_an_unclear_question_names_the_cause(hand, upcard, cause):
    with pytest.raises(ValueError, match=cause):
        solve_typed(CLASSIC, hand, upcard)


def test_a_total_is_answered_as_the_chart_answers_it():
    cells = chart(CASINO)
    for text, row in (("16", cells.hard[16]), ("12", cells.hard[12]), ("soft 18", cells.soft[18])):
        answers = [solve_typed(CASINO, text, str(upcard)).odds.best for upcard in CHART_ORDER]
        assert answers == [cell.best for cell in row]
    assert solve_typed(CASINO, "21 vs 5").odds.best is solve_typed(CASINO, "soft 21 vs 5").odds.best is Move.STAND


def test_a_blackjack_against_an_ace_is_asked_about_insurance():
    assert solve_typed(CLASSIC, "A K", "A").odds.best is Move.DECLINE
    assert solve_typed(CLASSIC.changed(insurance=False), "A K", "A").odds.best is Move.STAND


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


@pytest.mark.parametrize("rules", [CASINO.with_soft_17(False), CLASSIC.changed(decks=2, hit_soft_17=True, max_hands=3)])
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
