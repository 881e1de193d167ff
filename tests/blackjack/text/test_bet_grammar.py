from dataclasses import replace

import pytest

from blackjack.bets import BadBet, BetProblem, chip_values
from blackjack.rules import CLASSIC
from blackjack.text.bet_grammar import parse_bet

HIGH = replace(CLASSIC, max_bet=50_000)


@pytest.mark.parametrize(
    ("text", "balance", "bet"),
    [
        *[(text, 9_000, 50) for text in ("50", " 50 ", "050", "５０", "\u00a050\t")],
        *[(text, 9_000, 1_000) for text in ("1,000", "1 000", "1\u202f000", "1'000", "1k", "1K", "1 k")],
        *[(text, 9_000, 50) for text in ("$50", "$ 50", "50€", "50 chips", "+50", "50.0", "50,00", "50.", "£50.00")],
        *[(text, 9_000, 1_000) for text in ("1.000", "$1,000.00", "1.000,00", "$1k", "1.000k", "1000.000")],
        *[(text, 1_000, 1_000) for text in ("all in", "All-In!", "allin", "everything", "Maximum", "100%")],
        *[(text, 1_005, 100) for text in ("10%", "10 %", "10 percent", "10.0%", "１０％")],
        *[(text, 9_000, 50) for text in ("R$ 50", "50 zł", "US$50", "₩50", "50₽", "CHF 50.-", "50 bucks", "50 kr.")],
        *[(text, 9_000, 500) for text in ("500円", "￥５００", "5백", "오백원", "五百", "5百円", "五〇〇", "0.05万")],
        *[(text, 9_000, 1_250) for text in ("千二百五十", "1천 2백 50", "천이백오십", "1千250", "1,250円")],
        ("2,5%", 1_000, 25),
        ("90%", 9_000, 5_000),
        ("1,5k", 9_000, 1_500),
        ("1.5k", 9_000, 1_500),
        ("MIN", 9_000, 10),
        ("Half", 1_003.5, 501),
        ("half", 15, 10),
        ("half", 20_000, 5_000),
        ("max", 9_000, 5_000),
        ("max chips", 9_000, 5_000),
        ("all", 9_000, 5_000),
        (" ALL ", 122.5, 122),
    ],
)
def test_bets_as_people_type_them(text, balance, bet):
    assert parse_bet(text, HIGH, int(balance * 10)) == bet * 10


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        *[(text, BetProblem.BELOW_MINIMUM) for text in ("0", "-1", "-5", "9", "-50", "-$50", "0%", "1%")],
        *[(text, BetProblem.NOT_WHOLE) for text in ("12.5", "55.5", "12,5", "$12.50", "0.500", "1,000.5", "1.2345k")],
        *[
            (text, BetProblem.UNREADABLE)
            for text in ("1e9", "lots", "", "$", "%", "-all", "1.0.0", "5 0", "nan", "k", "9" * 5_000, "10²")
        ],
        *[(text, BetProblem.UNREADABLE) for text in ("50¢", "百百", "5백600", "円", "50 zł 50", "50m")],
        ("501", BetProblem.ABOVE_MAXIMUM),
        ("9" * 30, BetProblem.ABOVE_MAXIMUM),
        ("1.000", BetProblem.ABOVE_MAXIMUM),
        ("101%", BetProblem.ABOVE_BALANCE),
        ("301", BetProblem.ABOVE_BALANCE),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_bets_name_their_cause(text, problem):
    with pytest.raises(BadBet) as raised:
        parse_bet(text, CLASSIC, 3_005)
    assert raised.value.problem is problem


def test_no_word_bets_less_than_the_minimum():
    with pytest.raises(BadBet, match="CANNOT_PAY_MINIMUM"):
        parse_bet("all", CLASSIC, 95)


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (10, 500, (10, 25, 50, 100, 250)),
        (1, 100_000, (1, 5, 100, 2_500, 50_000)),
        (7, 7, (7,)),
        (2_000, 10_000, (2_000, 2_500, 5_000, 10_000)),
    ],
)
def test_chip_buttons_are_scaled_to_the_limits(low, high, expected):
    assert chip_values(replace(CLASSIC, min_bet=low * 10, max_bet=high * 10)) == tuple(10 * chip for chip in expected)
