"""Removes the differences in typed text that carry no meaning."""

import re
import unicodedata

_PLAIN = str.maketrans("ıłŁøđ’´、・。−–—‐", "ilLod'',,.----") | {ord("ß"): "ss"}
# Accents, and the invisible marks that phones put around symbols and right-to-left text.
_MARKS = re.compile("[\u0300-\u036f\u200b-\u200f\u202a-\u202e\u2066-\u2069\u20e3\ufe0e\ufe0f\ufeff]")


def plain(text: str) -> str:
    """Drop accents, full width and extra spaces, and write digits in ASCII. A superscript stays: 10² is not 102."""
    chars = [c if unicodedata.category(c) == "No" else unicodedata.normalize("NFKD", c) for c in text.translate(_PLAIN)]
    text = unicodedata.normalize("NFC", _MARKS.sub("", "".join(chars))).translate(_PLAIN)
    return " ".join(re.sub(r"\d", lambda digit: str(int(digit[0])), text).split())


def fold(text: str) -> str:
    """Make the text plain and lower case."""
    return plain(text).lower()
