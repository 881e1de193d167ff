"""Reads a count or a number of decks as people type it: "+3", "minus two", "2,5", "2½ decks"."""

import re
from fractions import Fraction

from blackjack.text.hand_words import Vocabulary, Word
from blackjack.text.normalise import fold

_SIGNS = str.maketrans("‒―ー➖➕", "----+")  # beyond those that `fold` knows


def read_number(text: str, vocabulary: Vocabulary) -> Fraction | None:
    """Return the one number that the text holds, or None."""

    def words(kind: Word) -> dict[str, str]:
        return {
            word: each.value for word, tokens in vocabulary.meanings.items() for each in tokens if each.kind is kind
        }

    def any_word(kind: Word) -> str:
        return "|".join(map(re.escape, words(kind)))

    squeezed = re.sub(r"(?<!\d) | (?!\d)", "", fold(text).translate(_SIGNS))  # "1 2" must not become 12
    found = re.fullmatch(
        rf"(?:{any_word(Word.TRUE_COUNT)}|rc|runningcount)?[:=]?(?:about|around|~)?"
        rf"(?:(?P<minus>-|neg|{any_word(Word.MINUS)})|\+|positive|{any_word(Word.AND)})?"
        rf"(?P<whole>\d{{1,3}}|{any_word(Word.NUMBER)})?"
        r"(?:[.,](?P<part>\d\d?)|(?:and|(?<=\d)-)?a? ?(?P<half>½|(?<!\d)1/2|halfa?|point(?:five|5)))?"
        rf"(?:{any_word(Word.DECKS)})?(?:left)?[.!]?",
        squeezed,
    )
    if not found or not any(found.group("whole", "part", "half")):
        return None
    whole = words(Word.NUMBER).get(found["whole"], found["whole"] or "0")
    number = Fraction(f"{whole}.{found['part'] or (5 if found['half'] else 0)}")
    return -number if found["minus"] else number
