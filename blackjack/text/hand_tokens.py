"""Splits a typed hand into words, each with every meaning that it can have where it stands."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from blackjack.cards import plain_suits
from blackjack.text import shorthand
from blackjack.text.hand_words import LETTER, Token, Vocabulary, Word, word_key
from blackjack.text.normalise import plain

Meaning = tuple[Token, ...]

_PUNCTUATION = {
    Word.COMMA: re.compile(r"[-,;/|+.!?¿¡]"),
    Word.AND: re.compile("&"),
    Word.WITH: re.compile(r"[][(){}<>=]|(?<=\d):|(?<=\d[dD]):"),
    Word.FILLER: re.compile(r"""[:"“”‘«»„「」_`~@]|(?<!\w)'|'(?!\w)|(?<!\d)\*|\*(?! ?\d)"""),
}
_LETTER_A = ("a", "а")  # Latin and Cyrillic
_LOW = ("two", "three", "four", "five", "six", "seven", "eight")  # "A seven" is no sentence
_ACE, _NOT_ACE = (Token(Word.CARD, "A"),), (Token(Word.NOT_ACE),)

# A word's neighbours are matched as a row of classes. A card is w in words, s with a suit, r if it may be a rule (6d),
# t for 9 or 10, and else n. N is a whole hand, R a rule, u a suit, D the dealer's side, and H the player's.
_SHAPES = {"shtPb": "N", "D": "D", "VU": ".D", "HI?Sk": "H", "&=": "&", ",F": ",", "a": "a"}
_MARK_SHAPES = {"-": "-", "(": ".", ")": ".", ":": "."}
_ONE = "[wsrtn]"
# Whether the word "a" is an ace (True), an article (False) or either (None). The first match decides, and the default
# is True. In the row, the word is <a>, or <A> if it opens a sentence, or <!> as any other capital. The row ends in * if
# the text has whole words, and in C if it has capitals, as an ace would then have been typed as a capital.
_IS_ACE = [
    (re.compile(pattern.replace("#", _ONE)), verdict)
    for pattern, verdict in (
        ("<!>#[&,]+a#", None),  # I have A 2 and a 3
        ("<!>|>u(?!#)", True),
        ("DH*<.>r|>[Ru]", None),  # 11 vs a 6d; with a true count of 2
        ("DH*<.>(#|[NDa])", False),  # against a 10
        ("^own.*(w|&#|,)<a>D", False),  # the Polish "10 6, a krupier 9"
        (">[DH]", None),
        (">(?!#|N)", True),
        (r">#(\.DH|&?D,)", None),  # A 6 up, I hold 11
        (">N", False),  # a soft 18
        ("^own(?!.*([H&]<|>w))", True),  # no English article, in another language
        ("^own", None),
        (">#u?[&,]+a#|#u?,?&<a>|[aA]#u?,<a>|<a>waw|aw<a>w", False),  # a 10 and a 6
        ("[H&]<a>(w|#u|#-#)|<a>#-#.*DH*a", False),  # I have a nine; I have a 10-6
        ("^(?=.*DH*a)(?=.*(C|>t)).*[H&]<a>#(?!,?#)", False),  # I have a 9 and the dealer has a 3
        (r"a(#|D)|&<a>|>#u?[-&]#|<a>[wt]|<a>.*\*|>[tw].*\*", None),  # a 10 against 9, but not a bare "a 7"
    )
]


class Piece(NamedTuple):
    typed: str
    meanings: list[Meaning]
    attached: bool = False  # to the word before it

    @property
    def text(self) -> str:
        return self.typed.lower()

    @property
    def token(self) -> Token:
        return self.meanings[0][0]


_EDGE = Piece("", [(Token(Word.COMMA),)])  # stands before the first piece


def row_of(tokens: Meaning) -> str:
    """Write the tokens' kinds in a row, for a pattern to match."""
    return "".join([token.kind for token in tokens])


def split_words(text: str, vocabulary: Vocabulary) -> list[Piece]:
    """Split the text by taking the longest known word at each place. An unknown word has no meanings."""
    text = re.sub(r"(?i)(?<=\w)'s\b", "s", plain(text))
    text = re.sub(r"(?i)\b([0-9atjqkshdc]+)(vs?)(?=[0-9atjqkshdc]*\b)", r"\1 \2 ", text)  # A7v9
    words = [
        word
        for word in re.findall(rf"(?i){LETTER}{{3,}}|\b(?:my|an)\b", text)
        if not shorthand.TERM.fullmatch(word.lower())
    ]
    if (words and text.isupper()) or (len(words) > 2 and all(word[0].isupper() for word in words)):
        text = text.lower()  # among so many capitals, an A is no sign of an ace
    pieces, at = [], 0
    while at < len(text):
        found = list(_words_at(text, at, vocabulary))
        end = max([end for end, _ in found], default=at + len(re.findall(r"'?[^\W_]+|.", text[at : at + 20])[0]))
        if text[at] != " ":
            meanings = dict.fromkeys(meaning for until, meaning in found if until == end)
            pieces.append(Piece(text[at:end], [*meanings], attached=text[at - 1 : at].isalnum()))
        at = end
    return pieces


def _words_at(text: str, at: int, vocabulary: Vocabulary) -> Iterator[tuple[int, Meaning]]:
    """Yield the end and the meaning of everything that can start here."""
    lower = text.lower()
    capital_a = re.compile(r" A\b|$").search(text, at)  # no phrase, such as "face a", may swallow an ace
    word = vocabulary.word.match(lower, at, capital_a.start() if capital_a else at)
    rule = shorthand.TERM.match(lower, at)
    known = word[0] if word and not (len(word[0]) > 1 and text[at : word.end()].isupper()) else None
    if word and (known or not rule or rule[0] != word[0] or word[0] == "surrender"):
        yield from [(word.end(), (token,)) for token in vocabulary.meanings[word_key(word[0])]]
    if found := re.compile(r"([hs]?)(\d+)").match(lower, at):
        yield found.end(), (*[Token(Word(kind)) for kind in found[1]], Token(Word.DIGITS, found[2]))
    run = re.compile(rf"(?:{vocabulary.rank}[shdc]?)+(?!{LETTER})").match(lower, at)
    # A known word is not cards, but for the French jack of spades.
    if run and (run[0] != known or known == "vs") and not run[0].isdecimal():
        yield from [(run.end(), meaning) for meaning in _spelt_cards(text[at : run.end()], vocabulary)]
    if rule and rule[0] != "surrender":  # alone, that is the question
        yield rule.end(), (Token(Word.RULE, rule[0]),)
    elif found := vocabulary.decks.match(lower, at):
        yield found.end(), (Token(Word.RULE, f"{_number(found, vocabulary):g} decks"),)
    for pattern in vocabulary.counts:
        if found := pattern.match(lower, at):
            count = math.floor(_number(found, vocabulary) * (-1 if found["minus"] else 1))
            yield found.end(), (Token(Word.TRUE_COUNT, str(count)),)
            if cards := re.fullmatch(r"(tc)?(?: |[+-]|)(\d+)", found[0]):  # the ten of clubs, or "10 +6"
                first = Token(Word.CARD, "10", "c") if cards[1] else Token(Word.COMMA)
                yield found.end(), (first, Token(Word.DIGITS, cards[2]))
    if (suit := plain_suits(text[at])) != text[at]:
        yield at + 1, (Token(Word.SUIT, suit),)
    yield from [(at + 1, (Token(kind),)) for kind, pattern in _PUNCTUATION.items() if pattern.match(text, at)]


def _number(found: re.Match[str], vocabulary: Vocabulary) -> float:
    tokens = vocabulary.meanings.get(word_key(found["number"]))
    return float(tokens[0].value if tokens else found["number"].replace(",", "."))


def _spelt_cards(typed: str, vocabulary: Vocabulary) -> Iterator[Meaning]:
    """Yield the meanings of a run such as "A7", "Kd6h" or "8s"."""
    text, rank, ranks = typed.lower(), vocabulary.rank, vocabulary.ranks
    cards = [Token(Word.CARD, ranks.get(r, r), suit) for r, suit in re.findall(f"({rank})([shdc]?)", text)]
    yield tuple(cards)
    if re.fullmatch(f"{rank}+", text):  # in German, KD is also a king and a queen
        yield tuple(Token(Word.CARD, ranks.get(r, r)) for r in re.findall(rank, text))
    if len(cards) == 1 and cards[0].suit == "s":
        yield (Token(Word.PLURAL, cards[0].value),)
    if text.isalpha() and len({*text}) > 1 and {*text} & {*_LETTER_A} and typed[1:].islower():
        yield (Token(Word.FILLER),)  # cards happen to spell "at", "ask" and the Polish "tak"


def in_context(pieces: list[Piece], vocabulary: Vocabulary) -> Iterator[list[Meaning]]:
    """Yield for each piece the meanings that its neighbours leave open."""
    own = "own" * any(word_key(piece.text) in vocabulary.own_words for piece in pieces)
    prose = "*" * any(
        re.fullmatch("[a-z]{3,}", piece.text) and piece.token.kind not in "RT" and piece.text not in _LOW
        for piece in pieces
    )
    capitals = "C" * any(piece.typed != piece.text for piece in pieces)
    shapes = [_shape(piece, previous) for previous, piece in pairwise([_EDGE, *pieces])]
    for at, (previous, piece) in enumerate(pairwise([_EDGE, *pieces])):
        before, after = "".join(shapes[max(at - 40, 0) : at]), "".join(shapes[at + 1 : at + 40])
        if piece.text in _LETTER_A and (len(piece.meanings) > 1 or not own):
            context = f"{own}{before}<{shapes[at].replace('n', '!')}>{after}{prose}{capitals}"
            verdict = next((verdict for pattern, verdict in _IS_ACE if pattern.search(context)), True)
            aces = _card_meanings(piece._replace(meanings=[_ACE]), previous.token, before, after)
            yield aces if verdict else [_NOT_ACE] if verdict is False else [_NOT_ACE, *aces]
        elif piece.token.kind in "nwc":
            yield _card_meanings(piece, previous.token, before, after)
        elif (Token(Word.FACES),) in piece.meanings:
            # The Turkish "against" follows the dealer's card, but is also used as "vs" where the card has no ending.
            no_ending = previous.token.kind in "nw" or previous.token.value.isalpha()
            yield piece.meanings if no_ending and not after.startswith("N") else piece.meanings[-1:]
        else:
            yield piece.meanings


def _shape(piece: Piece, previous: Piece) -> str:
    """Write a piece as one of the classes that are listed above `_IS_ACE`, or as nothing if it does not matter."""
    typed, token = piece.typed, piece.token
    if piece.text in _LETTER_A:
        return "a" if typed.islower() else "A" if previous.text in ".!?" else "n"
    if any(meaning[0].kind in "RT" for meaning in piece.meanings):
        return "r" if token.kind is Word.CARD else "R"
    if token.kind in "nwcp":
        points = int(token.value) if token.value.isdecimal() else 0
        fits = {"N": 10 < points < 22, "s": token.suit, "w": typed.isalpha() and len(typed) > 2, "t": points in (9, 10)}
        return next(filter(fits.get, fits), "n")
    if token.kind is Word.SUIT:
        return "u" if previous.text in ("a", "of") else ""
    if token.kind is Word.DEALER and " " in typed:  # it may begin with "and", which ends the hand
        return ".D"
    return _MARK_SHAPES.get(typed) or next((shape for kinds, shape in _SHAPES.items() if token.kind in kinds), "")


def _card_meanings(piece: Piece, previous: Token, before: str, after: str) -> list[Meaning]:
    """Settle whether a card or a number is one card, several of them, or some other word."""
    token, plural = piece.token, (Token(Word.PLURAL, piece.token.value),)
    singular = [meaning for meaning in piece.meanings if meaning != plural]
    counted = previous.kind in "nw" and previous.value in ("2", "3", "4")
    may_be_plural = plural in piece.meanings and token.kind is Word.CARD
    if previous.kind is Word.NUMBER and may_be_plural and (counted or token.suit):
        return [plural]  # two 8s
    if counted and (plural in piece.meanings or (previous.kind is Word.NUMBER and token.kind is not Word.NUMBER)):
        return [*singular, plural] if len(piece.meanings[0]) == 1 else singular  # 2 8s; three 7
    if token.suit and piece.typed[-1].islower() and re.search("[sr][-,&]?<|>[-,&]?[sr]", f"{before}<>{after}"):
        # In "as 6d vs 9", each is a card with its suit. Only after the last card may 6d still be six decks.
        return [singular[0], *[each for each in singular if each[0].kind is Word.RULE and not after.strip("R,.&H")]]
    if token.kind is Word.NUMBER and piece.attached:  # the Korean for 2 is also an ending
        singular = [each for each in singular if each[0].kind is not Word.NUMBER] or singular
    if token.kind is Word.CARD and piece.typed[0].isupper() and (before or len(piece.typed) < 3):
        singular = [meaning for meaning in singular if meaning[0].kind is not Word.FILLER]
    in_a_list = re.search(f"{_ONE}[-,]?<|>[-,]?{_ONE}", f"{before}<>{after}".replace("A", "n"))
    return [*singular, plural] if may_be_plural and token.value != "A" and not in_a_list else singular
