"""What players type, and how numbers are written, with the real catalogues."""

import pytest

from blackjack.bets import BadBet, parse_bet
from blackjack.cards import Total
from blackjack.coach.hand_text import parse_question
from blackjack.coach.puzzles import solve_typed
from blackjack.rules import CLASSIC, HIGHEST_LIMIT
from bot.language import typed
from bot.language.catalogue import available, language_of
from bot.ui.hands import TEXT_FACES
from bot.ui.learning.coach import hint_screen

RULES, BALANCE = CLASSIC.changed(max_bet=HIGHEST_LIMIT), 1_500_000
ENGLISH_HANDS = {
    "A 7 vs 9": "A 7 vs 9",
    "K Q vs J": "K Q vs J",
    "10 6 vs A": "T 6 vs A",
    "Kd 6h vs Qs": "K 6 vs Q",
    "king, six against ace": "K 6 vs A",
    "soft 18 vs 9": "soft 18 vs 9",
    "16 vs 10": "16 vs T",
    "pair of 8s vs 6": "8 8 vs 6",
}


def bet(say, text):
    return parse_bet(typed.english_bet(say, text), RULES, BALANCE) / 10


def hand(say, text):
    held, upcard = parse_question(typed.english_hand(say, text))
    return f"{held if isinstance(held, Total) else ' '.join(card[0] for card in held)} vs {upcard[0]}"


def test_there_are_ten_languages_and_each_has_its_own_name():
    assert set(available()) >= {"en-US", "es-ES", "pt-BR", "fr", "de", "ru", "pl", "tr", "ja", "ko"}
    assert len({say.name for say in available().values()}) == len(available())


def test_numbers_and_english_words_make_the_same_bet_in_every_language(say):
    bets = {"0,5k": 500, "0.5k": 500, "1,000": 1_000, "1.000": 1_000, "2k": 2_000, "10%": 15_000}
    bets |= {"min": 10, "half": 75_000, "max": 100_000, "All in": 100_000, say.chips(123_450): 12_345}
    assert {text: bet(say, text) for text in bets} == bets
    for text in ("22,5", "22.5", "1,00,0", "-5"):
        with pytest.raises(BadBet):
            bet(say, text)


def test_english_hands_are_read_in_every_language(say):
    assert {text: hand(say, text) for text in ENGLISH_HANDS} == ENGLISH_HANDS


def test_each_word_that_a_catalogue_lists_is_read_and_has_one_meaning(say):
    for group in (typed.BET_WORDS, typed.UNIT_WORDS, typed.HAND_WORDS, typed.PLURAL_WORDS):
        meanings = set(typed.own_words(say, group))
        assert meanings == set(dict(meanings).items())
    for meaning, entry in typed.BET_WORDS.items():
        assert {bet(say, word) for word in typed.words_in(say(entry))} == {bet(say, meaning)}
    for entry, rank in zip(typed.HAND_WORDS.values(), "AKQJ23456789T", strict=False):
        assert {hand(say, f"{word}, 5 vs {word}") for word in typed.words_in(say(entry))} == {f"{rank} 5 vs {rank}"}


@pytest.mark.parametrize(
    ("code", "text", "meant"),
    [
        ("de", "B D gegen K", "J Q vs K"),
        ("de", "KD gegen Ass", "K Q vs A"),
        ("de", "Dealer 6, ich 12", "12 vs 6"),
        ("ru", "7 А у дилера 9", "7 A vs 9"),
        ("ru", "10 6, а у дилера 9", "T 6 vs 9"),
        ("ru", "три семёрки против 10", "7 7 7 vs T"),
        ("fr", "trois as contre 10", "A A A vs T"),
        ("pt-BR", "as damas contra 10", "Q Q vs T"),
        ("ru", "В Д против К", "J Q vs K"),
        ("ru", "т 7 против туза", "A 7 vs A"),
        ("es-419", "as y siete contra rey", "A 7 vs K"),
        *[("es-ES", f"{text} contra 6", "3 7 vs 6") for text in ("tres, 7", "tres y 7", "tres siete", "3 7")],
        ("es-ES", "dos 7 contra 6", "7 7 vs 6"),
        ("es-ES", "tres sietes contra 6", "7 7 7 vs 6"),
        ("ru", "тройка 7 против 6", "3 7 vs 6"),
        ("pl", "siedem trzy a krupier 9", "7 3 vs 9"),
        *[("tr", text, "11 vs 6") for text in ("6'ya karşı 11", "6 karşı 11", "11 vs 6")],
        ("tr", "6'ya karşı 10", "10 vs 6"),
        ("pt-BR", "ás e sete contra valete", "A 7 vs J"),
        ("fr", "V D contre R", "J Q vs K"),
        ("pl", "W D przeciw K", "J Q vs K"),
        ("tr", "papaz kız vs vale", "K Q vs J"),
        ("ja", "エース ７ 対 キング", "A 7 vs K"),
        ("ko", "에이스 7 대 킹", "A 7 vs K"),
    ],
)
def test_a_hand_in_the_players_own_words(code, text, meant):
    assert hand(language_of(code), text) == meant


@pytest.mark.parametrize(
    ("code", "text", "names"), [("de", "KD gegen 6", ("König", "Dame")), ("ru", "Т 7 против В", ("туз", "валет"))]
)
def test_the_answer_names_the_cards_that_letters_were_taken_for(code, text, names):
    say = language_of(code)
    advice = hint_screen(say, solve_typed(CLASSIC, typed.english_hand(say, text)), TEXT_FACES, hinted=False)
    assert [name for name in names if name not in str(advice.components)] == []


@pytest.mark.parametrize(
    ("code", "text"),
    [
        *[("fr", text) for text in ("deux trois contre 6", "2 as contre 6", "trois 7 contre 6")],
        *[("es-ES", text) for text in ("tres 7 contra 6", "Cuatro 2 contra 6", "tres A contra 6")],
        *[("ru", text) for text in ("3 туза vs 6", "две 8 против 6")],
        ("de", "zwei D gegen 6"),
    ],
)
def test_a_number_that_may_be_a_card_or_a_count_is_refused(code, text):
    with pytest.raises(ValueError, match="a card or a count"):
        hand(language_of(code), text)


@pytest.mark.parametrize(("first", "second"), [(11, 6), (10, 6), (6, 10)])
def test_two_numbers_that_may_each_be_the_dealers_are_refused(first, second):
    with pytest.raises(ValueError, match=f"which number is the dealer's card.* {first} vs {second}"):
        hand(language_of("tr"), f"{first} karşı {second}")


def test_polish_chips_agree_with_their_number():
    say = language_of("pl")
    assert [say.amount("{chips} chips", tenths) for tenths in (10, 20, 50, 120, 220, 225)] == [
        *("1 żeton", "2 żetony", "5 żetonów", "12 żetonów", "22 żetony", "22,5 żetonu")
    ]
