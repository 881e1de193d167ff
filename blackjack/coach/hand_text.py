"""Hands as people type them: "A 7", "10-6", "K♠ 6♥", "a ten and a six", "pair of 8s", "soft 18", "A7 vs 9"."""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

from blackjack.cards import RANKS, SUITS, Card, Total, parse_card, plain_suits
from blackjack.sentence import Sentence

MAX_HAND_TEXT = 100
_MAX_CARDS_TEXT = 5_000

_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_RANK_OF = dict(zip(_NAMES.split(), RANKS.lower(), strict=True)) | {"deuce": "2"}
_PLURALS = {f"{name}{'es' if name == 'six' else 's'}": rank for name, rank in _RANK_OF.items()}
_TEENS = "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty twentyone"
_NUMBERS = {name: number for number, name in enumerate([*_NAMES.split()[1:10], *_TEENS.split()], 2)}
_FILLERS = {"i", "have", "got", "hold", "my", "hand", "is", "of", "the", "has", "shows", "showing", "up", "upcard"}

_CARD = re.compile(r"(10|[a2-9tjqk]) ?([shdc]?)")
# Words that cards happen to spell.
_NOT_CARDS = re.compile(r"\b(?:[Tt]hat|[Tt]ask|[Aa]sk|[Aa]ct)\b|\w\W+at\b|\bat\W+\w")
_LONE_ARTICLE = re.compile(r"\s*(?i:(.*\b(?:have|got|hold|is)\s+))?a\s+(10|[2-9jqkJQK]|[A-Za-z]{3,})\W*")  # I have a 9
_SUIT_NAME = re.compile(r"(?: of)? (spade|heart|diamond|club)s?\b", re.IGNORECASE)
_AND = re.compile(r"\b(?:and|with|plus)\b|&", re.IGNORECASE)
_AGAINST = re.compile(r"\b(?:versus|against|dealer(?:['’]?s)?)\b|v(?!e)s?", re.IGNORECASE)
# Translators: It is {how} in other entries. Give the letters that players type in your language.
_HOW = Sentence("Use A, 2 to 10, J, Q or K, such as 10 6 or A 7.")


class UnreadableHand(ValueError):
    """The message is a whole sentence, fit to show."""


class Question(NamedTuple):
    hand: tuple[Card, ...] | Total
    upcard: Card


def parse_question(hand_text: str, upcard_text: str = "") -> Question:
    """Cards or a total, and the upcard, which either text may name."""
    held, against = _sides(hand_text)
    if not _words(held):  # dealer 10, I have 16
        against, held = _upcard_first(against)
    if re.fullmatch(r"\s*(10|[2-9jqk])s\s*", held, re.IGNORECASE):  # one card is no hand, so this is a plural
        held = f"pair {held}"
    elif _words(held.lower()) in (["blackjack"], ["a", "blackjack"], ["bj"]):
        held = "A K"
    hand = _total(held) or _cards(held, at_least=2)
    upcards = [parse_upcard(text) for text in (upcard_text, against) if text.strip()]
    if not upcards:
        raise UnreadableHand(Sentence("Name the dealer's card too, such as A 7 vs 9."))
    if len({re.sub("[JQK]", "T", card[0]) for card in upcards}) > 1:
        raise UnreadableHand(Sentence("That names two different cards for the dealer. Give the upcard once."))
    return Question(hand, upcards[0])


def _upcard_first(text: str) -> tuple[str, str]:
    first, *rest = re.split(r"[,;]|\band\b|(?=\b(?:I|my)\b)", text, maxsplit=1, flags=re.IGNORECASE)
    if not rest and len(words := _words(text)) == 2 and _total(words[1]):  # dealer 10 16
        return words[0], words[1]
    return first, "".join(rest)


def parse_hand(text: str) -> tuple[Card, ...]:
    """Suits change no odds, so a card typed without one is given any. What follows "vs" is not in the hand."""
    return _cards(_sides(text)[0], at_least=2)


def parse_cards(text: str) -> tuple[Card, ...]:
    """Any number of them, with no sides. Only the console takes these."""
    if len(text) > _MAX_CARDS_TEXT:
        raise UnreadableHand(f"That is too long for a list of cards: the limit is {_MAX_CARDS_TEXT:,} characters.")
    if names_upcard(text):
        raise UnreadableHand("List the cards with no “vs” or “dealer”, such as 5 5 K.")
    return _cards(_with_plain_suits(text), at_least=2)


def parse_upcard(text: str) -> Card:
    text = " ".join(_sides(text))
    # One card worth either can only be an ace.
    cards = _cards("A" if _words(text.lower()) in (["1"], ["11"]) else text, at_least=1)
    if len(cards) > 1:
        raise UnreadableHand(Sentence("The dealer shows one card, such as 6, K or A."))
    return cards[0]


def names_upcard(text: str) -> bool:
    return _AGAINST.search(text) is not None


def _sides(text: str) -> tuple[str, str]:
    """The player's and the dealer's."""
    if len(text) > MAX_HAND_TEXT:
        raise UnreadableHand(
            Sentence("That is too long for a hand: the limit is {limit} characters.", limit=MAX_HAND_TEXT)
        )
    held, *against = _AGAINST.split(_with_plain_suits(text))
    if len(against) > 1:  # "against a dealer 9": only the last part can hold the card
        against = [part for part in against[:-1] if part.strip() not in ("a", "an")] + against[-1:]
    return held, " ".join(against)


def _with_plain_suits(text: str) -> str:
    # A suit that was a symbol or a name stands apart, so that only a typed "8s" can be taken for a plural.
    text = plain_suits(re.sub("[♠-♧❤]", r" \g<0> ", unicodedata.normalize("NFKC", text)))
    text = _SUIT_NAME.sub(lambda suit: f" {suit[1][0]}", text)
    return re.sub(r"(?<=\w)['’]s\b", "s", text)


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W_]+", text) if word.lower() not in _FILLERS]


def _total(text: str) -> Total | None:
    plain = " ".join(_words(text.lower())).replace("twenty one", "twentyone")
    found = re.fullmatch(r"(an? )?(hard|soft|total|[hs](?=\d))? ?(\d+|[a-z]+)(?: (hard|soft|total))?", plain)
    if not found:
        return None
    points = int(found[3]) if found[3].isdecimal() else _NUMBERS.get(found[3])
    kind = found[2] or found[4]
    # Unless called a total, "a 7" is an ace and a seven, and "88" is two cards.
    if points is None or not (kind or (11 if found[1] else 4) <= points <= 21):
        return None
    return Total(points, kind in ("soft", "s"))


class _Item(NamedTuple):
    """The words between two separators or "and"s, as typed."""

    words: list[str]
    after_and: bool


def _cards(text: str, *, at_least: int) -> tuple[Card, ...]:
    """`at_least` settles what could be read two ways: "a six" is two cards in a hand, and one as an upcard."""
    items = [
        _Item(words, after_and=index > 0 and place == 0)
        for index, clause in enumerate(_AND.split(text))
        for place, words in enumerate(filter(None, map(_words, re.split("[,;+/-]", clause))))
    ]
    if at_least > 1 and (lone := _LONE_ARTICLE.fullmatch(text)) and (lone[1] or lone[2].lower() in _RANK_OF):
        raise _unclear_ace(lone[2])
    cleaned = " ".join([symbol for item in items for symbol in _symbols(_without_articles(item, items, at_least))])
    if _NOT_CARDS.search(text) or _CARD.sub("", cleaned).strip():
        raise UnreadableHand(Sentence("That is not a card I know. {how}", how=_HOW))
    if not (found := _CARD.findall(cleaned)):
        raise UnreadableHand(Sentence("No card was named. {how}", how=_HOW))
    return tuple(parse_card(rank + (suit or SUITS[index % len(SUITS)])) for index, (rank, suit) in enumerate(found))


def _without_articles(item: _Item, items: list[_Item], at_least: int) -> list[str]:
    """Each "a" before a card is dropped or kept as an ace. Raises if it could well be either."""
    words = [word.lower() for word in item.words]
    if len(words) > 1 and words[0] == "a" and _is_one_card(words[1:]):
        return words[1:] if _opens_with_article(item, items, at_least) else ["ace", *words[1:]]
    each_after_a = len(words) % 2 == 0 and {*words[::2]} <= {"a", "an"}
    if len(words) >= 4 and each_after_a and all(_is_one_card([word]) for word in words[1::2]):
        if {*words[1::2]} <= _RANK_OF.keys():  # a ten a six
            return words[1::2]
        if item.words[2] == "a":  # a 10 a 6
            raise _unclear_ace(words[1])
    for word, following in pairwise(words):
        if word == "a" and following in _RANK_OF:
            raise _unclear_ace(following)
    return words


def _opens_with_article(item: _Item, items: list[_Item], at_least: int) -> bool:
    typed_a, card = item.words[0], item.words[1].lower()
    if len(items) == 1:
        return at_least == 1 and (card in _RANK_OF or typed_a == "a")
    all_open_so = all(len(each.words) > 1 and each.words[0].lower() in ("a", "an") for each in items)
    # Phones capitalise the first word, so only a later capital A speaks for an ace.
    if card in _RANK_OF or ((all_open_so or item.after_and) and (item is items[0] or typed_a == "a")):
        return True
    if all_open_so or any(each.after_and or _RANK_OF.keys() & map(str.lower, each.words) for each in items):
        raise _unclear_ace(card)
    return False


def _is_one_card(words: list[str]) -> bool:
    return _CARD.fullmatch(" ".join([_RANK_OF.get(word, word) for word in words])) is not None and words != ["a"]


def _unclear_ace(following: str) -> UnreadableHand:
    return UnreadableHand(
        Sentence(
            "I cannot tell whether the “a” before {following} is an ace. Put commas between the cards, such as A, 7, "
            "3.",
            following=following,
        )
    )


def card_or_count(word: str) -> UnreadableHand:
    return UnreadableHand(
        Sentence("I cannot tell whether that {word} is a card or a count. {how}", how=_HOW, word=word)
    )


def _count(word: str, following: str) -> int | None:
    """In "pair 5s", "five 5s" and "16 tens", but not in "5 5s", which is two cards."""
    if following in _PLURALS and re.fullmatch(r"[1-9][0-9]?", word):
        return int(word)
    return 2 if word == "pair" else _NUMBERS.get(word)


def _symbols(words: list[str]) -> list[str]:
    """Ranks and suits for a run of words."""
    words = list(words)
    symbols: list[str] = []
    while words:
        word, following = words.pop(0), words[0] if words else ""
        several = _PLURALS.get(following) or (following[:-1] if re.fullmatch(r"(10|[a2-9tjqk])s", following) else "")
        if word == "an" or (word == "a" and following == "pair"):
            continue
        if several and (count := _count(word, following)):
            symbols += [several] * count
            words.pop(0)
        elif word in ("2", "3", "4") and several and not symbols and len(words) == 1:
            raise card_or_count(word)
        elif word == "pair" and following:
            pair = _RANK_OF.get(words[0], words[0])
            symbols += [pair] * (2 if _CARD.fullmatch(pair) else 1)
            words.pop(0)
        elif word in _PLURALS:
            symbols += [_PLURALS[word]] * 2
        elif re.fullmatch(r"1[1-9]|2[01]", word):
            raise UnreadableHand(
                Sentence(
                    "{word} looks like a total. Give a total alone, as in {word} vs 10, or name each card.", word=word
                )
            )
        else:
            symbols.append(_RANK_OF.get(word, word))
    return symbols
