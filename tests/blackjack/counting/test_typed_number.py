import pytest

from blackjack.counting.typed_number import read_number
from blackjack.text.hand_grammar import ENGLISH_WORDS
from bot.language.catalogue import language_named
from bot.language.typed import vocabulary_of

TYPED = {
    3: ["3", "+3", " + 3 ", "plus 3", "Plus three", "＋３", "3.0", "3,00", "03", "3.", "RC +3", "count: 3", "➕3", "٣"],
    -2: ["-2", "−2", " - 2", "–2", "—2", "‑2", "ー２", "minus 2", "Negative two", "\u200e-2", "-2.0", "TC = -2"],
    0: ["0", "-0", "+0", "zero"],
    2.5: ["2.5", "2,5", "2½", "2 ½", "2 1/2", "two and a half", "2.5 decks", "２．５"],
    0.5: [".5", "½", "1/2", "half", "half a deck"],
    None: [
        "",
        " ",
        "-",
        "+-2",
        "--2",
        "2-",
        "1 2",
        "2-3",
        "2 or 3",
        "21/2",
        "1,000",
        "1e2",
        "10²",
        "decks",
        "nan",
        "9999",
    ],
}


@pytest.mark.parametrize(("typed", "number"), [(typed, number) for number, each in TYPED.items() for typed in each])
def test_a_number_is_read_as_it_is_typed(typed, number):
    assert read_number(typed, ENGLISH_WORDS) == number


@pytest.mark.parametrize(
    ("code", "typed", "number"),
    [("de", "minus fünf", -5), ("fr", "moins deux", -2), ("ru", "минус 4", -4), ("ja", "マイナス３", -3)],
)
def test_a_number_is_read_in_the_players_language(code, typed, number):
    assert read_number(typed, vocabulary_of(language_named(code))) == number


def test_no_language_changes_what_digits_and_signs_mean(say):
    assert [read_number(typed, vocabulary_of(say)) for typed in ("+3", "-12", "2,5", "0")] == [3, -12, 2.5, 0]


@pytest.mark.parametrize(
    ("typed", "number"),
    [("3 decks left", 3), ("two point five", 2.5), ("2-1/2", 2.5), ("-1/2", -0.5), ("neg 2", -2), ("about 3", 3)],
)
def test_a_number_is_read_among_spoken_words(typed, number):
    assert read_number(typed, ENGLISH_WORDS) == number
