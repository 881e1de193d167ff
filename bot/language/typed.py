"""Turns a bet or a hand, typed in a player's language, into the English that `blackjack` reads.

Each entry lists words with commas between them. English is read in every language, unless the player's own has the
same word for something else.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import cache

from blackjack.bets import MAX_BET_TEXT
from blackjack.coach.hand_text import MAX_HAND_TEXT, UnreadableHand, card_or_count
from blackjack.sentence import Sentence
from bot.language.language import ENGLISH, Language, phrase

NO_WORD = "-"

BET_WORDS = {
    # Translators, for each: What players may type, with commas between. The bot suggests the first.
    "min": phrase("min, minimum", context="typed"),
    "half": phrase("half", context="typed"),
    "max": phrase("max, maximum", context="typed"),
    "all": phrase("all, all in, everything", context="typed"),
}
UNIT_WORDS = {
    # Translators: After a number, as in 2k.
    "k": phrase("k, thousand", context="typed"),
    # Translators: After a number, for a language that counts in ten thousands. Otherwise write -
    "10k": phrase("ten thousand", context="typed"),
    # Translators, for each: After a number, in every form.
    "chips": phrase("chip, chips", context="typed"),
    "%": phrase("percent", context="typed"),
}
HAND_WORDS = {
    # Translators, for each: A card's letter, and its names in the singular, in every case that a player would type.
    "ace": phrase("A, ace", context="typed"),
    "K": phrase("K, king", context="typed"),
    "Q": phrase("Q, queen", context="typed"),
    "J": phrase("J, jack", context="typed"),
    # Translators, for each: The number as a word, and the card's name if that differs.
    "2": phrase("two, deuce", context="typed"),
    "3": phrase("three", context="typed"),
    "4": phrase("four", context="typed"),
    "5": phrase("five", context="typed"),
    "6": phrase("six", context="typed"),
    "7": phrase("seven", context="typed"),
    "8": phrase("eight", context="typed"),
    "9": phrase("nine", context="typed"),
    "10": phrase("ten", context="typed"),
    # Translators, for each: A suit, in every form that a player would type.
    "♠": phrase("spade, spades", context="typed"),
    "♥": phrase("heart, hearts", context="typed"),
    "♦": phrase("diamond, diamonds", context="typed"),
    "♣": phrase("club, clubs", context="typed"),
    # Translators, for each: What players may type in a hand, with commas between.
    "soft": phrase("soft", context="typed"),
    "hard": phrase("hard", context="typed"),
    "total": phrase("total", context="typed"),
    "blackjack": phrase("blackjack", context="typed"),
    # Translators: It may stand before or after the card.
    "pair": phrase("pair, pair of", context="typed"),
    "and": phrase("and, with, plus", context="typed"),
    # Translators: Words that have the player's hand before them and the dealer's card after: 16 against 10.
    "vs": phrase("vs, against, dealer", context="typed"),
    # Translators: Words that have the dealer's card before them and the hand after: 10 faces 16. If none, write -
    "faces": phrase("faces", context="typed"),
    # Translators: Phrases to refuse, as their first word may be a card or a count: "two three". If none, write -
    "?": phrase("unclear", context="typed"),
    # Translators: Words to skip: articles, particles, and endings or elisions with their apostrophe ('a, d').
    "": phrase("I, have, my, hand, is, of, the, has, shows", context="typed"),
}
PLURAL_WORDS = {
    # Translators, for each: Several of a card, as in "two aces" and "a pair of aces". It may repeat the singular.
    "aces": phrase("aces", context="typed"),
    "kings": phrase("kings", context="typed"),
    "queens": phrase("queens", context="typed"),
    "jacks": phrase("jacks", context="typed"),
    "twos": phrase("twos", context="typed"),
    "threes": phrase("threes", context="typed"),
    "fours": phrase("fours", context="typed"),
    "fives": phrase("fives", context="typed"),
    "sixes": phrase("sixes", context="typed"),
    "sevens": phrase("sevens", context="typed"),
    "eights": phrase("eights", context="typed"),
    "nines": phrase("nines", context="typed"),
    "tens": phrase("tens", context="typed"),
}
# Translators: Those of your words for 2, 3 and 4 that may count the card after them, as in "three 7". If none, write -
_COUNT_WORDS = phrase("two, three, four", context="typed")
# Translators: Those of your words for "faces" that players also write for "vs" between two numbers. If none, write -
_EITHER_WAY = phrase("either way", context="typed")

_PLAIN = str.maketrans("ıłøđ’、・。", "ilod',,.")
_SPACED = "a-zα-ωа-џ"  # the letters of scripts that put spaces between words
_COUNTS = ("2", "3", "4")
_ENGLISH_CARD = r"(?:10|[a2-9tjqk])[shdc]"


def fold(text: str) -> str:
    """Without case, accents or width. A superscript stays, or 10² would be 102."""
    parts = [char if unicodedata.category(char) == "No" else unicodedata.normalize("NFKD", char) for char in text]
    plain = re.sub("[\u0300-\u036f]", "", "".join(parts).casefold())
    return " ".join(unicodedata.normalize("NFC", plain).translate(_PLAIN).split())


def words_in(entry: str) -> list[str]:
    return [word for part in re.split("[,，、]", entry) if (word := part.strip()) not in ("", NO_WORD)]


def own_words(say: Language, entries: Mapping[str, str]) -> list[tuple[str, str]]:
    """Each folded word that English lacks, with its meaning."""
    return [
        (word, meaning)
        for meaning, entry in entries.items()
        for word in map(fold, words_in(say(entry)))
        if word not in words_in(fold(entry))
    ]


def bet_word(say: Language, english: str) -> str:
    """The one to suggest."""
    return next(iter(words_in(say(BET_WORDS[english]))), english)


def _squeezed(text: str) -> str:
    return re.sub(r"[ _!.'-]", "", text)


@cache
def _bet_words(say: Language) -> tuple[dict[str, str], dict[str, str]]:
    named = {_squeezed(word): meaning for word, meaning in own_words(say, BET_WORDS)}
    return named, {_squeezed(word): meaning for word, meaning in own_words(say, UNIT_WORDS)}


def english_bet(say: Language, typed: str) -> str:
    if say is ENGLISH or typed.isdecimal() or len(typed) > 2 * MAX_BET_TEXT:
        return typed
    text = fold(typed)
    named, units = _bet_words(say)
    if meaning := named.get(_squeezed(text)):
        return meaning
    # Discord sends a suggestion's label in place of its value when a command is pasted or edited.
    if suggestion := re.fullmatch(r"\D+\(([\d., ]+)\)", text):
        return suggestion[1]
    if share := re.fullmatch(r"(\D+?) ?([\d.,]+)", text):  # Turkish puts the sign first
        return f"{share[2]}%" if "%" in (share[1], units.get(share[1])) else text
    if not (found := re.fullmatch(r"(.*\d) ?(\D+)", text)):
        return text
    number, unit = found[1], _squeezed(found[2])
    for word in sorted([word for word in units if units[word] == "chips"], key=len, reverse=True):
        unit = unit.removesuffix(word)
    match units.get(unit, unit):
        case "k" if say.formats.decimal == ",":
            return f"{number.replace(',', '.')}k"
        case "10k" if re.fullmatch(r"[0-9]+(\.[0-9]+)?", number):
            return f"{10 * Decimal(number)}k"
        case "" | "k" | "%" as meaning:
            return number + meaning
    return text


def _whole(words: Iterable[str]) -> str:
    """A pattern for any of these, the longest first, but not for a part of another word."""
    patterns = []
    for word in sorted(words, key=len, reverse=True):
        before = f"(?<![{_SPACED}])" if re.match(f"[{_SPACED}]", word) else ""
        after = f"(?![{_SPACED}])" if re.match(f"[{_SPACED}]", word[-1]) else ""
        patterns.append(before + re.escape(word) + after)
    return "|".join(patterns) or "(?!)"


class _HandReader:
    def __init__(self, say: Language) -> None:
        self._plurals = dict(own_words(say, PLURAL_WORDS))
        self._meanings = self._plurals | dict(own_words(say, HAND_WORDS))
        self._letters = {
            word: meaning
            for word, meaning in self._meanings.items()
            if re.fullmatch(f"[{_SPACED}]", word) and meaning in ("ace", "K", "Q", "J")
        }
        run = f"(?<![{_SPACED}])(?!bj)[atjqk{''.join(self._letters)}]{{2,}}(?![{_SPACED}])"
        suited = f"(?<![0-9{_SPACED}])(?:{_ENGLISH_CARD})+(?![0-9{_SPACED}])"
        phrases = _whole(word for word in self._meanings if " " in word)  # the Portuguese "as damas" has no ace
        self._token = re.compile(f"{phrases}|(?P<suited>{suited})|{_whole(self._meanings)}|{run}")
        self._count_words = words_in(fold(say(_COUNT_WORDS)))
        self._card = re.compile(f" (?!{phrases})(10|[a2-9jqk{''.join(self._letters)}])\\b")
        self._either_way = re.compile(rf"(1[01]|[4-9]) (?:{_whole(words_in(fold(say(_EITHER_WAY))))}) (10|[2-9])\W*")
        self._against = re.compile(_whole(["vs", *(word for word, to in self._meanings.items() if to == "vs")]))
        # In Russian and Polish the ace's letter is also "and", as in "and the dealer has". A capital is the ace.
        after_and = [word[2:] for word, to in self._meanings.items() if to == "vs" and word[:2] in ("a ", "\u0430 ")]
        self._ace = re.compile(f"(?<=\\W)([A\u0410]) (?=(?i:{_whole(after_and)}))")

    def english(self, typed: str, *, one_card: bool) -> str:
        text = fold(self._ace.sub(r"\1, ", typed))
        if (numbers := self._either_way.fullmatch(text)) and numbers[1] != numbers[2]:
            raise UnreadableHand(
                Sentence(
                    "I cannot tell which number is the dealer's card. Put your hand first, as in {first} vs {second}.",
                    first=numbers[1],
                    second=numbers[2],
                )
            )
        held = "" if one_card else self._against.split(text)[0].strip()
        translated = self._token.sub(lambda token: self._word(token, held), text)
        if translated == text:
            return typed
        faced, faces, hand = " ".join(translated.split()).partition("faces")
        sides = (hand, faced) if faces else faced.split(" vs ")
        return " vs ".join(_in_english_order(side.strip()) for side in sides)

    def _word(self, token: re.Match[str], held: str) -> str:
        word = token[0]
        if word in self._meanings:
            # Where one word serves for a card and for several, as the French "as" does, a count before it decides.
            before, meaning = "".join(token.string[: token.start()].split()[-1:]), self._meanings[word]
            several = self._plurals.get(word, meaning)
            if meaning == "?" or (word in self._count_words and self._card.match(token.string, token.end())):
                raise card_or_count(word.split()[0])
            if several != meaning and before in _COUNTS:
                raise card_or_count(before)
            return f" {several if self._meanings.get(before) in _COUNTS else meaning} "
        # "KD" alone must be two cards. Beside another card, or as the dealer's, it is the king of diamonds.
        two_cards = word == held and token.start() == 0 and len(word) <= 3
        if (token["suited"] and not two_cards) or self._letters.keys().isdisjoint(word):
            return word
        return f" {' '.join(self._letters.get(symbol, symbol) for symbol in re.findall('10|.', word))} "


def _in_english_order(side: str) -> str:
    side = re.sub(r"\ba\b(?! pair)", "ace", side)  # in another language it is no article
    if side.startswith(tuple("♠♥♦♣")):
        side = re.sub(r"([♠♥♦♣])\W*(\w+)", r"\2 \1", side)
    return re.sub(r"^(\w+) pair$", r"pair \1", side)


_hand_reader = cache(_HandReader)


def english_hand(say: Language, typed: str, *, one_card: bool = False) -> str:
    if say is ENGLISH or len(typed) > MAX_HAND_TEXT:
        return typed
    return _hand_reader(say).english(typed, one_card=one_card)
