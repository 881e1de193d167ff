"""Hands, true counts and rules, as people type them in English."""

import time
from dataclasses import replace
from random import Random

import pytest

import blackjack
from blackjack.rules import CASINO, CLASSIC, SINGLE_DECK
from blackjack.text.hand_grammar import AmbiguousHand, UnreadableHand, parse_question, split_question
from blackjack.text.shorthand import parse_table
from blackjack.training.puzzles import solve_typed
from tests.bot.language.typed_hands import read


@pytest.mark.parametrize(
    ("text", "ranks"),
    [
        *[(text, "A7") for text in ("A 7", "a,7", "A7", " a ,  7 ", "ace and 7", "As7h", "A+7", "[A, 7]", "Ａ ７")],
        *[(text, "T6") for text in ("10-6", "T6", "106", "t/6", "10♠️ 6♥️", "10 s 6 h", "ten 6", "10 6 (16)")],
        *[(text, "T6") for text in ("a ten and a six", "A ten, a six", "a ten a six", "a 10 and a 6", "A 10 & a 6")],
        *[(text, "T6") for text in ("10 and a 6", "I have a ten of hearts and a six of clubs", "ten with a six")],
        *[(text, "A7") for text in ("an ace and a seven", "a 7", "A seven", "a and 7", "A7 vs 9", "a7v9", "A♠7♥")],
        *[(text, "A7") for text in ("soft 18 (A 7)", "as 7h", "As 7", "I have A 7", "a 7 v. 9", "**A 7**")],
        *[(text, "88") for text in ("pair of 8s", "a pair of eights", "two 8's", "2 eights", "eights", "pair 8")],
        *[(text, "88") for text in ("8s", "88", "should I split 8s", "a pair, 8 and 8", "I have double 8", "pair 88")],
        *[(text, "AA") for text in ("a a", "aa", "pair of aces", "A and A", "two aces", "As As")],
        *[(text, "28") for text in ("two eight", "2s 8s", "2 8♠")],
        *[(text, "AT") for text in ("AT", "at")],
        *[(text, "AK") for text in ("AsK", "blackjack", "a k")],
        ("three sevens", "777"),
        ("two fours and a three", "443"),
        ("A 2 A 3", "A2A3"),
        ("A 7, 3", "A73"),
        ("3-8s", "38"),
        ("A♠ a K", "AAK"),
        ("K♠ 6♥", "K6"),
        ("Kd 6d", "K6"),
        ("Tc 6h", "T6"),
        ("Tc 6", "T6"),
        ("22", "22"),
        ("Ace six vs", "A6"),
        ("1010", "TT"),
        ("2 3 4 a", "234A"),
        ("5 4 9", "549"),
    ],
)
def test_hands_as_people_type_them(text, ranks):
    assert read(text, "9") == f"{' '.join(ranks)} vs 9"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("I have a 9 and the dealer has a 3", "9 vs 3"),
        ("I HAVE A 9 AND THE DEALER HAS A 3", "9 vs 3"),
        ("the dealer has a 3 and i have a 9", "9 vs 3"),
        ("I have a 7 against a 9", "7 vs 9"),
        ("I have a 10-6 against a 10", "T 6 vs T"),
        *[
            (text, "16 vs T")
            for text in ("I have 16 and the dealer shows 10", "should I hit 16 against 10", "16 vs face")
        ],
        *[(text, "16 vs T") for text in ("dealer 10, I have 16", "Dealer has a ten and I have 16", "dealer 10 16")],
        *[(f"{text} vs T", "16 vs T") for text in ("hard 16", "H16", "sixteen", "a 16", "total of 16", "１６")],
        *[(f"{text} v 9", "soft 18 vs 9") for text in ("soft 18", "Soft18", "s18", "a soft eighteen", "18 soft")],
        *[(text, "A 7 vs 9") for text in ("A,7 against a nine", "A7 against a dealer 9", "dealer shows 9 I have A 7")],
        ("ace seven, dealer shows a 9", "A 7 vs 9"),
        ("KQvsA", "K Q vs A"),
        ("five seven versus seven", "5 7 vs 7"),
        ("twenty one vs eleven", "21 vs A"),
        ("6 vs my 10", "10 vs 6"),
        ("9 vs 5, what should I do?", "9 vs 5"),
        ("10 for the dealer, 9 for me", "9 vs T"),
        ("S17 vs 2", "soft 17 vs 2"),
        ("16 vs 6D", "16 vs 6"),
        ("16 vs Tc", "16 vs T"),
    ],
)
def test_questions_as_people_type_them(text, meant):
    assert read(text) == meant


def test_an_upcard_is_one_card():
    assert parse_question("16", " k♦ ").upcard == "Kd"
    upcards = ("1", "11", "ace", "vs nine", "a ten", "an 8", "a 6", "6d")
    assert "".join(read("16", text)[-1] for text in upcards) == "AAA9T866"


@pytest.mark.parametrize(
    ("hand", "upcard", "readings"),
    [
        ("a 10 against a 9", "", ("10 vs 9", "A, 10 vs 9")),
        ("A 10 against a 9", "", ("10 vs 9", "A, 10 vs 9")),
        ("a king against 5", "", ("K vs 5", "A, K vs 5")),
        ("three 7", "", ("3, 7", "7, 7, 7")),
        ("three 7", "6", ("3, 7 vs 6", "7, 7, 7 vs 6")),
        ("a 7 and 3", "6", ("7, 3 vs 6", "A, 7, 3 vs 6")),
        ("I have a 9", "3", ("9 vs 3", "A, 9 vs 3")),
        ("i have a 7 against a 9", "", ("7 vs 9", "A, 7 vs 9")),
        ("a 9 vs 3", "", ("9 vs 3", "A, 9 vs 3")),
        ("ten, a 6", "6", ("10, 6 vs 6", "10, A, 6 vs 6")),
        ("2 8s", "6", ("2, 8 vs 6", "8, 8 vs 6")),
        ("8s and a 3", "6", ("8, 3 vs 6", "8, 8, 3 vs 6")),
        ("should I split 8 vs 6", "", ("8 vs 6", "8, 8 vs 6")),
        ("9 (5 4) vs 6", "", ("5, 4 vs 6", "9, 5, 4 vs 6")),
        ("2 3 at 4", "6", ("2, 3, 4 vs 6", "2, 3, A, 10, 4 vs 6")),
        ("2D 5 4 vs 6", "", ("2, 5, 4 vs 6", "5, 4 vs 6, 2D")),
    ],
)
def test_two_readings_are_both_given(hand, upcard, readings):
    with pytest.raises(AmbiguousHand) as asked:
        parse_question(hand, upcard)
    assert {*str(asked.value).split("`")[1::2]} == {*readings}


@pytest.mark.parametrize(
    ("hand", "upcard", "cause"),
    [
        ("A 7", "", "dealer's card"),
        ("A7 vs 9", "5", "two different"),
        ("16 10", "", "total alone"),
        ("16", "K 6", "one card"),
        ("I have two aces, dealer has one", "", "one card"),
        ("A7 vs 9 vs 8", "", "one card"),
        ("dealer has 10 and 6, I have 5 4", "", "who holds what"),
        ("I split 8s and got a 3", "6", "who holds what"),
        ("two cards 5 4", "6", "card or a count"),
        ("I have a king", "6", "two cards"),
        ("soft 5", "9", "totals run from"),
        ("hard 22", "9", "totals run from"),
        *[(text, "6", "not a card") for text in ("X 5", "1 7", "5 4 🂡", "8*2", "5 4 $25", "10² 6")],
        ("11 but I can't double", "6", "not a card"),
        ("16 vs 10 running count +2", "", "“running” is not"),
        ("16 vs 10 H17 S17", "", "No table fits “H17, S17”"),
        ("16 vs 10 TC 1 TC 2", "", "No table fits"),
        ("16 vs 10, 9 decks", "", "1 to 8 decks"),
        (" , ", "6", "No card"),
        ("2" * 201, "6", "too long"),
    ],
)
def test_an_unreadable_question_names_the_cause(hand, upcard, cause):
    with pytest.raises(ValueError, match=cause):
        solve_typed(CLASSIC, hand, upcard)


def test_any_text_is_read_or_refused_quickly():
    random, started = Random(0), time.process_time()
    words = "a|A|10|6d|tc|+2|-1|three|8s|pair|vs|dealer|I|have|,|(|)|soft|0|1|99|♠|of|times|h17|cards|two|at|7"
    texts = [" ".join(random.choices(words.split("|"), k=random.randint(1, 7))) for _ in range(1_500)]
    texts += [(word * 200)[:200] for word in ("a 2 ", ",", "I ", "tc ", "2", "6d ", "vs ", "2,")] + ["9" * 10**6]
    refused = 0
    for text in texts:
        try:
            parse_question(text, "6")
        except UnreadableHand:
            refused += 1
    assert 0 < refused < len(texts)
    assert time.process_time() - started < 20


@pytest.mark.parametrize(
    ("text", "count"),
    [
        *[(text, 2) for text in ("TC +2", "tc2", "TC=2", "+2", "@ +2", "+2 TC", "(TC: +2.5)", "true count plus two")],
        *[(text, -2) for text in ("TC -2", "TC −2", "ＴＣ－２", "-2", "at a true count of minus two", "TC -1,5")],
        ("count is zero", 0),
    ],
)
def test_a_true_count(text, count):
    for whole in (f"10 6 vs 10 {text}", f"{text}, 16 vs 10"):
        assert parse_question(whole).true_count == count


def test_a_true_count_changes_the_advice_and_its_values():
    high, low, none = (blackjack.advise(f"16 vs 10 {count}") for count in ("TC +2", "TC -2", ""))
    assert (high.best, high.true_count, low.best, none.true_count, none.by_index) == ("stand", 2, "hit", None, None)
    assert high.by_index == low.by_index in (0, 1)
    assert blackjack.advise("A K", "A TC +4").best == "insure"
    assert blackjack.advise("20 vs 6 TC +30").by_index is None
    for hand in ("12", "T T", "5 5", "A A", "A 7", "4 4 8", "soft 21", "4", "A K"):
        for upcard, count in zip("246TA", (-12, -1, 5, 0, 3), strict=True):
            advice = blackjack.advise(hand, f"{upcard} TC {count}")
            assert advice.ev.keys() == blackjack.advise(hand, upcard).ev.keys()
            assert advice.ev[advice.best] == max(advice.ev.values())


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("6D H17 DAS LS", {"hit_soft_17": True, "surrender": True}),
        ("2 decks 6:5", {"decks": 2, "blackjack_pays": "6:5"}),
        (
            "dd, s17, ndas, d10, nrsa",
            {"decks": 2, "double_after_split": False, "double_on": "10-11", "resplit_aces": False},
        ),
        ("SD/ENHC/D9/SP2", {"decks": 1, "hole_card": False, "double_on": "9-11", "max_hands": 2}),
        ("８Ｄ NHSA RSA SPL2", {"decks": 8, "play_split_aces": False, "resplit_aces": True, "max_hands": 3}),
        ("four decks, dealer hits soft 17, no DAS", {"decks": 4, "hit_soft_17": True, "double_after_split": False}),
        ("single deck, blackjack pays 3 to 2", {"decks": 1}),
    ],
)
def test_shorthand_names_a_table_and_may_follow_a_hand(text, changes):
    rules = replace(CLASSIC, **changes)
    assert parse_table(text) == parse_question(f"16 vs 10 {text}").rules == rules
    assert blackjack.deal(10, text).round.view.rules == rules


def test_shorthand_changes_a_named_table_and_refuses_what_it_does_not_know():
    assert parse_table("casino 2D NS") == replace(CASINO, decks=2, surrender=False)
    assert parse_table("Single Deck") == SINGLE_DECK
    assert blackjack.advise("11 vs A H17").best == "double" != blackjack.advise("11 vs A S17", table="casino").best
    for text, cause in {
        "6D ES": "rule 'es'",
        "9D": "rule '9d'",
        "H17 S17": "contradicts",
        "H177": "rule 'h177'",
    }.items():
        with pytest.raises(ValueError, match=cause):
            parse_table(text)


@pytest.mark.parametrize(
    ("line", "upcard"),
    [
        ("A 7 9", "9"),
        ("5 4 9 -1", "9 -1"),
        ("10 6 6d", "6d"),
        ("16 10 TC -2", "10 TC -2"),
        ("three 7 6", "6"),
        ("16 vs 10 6D", ""),
        ("I have 10 and 6", ""),
    ],
)
def test_a_command_line_ends_with_the_upcard_unless_it_is_a_sentence(line, upcard):
    assert split_question(line.split()) == (line.removesuffix(upcard).strip(), upcard)


def test_a_last_6d_on_a_command_line_may_be_the_upcard_or_the_decks():
    with pytest.raises(AmbiguousHand, match="`A 7 9 vs 6D` / `A 7 vs 9 6D`"):
        split_question(["A", "7", "9", "6D"])
