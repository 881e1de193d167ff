"""Hands as people type them: "A 7", "a,7", "10-6", "K♠ 6♥", "T6"."""

import re
import unicodedata

from blackjack.cards import RANKS, SUITS, Card, parse_card, plain_suits

MAX_HAND_TEXT = 100

_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_WORDS = dict(zip(_NAMES.split(), RANKS.lower(), strict=True)) | dict.fromkeys(("and", "v", "vs", "against"), "")
_CARD = re.compile(r"(10|[a2-9tjqk]) ?([shdc]?)")
_HOW = "Use A, 2 to 10, J, Q or K, such as 10 6 or A 7."


class UnreadableHand(ValueError):
    """The message is a whole sentence, fit to show."""


def parse_hand(text: str) -> tuple[Card, ...]:
    """Suits change no odds, so a card typed without one is given any."""
    if len(text) > MAX_HAND_TEXT:
        raise UnreadableHand(f"That is too long for a hand: the limit is {MAX_HAND_TEXT} characters.")
    words = re.findall(r"[^\W_]+", plain_suits(unicodedata.normalize("NFKC", text)).lower())
    for word in words:
        if re.fullmatch(r"1[1-9]|2[01]", word):
            raise UnreadableHand(f"{word} looks like a total. Name each card instead, such as 10 6 or A 7.")
    cleaned = " ".join(_WORDS.get(word, word) for word in words)
    if _CARD.sub("", cleaned).strip():
        raise UnreadableHand(f"That is not a card I know. {_HOW}")
    if not (found := _CARD.findall(cleaned)):
        raise UnreadableHand(f"No card was named. {_HOW}")
    return tuple(parse_card(rank + (suit or SUITS[index % len(SUITS)])) for index, (rank, suit) in enumerate(found))


def parse_upcard(text: str) -> Card:
    cards = parse_hand("A" if text.strip() in ("1", "11") else text)  # one card worth either can only be an ace
    if len(cards) > 1:
        raise UnreadableHand("The dealer shows one card, such as 6, K or A.")
    return cards[0]
