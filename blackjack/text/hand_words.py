"""The table of words that a typed hand is made of. It is in English, and each catalogue translates it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import NamedTuple

from blackjack.text.normalise import fold

LETTER = "[a-zα-ωа-џ]"  # of a script that puts spaces between words


class Word(StrEnum):
    """A kind of word. Each is one character, so that the grammar can be regular expressions over a row of them."""

    DIGITS, NUMBER, CARD, PLURAL, SUIT, PAIR, TIMES, CARDS = "n", "w", "c", "p", "u", "P", "x", "k"
    SOFT, HARD, TOTAL, BLACKJACK = "s", "h", "t", "b"
    PLAYER, DEALER, AGAINST, FACES, HAVE, UPCARD_OPTION = "I", "D", "V", "F", "H", "U"
    ARTICLE, FILLER, AND, WITH, COMMA, QUESTION, SPLIT = "a", "_", "&", "=", ",", "?", "S"
    RULE, TRUE_COUNT, MINUS, DECKS, NOT_ACE = "R", "T", "m", "d", "N"


class Token(NamedTuple):
    kind: Word
    value: str = ""  # a rank, a number, a suit or a rule
    suit: str = ""  # of a card


class Words(str):
    """An entry of the table. `make catalogues` finds it by this name."""


WORDS = {
    # Translators: Each number as a word, in every form. Keep the labels before the colons, and the semicolons.
    Word.NUMBER: Words(
        "0: zero; 1: one; 2: two; 3: three; 4: four; 5: five; 6: six; 7: seven; 8: eight; 9: nine; 10: ten; "
        "11: eleven; 12: twelve; 13: thirteen; 14: fourteen; 15: fifteen; 16: sixteen; 17: seventeen; 18: eighteen; "
        "19: nineteen; 20: twenty; 21: twenty-one"
    ),
    # Translators: Each card's letter, and its names in the singular other than its number.
    Word.CARD: Words(
        "A: A, ace; 2: deuce; 3: trey; 4: -; 5: -; 6: -; 7: -; 8: -; 9: -; 10: T, face, picture, paint, ten-value, "
        "10-value; J: J, jack; Q: Q, queen; K: K, king"
    ),
    # Translators: Several of a card, as in "two aces". Repeat the singular or the number if it serves for both.
    Word.PLURAL: Words(
        "A: aces; 2: twos, deuces; 3: threes; 4: fours; 5: fives; 6: sixes; 7: sevens; 8: eights; 9: nines; "
        "10: tens, faces, face cards, pictures; J: jacks; Q: queens; K: kings"
    ),
    # Translators, for each: What players may type in a hand, with commas between. If there is no such word, write -
    Word.SUIT: Words("s: s, spade, spades; h: h, heart, hearts; d: d, diamond, diamonds; c: c, club, clubs"),
    Word.SOFT: Words("soft"),
    Word.HARD: Words("hard"),
    Word.TOTAL: Words("total, totals, totalling, totaling, points"),
    Word.BLACKJACK: Words("blackjack, black jack, bj, natural"),
    Word.PAIR: Words("pair, pocket, have double, got double"),
    Word.CARDS: Words("card, cards"),
    Word.AND: Words("and, plus"),
    Word.WITH: Words("with, for, makes, making"),
    Word.MINUS: Words("minus, negative"),
    Word.DECKS: Words("deck, decks"),
    Word.TRUE_COUNT: Words("true count, TC, count, true"),
    Word.ARTICLE: Words("a, an, another"),
    Word.PLAYER: Words("I, I'm, I've, im, ive, me, my, mine, we, you, your, player, players"),
    Word.DEALER: Words(
        "dealer, dealers, my dealer, house, bank, croupier, he, she, they, his, her, up, up-card, face-up"
    ),
    Word.HAVE: Words(
        "have, has, had, got, hold, holds, holding, dealt, hand, is, are, am, was, show, shows, showing, sitting, "
        "am at, is at, sitting at, I'm at, im at, turned over, flipped, having, get, gets"
    ),
    Word.SPLIT: Words("split, splitting"),
    # Translators: Words between a count and a card, as in "two times 8".
    Word.TIMES: Words("times"),
    # Translators: Words that have the player's hand before them and the dealer's card after: 16 against 10.
    Word.AGAINST: Words("vs, vs., v, v., versus, against, up against, facing, face a, face an, into"),
    # Translators: Words that have the dealer's card before them. Also list one under "vs" if it is used both ways.
    Word.FACES: Words("is faced by"),
    # Translators: The words of a question. Never list one that negates, counts or tells of an earlier move.
    Word.QUESTION: Words(
        "what, whats, how, which, should, shall, do, does, can, would, to, it, or, if, when, while, but, so, now, "
        "best, better, right, correct, move, play, hit, stand, stay, stick, draw, take, double, double down, "
        "surrender, hitting, standing, doubling, hit at, stand at, please, pls, help, advice, thanks, hi, hey, ok, "
        "about, here, ever, be, will, need, want, know, tell, think, supposed, good, worth, then, strategy"
    ),
    # Translators: Words to skip: particles, and endings or elisions with their apostrophe ('a, d').
    Word.FILLER: Words("the, of, on, in, that, this, just, value, game, table, shoe, rules, in blackjack"),
}


def words_in(entry: str) -> list[str]:
    return [word for part in re.split("[,，、]", entry) if (word := part.strip()) not in ("", "-")]


def word_key(word: str) -> str:
    return re.sub("[ -]", "", word)


def any_of(words: Iterable[str]) -> str:
    """Make a pattern for any of these whole words, the longest first. A hyphen may be typed as a space or left out."""
    patterns = []
    for word in sorted(words, key=len, reverse=True):
        before = r"(?<=\w)" if word[0] == "'" else f"(?<!{LETTER})" if re.match(LETTER, word) else ""
        after = f"(?!{LETTER})" if re.match(LETTER, word[-1]) else ""
        patterns.append(before + re.escape(word).replace(r"\-", "[ -]?") + after)
    return f"(?:{'|'.join(patterns) or '(?!)'})"


def _listed(translate: Callable[[str], str]) -> dict[str, list[Token]]:
    meanings = defaultdict(list)
    for kind, entry in WORDS.items():
        for group in fold(translate(entry)).split(";"):
            label, _, words = (part.strip() for part in group.rpartition(":"))
            label = label if kind is Word.SUIT else label.upper()
            if label in (re.findall(r"(\w+):", entry) or [""]):
                for word in words_in(words):
                    meanings[word].append(Token(kind, label))
    return meanings


class Vocabulary:
    """The words of one language, and the English ones that it does not use for something else."""

    def __init__(self, translate: Callable[[str], str] = str) -> None:
        english, own = _listed(str), _listed(translate)
        listed = english | own

        def of(*kinds: Word) -> str:
            return any_of(word for word, tokens in listed.items() if any(token.kind in kinds for token in tokens))

        self.meanings = {word_key(word): tokens for word, tokens in listed.items()}
        self.own_words = {word_key(word) for word in own.keys() - english.keys()}
        self.ranks = {
            word: tokens[0].value
            for word, tokens in listed.items()
            if re.fullmatch(LETTER, word) and tokens[0].kind is Word.CARD
        }
        self.rank = f"(?:10|[2-9{''.join(self.ranks)}])"
        number = rf"(?P<number>\d\d?(?:\.\d+|,\d)?(?!\d|{LETTER})|{of(Word.NUMBER)})"
        sign = rf"(?:(?P<minus>-|{of(Word.MINUS)})|\+|{of(Word.AND)}|positive)"
        link = f"(?:[ :=]|at |{of(Word.HAVE, Word.FILLER)})"
        self.word = re.compile(of(*{*Word} - {Word.TRUE_COUNT, Word.MINUS, Word.DECKS}))
        self.decks = re.compile(rf"(?P<number>\d+|{of(Word.NUMBER)})[ -]?{of(Word.DECKS)}")
        self.counts = (
            re.compile(f"{of(Word.TRUE_COUNT)}{link}{{0,8}}?(?:{sign} ?)?{number}"),
            re.compile(rf"(?<![\da-z])(?:(?P<minus>-)|\+){number}(?: ?{of(Word.TRUE_COUNT)})?"),
        )
