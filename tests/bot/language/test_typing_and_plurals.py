"""What players type, and how numbers are written, with the real catalogues."""

from dataclasses import replace

import pytest

from blackjack.bets import BadBet
from blackjack.rules import CLASSIC, HIGHEST_LIMIT
from blackjack.text.bet_grammar import NAMED_BETS, parse_bet
from blackjack.text.hand_grammar import AmbiguousHand, parse_question
from blackjack.text.hand_words import WORDS, Vocabulary, Word, words_in
from blackjack.training.puzzles import solve_question
from bot.language import typed
from bot.language.catalogue import available, language_of
from bot.ui.hands import TEXT_FACES
from cogs.coach.screens.hints import hint_screen
from tests.bot.language.typed_hands import read

RULES, BALANCE = replace(CLASSIC, max_bet=HIGHEST_LIMIT), 1_500_000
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
    return parse_bet(text, RULES, BALANCE, typed.bet_words_of(say)) / 10


def hand(say, text):
    return read(text, vocabulary=typed.vocabulary_of(say))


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


@pytest.mark.parametrize(
    ("code", "bets"),
    [
        ("pt-BR", {"R$ 50": 50, "R$ 1.000,00": 1_000, "50 reais": 50, "2 mil reais": 2_000, "R$ 1,5 mil": 1_500}),
        ("pl", {"50 zł": 50, "50 złotych": 50, "2 tys. zł": 2_000, "1 000 PLN": 1_000, "10 proc.": 15_000}),
        ("ja", {"100円": 100, "１００枚": 100, "1.5万チップ": 15_000, "五百": 500, "2千": 2_000, "半分": 75_000}),
        ("ko", {"5백": 500, "5백 칩": 500, "1만5천원": 15_000, "삼천오백": 3_500, "만": 10_000, "10퍼": 15_000}),
        ("ru", {"50 рублей": 50, "50р": 50, "2 тыс. руб.": 2_000, "1,5к": 1_500, "50 ₽": 50}),
        ("tr", {"50 TL": 50, "₺50": 50, "2 bin lira": 2_000, "%10": 15_000, "yüzde 10": 15_000}),
        ("de", {"50 Euro": 50, "50,- €": 50, "1,500k": 1_500, "2 Tsd. Chips": 2_000}),
    ],
)
def test_a_bet_in_the_players_own_money_and_numbers(code, bets):
    assert {text: bet(language_of(code), text) for text in bets} == bets


def test_each_word_that_a_catalogue_lists_is_read(say):
    for meaning, entry in NAMED_BETS.items():
        assert {bet(say, word) for word in words_in(say(entry, context="typed"))} == {bet(say, meaning)}

    def groups(kind):
        return [group.strip().split(": ") for group in say(WORDS[kind], context="typed").split(";")]

    for label, words in groups(Word.CARD):
        rank = label.replace("10", "T")
        assert {hand(say, f"{word}, 5 vs {word}") for word in words_in(words)} <= {f"{rank} 5 vs {rank}"}
    numbers = groups(Word.NUMBER)
    assert [int(label) for label, _ in numbers] == list(range(22))
    for label, words in numbers[4:]:
        assert hand(say, f"{words_in(words)[0]} vs 6") == f"{label} vs 6"


def test_a_damaged_list_of_words_is_skipped():
    damaged = Vocabulary(lambda entry: "K: zwei; drei; 4: vier" if entry is WORDS[Word.NUMBER] else entry)
    assert read("vier, 5 vs six", vocabulary=damaged) == "4 5 vs 6"
    with pytest.raises(ValueError, match="“zwei” is not a card"):
        read("zwei, 5 vs 6", vocabulary=damaged)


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
        ("tr", "on iki vs 4", "12 vs 4"),
        ("tr", "iki tane 8 vs 6", "8 8 vs 6"),
        ("tr", "krupiyenin 10'una karşı 16", "16 vs T"),
        ("de", "sechzehn gegen zehn", "16 vs T"),
        ("de", "D9 gegen 6", "Q 9 vs 6"),
        ("de", "a 9 gegen 3", "A 9 vs 3"),
        ("ja", "十六対十", "16 vs T"),
        ("ja", "8が2枚でディーラーが6", "8 8 vs 6"),
        ("ko", "십육 대 십", "16 vs T"),
        ("fr", "j'ai 9 et le croupier a 3", "9 vs 3"),
        ("fr", "je suis à 9 contre 3", "9 vs 3"),
        ("fr", "10v6", "10 vs 6"),
        ("ru", "10 у дилера, 9 у меня", "9 vs T"),
        ("ru", "восьмёрки против шестёрки", "8 8 vs 6"),
        ("pl", "jak grać 5 4 na 6", "5 4 vs 6"),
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
    question = parse_question(text, vocabulary=typed.vocabulary_of(say))
    advice = hint_screen(say, solve_question(question), TEXT_FACES, hinted=False, typed=True)
    assert [name for name in names if name not in str(advice.components)] == []


@pytest.mark.parametrize(
    ("code", "text", "readings"),
    [
        ("fr", "deux trois contre 6", ("2, 3 vs 6", "3, 3 vs 6")),
        ("fr", "2 as contre 6", ("2, A vs 6", "A, A vs 6")),
        *[
            (code, text, ("3, 7 vs 6", "7, 7, 7 vs 6"))
            for code, text in (("fr", "trois 7 contre 6"), ("es-ES", "tres 7 contra 6"))
        ],
        ("es-ES", "Cuatro 2 contra 6", ("4, 2 vs 6", "2, 2, 2, 2 vs 6")),
        ("es-ES", "dos 7 contra 6", ("2, 7 vs 6", "7, 7 vs 6")),
        ("ru", "3 туза vs 6", ("3, A vs 6", "A, A, A vs 6")),
        ("ru", "две 8 против 6", ("2, 8 vs 6", "8, 8 vs 6")),
        ("de", "zwei D gegen 6", ("2, Q vs 6", "Q, Q vs 6")),
        ("de", "AD 5 gegen 6", ("A, 5 vs 6", "A, Q, 5 vs 6")),
        ("pl", "mam 7 a krupier 9", ("7 vs 9", "7, A vs 9")),
        ("tr", "11 karşı 6", ("11 vs 6", "6 vs A")),
        ("tr", "10 karşı 6", ("10 vs 6", "6 vs 10")),
        ("tr", "should I hit on 5 4 vs 6", ("5, 4 vs 6", "10, 5, 4 vs 6")),
        ("ko", "나는 십이고 딜러는 육", ("10 vs 6", "12 vs 6")),
    ],
)
def test_two_readings_are_both_given_and_each_can_be_sent_back(code, text, readings):
    say = language_of(code)
    with pytest.raises(AmbiguousHand) as asked:
        hand(say, text)
    assert {*say.again(asked.value.args[0]).split("`")[1::2]} == {*readings}
    assert len({hand(say, reading) for reading in readings}) == 2


def test_polish_chips_agree_with_their_number():
    say = language_of("pl")
    assert [say.amount("{chips} chips", tenths) for tenths in (10, 20, 50, 120, 220, 225)] == [
        *("1 żeton", "2 żetony", "5 żetonów", "12 żetonów", "22 żetony", "22,5 żetonu")
    ]
