"""The words that players type for bets and hands, from their language's catalogue."""

import re
from functools import cache

from blackjack.bets import MAX_BET_TEXT
from blackjack.text.hand_grammar import ENGLISH_WORDS
from blackjack.text.hand_words import Vocabulary, any_of, words_in
from blackjack.text.normalise import fold
from bot.language.language import ENGLISH, Language, phrase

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
    # Translators: After a number, in every form. Add the names of your money.
    "": phrase("chip, chips", context="typed"),
    "%": phrase("percent", context="typed"),
}


@cache
def vocabulary_of(say: Language) -> Vocabulary:
    return ENGLISH_WORDS if say is ENGLISH else Vocabulary(lambda entry: say(entry, context="typed"))


def bet_word(say: Language, english: str) -> str:
    """Give the word to suggest for a named bet."""
    return next(iter(words_in(say(BET_WORDS[english]))), english)


def _squeezed(text: str) -> str:
    return re.sub(r"[ _!.'-]", "", text)


@cache
def _bet_words(say: Language) -> tuple[dict[str, str], dict[str, re.Pattern[str]]]:
    named = {_squeezed(word): bet for bet, entry in BET_WORDS.items() for word in words_in(fold(say(entry)))}
    return named, {unit: re.compile(rf"{any_of(words_in(fold(say(entry))))}\.?") for unit, entry in UNIT_WORDS.items()}


def english_bet(say: Language, typed: str) -> str:
    """Replace the player's words for a bet with those that `parse_bet` reads."""
    if say is ENGLISH or typed.isdecimal() or len(typed) > 2 * MAX_BET_TEXT:
        return typed
    text = fold(typed)
    named, units = _bet_words(say)
    if bet := named.get(_squeezed(text)):
        return bet
    # Discord sends a suggestion's label in place of its value when a command is pasted or edited.
    if suggestion := re.fullmatch(r"\D+\(([\d., ]+)\)", text):
        return suggestion[1]
    for unit, pattern in units.items():
        text = pattern.sub(unit or " ", text).strip()
    if say.formats.decimal == ",":
        text = re.sub(r",(?=\d+ ?k)", ".", text)
    return re.sub(r"^% ?(.+)", r"\1%", text)  # Turkish puts the sign first
