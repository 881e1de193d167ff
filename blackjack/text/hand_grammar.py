"""The grammar of a typed hand: "A 7 vs 9", "pair of 8s", "dealer has a ten, I have 16", "16 vs 10 TC +2 H17".

Every combination of the words' meanings is parsed. One possible hand is the answer, and several are a question.
"""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from blackjack.cards import SUITS, Card, Total, total
from blackjack.rules import CLASSIC, Rules
from blackjack.text.hand_tokens import Meaning, Piece, in_context, row_of, split_words
from blackjack.text.hand_words import Token, Vocabulary, Word
from blackjack.text.normalise import fold
from blackjack.text.sentence import Sentence
from blackjack.text.shorthand import with_terms

MAX_HAND_TEXT = 200
ENGLISH_WORDS = Vocabulary()
_MAX_CARDS_TEXT = 5_000
_MAX_COMBINATIONS = 256
_SKIPPED = (Word.ARTICLE, Word.NOT_ACE, Word.FILLER, Word.CARDS)

# Who holds what. These patterns are over `Word`'s characters.
_PART = "[nwcpuPxshtb]"
_HAND, _UP = f"(?P<hand>{_PART}(?:(?:{_PART}|[,&=])*{_PART})?)", "(?P<up>t?(?:u?[nwcp]|[nwcp]u)t?)"
_PAUSE = "[,&=?SRT]"
_GAP = "[,&=?SRTHI]*"
_DEALER_HAS = "[DV][DVH,&=]*"
_SENTENCES = [
    re.compile(pattern)
    for pattern in (
        f"{_GAP}{_HAND}{_GAP}{_DEALER_HAS}{_UP}[DHF]*(?:(?!=I)(?:I[?S]|{_PAUSE}){_GAP})?",  # I have 16 against 10
        f"(?:{_GAP}(?:{_PAUSE}|(?=V)))?{_DEALER_HAS}{_UP}D?(?:{_PAUSE}|[HIVF])+{_HAND}{_GAP}",  # dealer 10, I have 16
        f"{_GAP}D[DH]*{_UP}(?=[shP]|n{_GAP}$){_HAND}(?P<unmarked>){_GAP}",  # dealer 10 16
        f"{_GAP}{_UP}[H=]*D?F{_GAP}{_HAND}{_GAP}",  # the Turkish and Japanese order
        f"{_PAUSE}*{_UP}(?:[H=]*DH*[,&=IV]|V,?I|H[,&]*I){_GAP}{_HAND}{_GAP}",  # 10 for the dealer, 16 for me
        f"{_PAUSE}*{_UP}[H=]*D{_HAND}[H=]*I{_GAP}",  # the same, with no comma
        f"{_GAP}{_HAND}{_GAP}(?:(?<=[,&=HI])|(?=.F)){_UP}[H=]*[DF]+{_GAP}",  # 16 for me, 10 for the dealer
        f"{_GAP}{_HAND}{_GAP}[DV]*{_GAP}",  # the upcard is given apart
    )
]
_UPCARD_ALONE = re.compile(f"[=?DVH]*{_UP}[DF]*{_GAP}")
_TOTAL = "[sht]*[nw][sht]*"
_CARDS = re.compile(
    "[,&=]|(?P<pair>P[nwcp](?![nwc])|(?<![nwcp])[nwcp],?P(?![nwcp]))|(?P<counted>[nw](?:x[nwcp]|p))"
    "|(?P<counted_after>^[nwcp][nw]x$)|(?P<plural>p)|(?P<one>u[nwc]|[nwc](?!P)u?)|(?P<other>.)"
)

# Translators: It is {how} in other entries. Give the letters that players type in your language.
_HOW = Sentence("Use A, 2 to 10, J, Q or K, such as 10 6 or A 7.")
_NO_CARD = Sentence("No card was named. {how}", how=_HOW)
_UNCLEAR = Sentence("I cannot tell who holds what. Write your cards, then the dealer's one card, such as A, 7 vs 9.")


class UnreadableHand(ValueError):
    """Text that cannot be read as a hand. The message is a whole sentence, fit to show to a player."""


class AmbiguousHand(UnreadableHand):
    """Text that can be read as several hands. The message lists them."""


TypedHand = tuple[Card, ...] | Total


class TypedQuestion(NamedTuple):
    hand: TypedHand
    upcard: Card
    rules: Rules
    true_count: int | None = None


class _Reading(NamedTuple):
    question: TypedQuestion  # its upcard is empty if none was named
    notes: str  # the rules and count that were typed
    possible: bool

    def __str__(self) -> str:
        """Write the reading as text that a player can send back, and that has only this reading."""
        hand, upcard, _, _ = self.question
        held = str(hand) if isinstance(hand, Total) else ", ".join([card[0] for card in hand])
        return re.sub(r"\bT\b", "10", f"{held}{upcard and f' vs {upcard[0]}'}{self.notes}")


def parse_question(
    hand_text: str, upcard_text: str = "", rules: Rules = CLASSIC, vocabulary: Vocabulary = ENGLISH_WORDS
) -> TypedQuestion:
    """Read cards or a total, the upcard, a true count, and any changes to these rules."""
    if max(len(hand_text), len(upcard_text)) > MAX_HAND_TEXT:
        raise UnreadableHand(
            Sentence("That is too long for a hand: the limit is {limit} characters.", limit=MAX_HAND_TEXT)
        )
    has_words = re.search("[a-z]{3}", fold(hand_text))
    results: list[_Reading | UnreadableHand] = []
    for words in dict.fromkeys((vocabulary, ENGLISH_WORDS)):
        pieces = split_words(hand_text, words)
        if upcard_text.strip():
            pieces += [Piece("", [(Token(Word.UPCARD_OPTION),)]), *split_words(upcard_text, words)]
        try:
            results += [each for tokens in _combinations(pieces, words) for each in _readings(tokens, rules)]
        except UnreadableHand as error:
            results.append(error)
        results.append(UnreadableHand(_UNCLEAR))
        readings = [each for each in results if isinstance(each, _Reading)]
        # The player's language decides a letter. A sentence may be English, where "on" is not the Turkish ten.
        if not has_words and any(each.question.upcard and each.possible for each in readings):
            break
    if not readings:
        raise next(each for each in results if isinstance(each, UnreadableHand))
    readings = [each for each in readings if each.question.upcard] or readings
    readings = [each for each in readings if each.possible] or readings[:1]
    distinct = {(str(each._replace(notes="")), *each.question[2:]): each for each in reversed(readings)}
    if len(distinct) > 1:
        raise _ambiguous([str(each) for each in reversed(distinct.values())])
    question = readings[0].question
    if not question.upcard:
        raise UnreadableHand(Sentence("Name the dealer's card too, such as A 7 vs 9."))
    if len(question.hand) < 2:
        raise UnreadableHand(Sentence("A hand needs at least two cards."))
    return question


def split_question(words: Sequence[str]) -> tuple[str, str]:
    """Divide the words of a command line into the hand and the upcard, which needs no "vs" there: `A 7 9`."""
    whole = " ".join(words)
    kinds = {token.kind for word in words for token in ENGLISH_WORDS.meanings.get(word.lower(), ())}
    # Cutting a sentence would misread it: "I have 10 and 6" names no upcard.
    if kinds & {Word.PLAYER, Word.HAVE, Word.AND} or len(whole) > MAX_HAND_TEXT or _is_question(whole, ""):
        return whole, ""
    cuts = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(len(words) - 1, 0, -1)]
    cuts = [cut for cut in cuts if _is_question(*cut)]
    if len(cuts) > 1 and re.match("[1-8]D", cuts[0][1]) and not re.search("(?i)[shdc]", cuts[0][0]):
        raise _ambiguous([" vs ".join(cut) for cut in cuts[:2]])  # the upcard, or the decks
    return next(iter(cuts), (whole, ""))


def _is_question(hand_text: str, upcard_text: str) -> bool:
    """Tell whether the texts name a hand and an upcard, in one way or in several."""
    try:
        parse_question(hand_text, upcard_text)
    except UnreadableHand as error:
        return isinstance(error, AmbiguousHand) and " vs " in str(error)
    return True


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read any number of cards, with no sides."""
    if len(text) > _MAX_CARDS_TEXT:
        raise UnreadableHand(f"That is too long for a list of cards: the limit is {_MAX_CARDS_TEXT:,} characters.")
    pieces = [
        piece._replace(meanings=[each for each in piece.meanings if each[0].kind not in "RT_"] or piece.meanings)
        for piece in split_words(text, ENGLISH_WORDS)
    ]
    readings = {}
    for tokens in _combinations(pieces, ENGLISH_WORDS):
        if re.search("[DV]", row_of(tokens)):
            raise UnreadableHand("List the cards with no “vs” or “dealer”, such as 5 5 K.")
        cards = _cards(tuple(token for token in tokens if token.kind not in _SKIPPED))
        readings[", ".join([card[0] for card in cards])] = cards
    if len(readings) > 1:
        raise _ambiguous(list(readings))
    return cards


def _ambiguous(readings: list[str]) -> AmbiguousHand:
    listed = " / ".join([f"`{reading}`" for reading in readings[:4]])
    return AmbiguousHand(
        Sentence("That can be read in more than one way: {readings}. Which do you mean?", readings=listed)
    )


def _not_a_card(word: str) -> UnreadableHand:
    return UnreadableHand(Sentence("“{word}” is not a card or a word that I know. {how}", word=word[:20], how=_HOW))


def _combinations(pieces: list[Piece], vocabulary: Vocabulary) -> Iterator[Meaning]:
    """Yield every way to choose one meaning for each word."""
    for piece in pieces:
        if not piece.meanings:
            raise _not_a_card(piece.typed)
    meanings = list(in_context(pieces, vocabulary))
    if math.prod(map(len, meanings)) > _MAX_COMBINATIONS:
        raise UnreadableHand(_UNCLEAR)
    for chosen in product(*meanings):
        yield tuple(token for meaning in chosen for token in meaning)


def _readings(tokens: Meaning, rules: Rules) -> Iterator[_Reading | UnreadableHand]:
    """Parse one combination of meanings as each sentence that it fits, and yield the reading or why there is none."""
    row = row_of(tokens)
    if (found := re.search("[nw],?k", row)) and int(count := tokens[found.start()].value) < 6:  # two cards, 5 4
        yield UnreadableHand(
            Sentence("I cannot tell whether that {word} is a card or a count. {how}", how=_HOW, word=count)
        )
        return
    # One card is no hand, but "a king" must not become a blackjack for that reason.
    fewest = 1 if re.match("[^DVU]*N[nwc]", row) else 2
    tokens = tuple(token for token in tokens if token.kind not in _SKIPPED)
    sentence = row_of(tokens).partition(Word.UPCARD_OPTION)[0]
    if not re.search(_PART, sentence):
        yield UnreadableHand(_NO_CARD)
    for found in filter(None, (pattern.fullmatch(sentence) for pattern in _SENTENCES)):
        try:
            upcard, (changed, true_count, notes) = _one_upcard(found, tokens), _rules_and_count(tokens, rules)
            for hand in _hands(tokens[slice(*found.span("hand"))], splitting=Word.SPLIT in sentence):
                if isinstance(hand, Total):  # "dealer 10 6" is not a total of 6
                    possible = hand.points > 10 or "unmarked" not in found.groupdict()
                else:
                    possible = len(hand) >= fewest and total(hand).points <= 21
                if possible or not isinstance(hand, Total):
                    yield _Reading(TypedQuestion(hand, upcard, changed, true_count), notes, possible)
        except UnreadableHand as error:
            yield error


def _rules_and_count(tokens: Meaning, rules: Rules) -> tuple[Rules, int | None, str]:
    """Return the rules as the text changes them, its true count, and a note of both for the player."""
    terms = [token.value for token in tokens if token.kind is Word.RULE]
    counts = {int(token.value) for token in tokens if token.kind is Word.TRUE_COUNT}
    notes = "".join([f", {term.upper()}" for term in terms] + [f", TC {count:+}" for count in counts])
    with suppress(ValueError):
        if len(counts) < 2:
            return with_terms(rules, terms), min(counts, default=None), notes
    raise UnreadableHand(
        Sentence("No table fits “{rules}”. Give each rule and the count once, and 1 to 8 decks.", rules=notes[2:])
    )


def _one_upcard(sentence: re.Match[str], tokens: Meaning) -> Card:
    """Read the upcard from the sentence, from the option after it, or from both. Empty if there is none."""
    option = tokens[sentence.end() + 1 :]
    upcards = [_upcard(_UPCARD_ALONE.fullmatch(row_of(option)), option)] if len(tokens) > sentence.end() else []
    upcards += [_upcard(sentence, tokens)] if "up" in sentence.groupdict() else []
    if len({total([card]) for card in upcards}) > 1:
        raise UnreadableHand(Sentence("That names two different cards for the dealer. Give the upcard once."))
    return next(iter(upcards), "")


def _upcard(found: re.Match[str] | None, tokens: Meaning) -> Card:
    if found:
        # One card worth 1 or 11 can only be an ace, and "against tens" is one ten.
        named = [token for token in tokens[slice(*found.span("up"))] if token.kind is not Word.TOTAL]
        named = [
            Token(Word.CARD, "A") if token.value == "11" or token == (Word.DIGITS, "1", "") else token
            for token in named
        ]
        with suppress(UnreadableHand):
            cards = _cards(tuple(t._replace(kind=Word.CARD) if t.kind is Word.PLURAL else t for t in named))
            if len(cards) == 1:
                return cards[0]
    raise UnreadableHand(Sentence("The dealer shows one card, such as 6, K or A."))


def _total(tokens: Meaning) -> Total:
    return Total(next(int(token.value) for token in tokens if token.value), Word.SOFT in row_of(tokens))


def _hands(tokens: Meaning, *, splitting: bool) -> list[TypedHand]:
    """Read the player's side as a total, as cards, or as cards with their total beside them."""
    row, first = row_of(tokens), tokens[0]
    if row == Word.BLACKJACK:
        return [("As", "Kh")]
    is_number = row in ("n", "w", "c") and first.value.isdecimal() and not first.suit and 4 <= int(first.value) <= 21
    if is_number or (len(row) > 1 and re.fullmatch(_TOTAL, row)):
        pair = splitting and is_number and int(first.value) <= 10  # should I split 8
        return [_total(tokens), *([_cards((first, first))] if pair else [])]
    if re.fullmatch("P[,&=nwc]{2,}|[,&=nwc]{2,}P", row) and len({token.value for token in tokens} - {""}) == 1:
        return [_cards((next(token for token in tokens if token.value),) * 2)]  # a pair, 8 and 8
    hands: list[TypedHand] = []
    for stated in filter(None, (re.match(f"{_TOTAL}[,&=]*", row), re.search(f"[,&=]*{_TOTAL}$", row))):
        points, soft = _total(tokens[stated.start() : stated.end()])
        with suppress(UnreadableHand):
            cards = _cards(tokens[: stated.start()] + tokens[stated.end() :])
            fits = total(cards) == (points, soft) or (total(cards).points == points and not {*"sh"} & {*stated[0]})
            if fits and len(cards) > 1 and (points > 10 or {*"sht="} & {*stated[0]}):
                hands.append(cards)
    try:
        return [*hands, _cards(tokens)]
    except UnreadableHand:
        if not hands:
            raise
        return hands


def _cards(tokens: Meaning) -> tuple[Card, ...]:
    """Read a list of cards. Suits change no odds, so a card typed without one is given any."""
    cards: list[tuple[str, str]] = []
    for found in _CARDS.finditer(row_of(tokens)):
        if not found.lastgroup:
            continue
        if found.lastgroup == "other":
            raise UnreadableHand(_UNCLEAR)
        item = tokens[found.start() : found.end()]
        values = [token.value for token in item if token.kind in "nwcp"]
        count = {"one": 1, "pair": 2, "plural": 2}.get(found.lastgroup) or int(
            values.pop(0 if found.lastgroup == "counted" else 1)
        )
        if re.fullmatch("1[1-9]|2[01]", values[0]):
            raise UnreadableHand(
                Sentence(
                    "{word} looks like a total. Give a total alone, as in {word} vs 10, or name each card.",
                    word=values[0],
                )
            )
        if not re.fullmatch("(10|[2-9AJQK])+", values[0]) or not 0 < count <= 128:
            raise _not_a_card(" ".join(token.value for token in item if token.value))
        if found.lastgroup == "pair" and len(values[0].replace("10", "T")) > 1:  # pair 88
            count = 1
        suit = "".join([token.value if token.kind is Word.SUIT else token.suit for token in item])[:1]
        cards += [(rank, suit) for rank in values[0].replace("10", "T")] * count
    if not cards:
        raise UnreadableHand(_NO_CARD)
    return tuple(rank + (suit or SUITS[at % len(SUITS)]) for at, (rank, suit) in enumerate(cards))
