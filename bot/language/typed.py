"""Gives the readers of typed hands and bets their words, from a language's catalogue."""

from functools import cache, partial

from blackjack.text.bet_grammar import NAMED_BETS, BetWords
from blackjack.text.hand_grammar import ENGLISH_WORDS
from blackjack.text.hand_words import Vocabulary, words_in
from bot.language.language import ENGLISH, Language


@cache
def vocabulary_of(say: Language) -> Vocabulary:
    return ENGLISH_WORDS if say is ENGLISH else Vocabulary(partial(say, context="typed"))


@cache
def bet_words_of(say: Language) -> BetWords:
    return BetWords(partial(say, context="typed"), decimal_comma=say.formats.decimal == ",")


def bet_word(say: Language, name: str) -> str:
    """Return the word to suggest for a named bet, such as "half"."""
    return next(iter(words_in(say(NAMED_BETS[name], context="typed"))), name)
