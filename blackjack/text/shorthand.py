"""Reads rules in the usual shorthand, such as "6D H17 DAS LS" or "2 decks 6:5"."""

import re
from contextlib import suppress

from blackjack.rules import CLASSIC, TABLES, Rules, table_named
from blackjack.text.normalise import fold

_NO = "(?:n|no[ -]?)"
_DECKS = ("one|single", "two|double", "three", "four", "five", "six", "seven", "eight")
_PAYS = "(?:(?:blackjack|bj) ?)?(?:pays )?"
_SOFT_17 = "(?:on )?(?:a )?soft 17"

# A pattern, and the rule that it sets. Where two match, the first wins.
_TERMS: list[tuple[str, str, object]] = [
    *[(f"{n}d|(?:{n}|{words})[ -]?decks?", "decks", n) for n, words in enumerate(_DECKS, 1)],
    ("sd", "decks", 1),
    ("dd", "decks", 2),
    (f"(?:dealer )?(?:h-?17|(?:hits|must hit) {_SOFT_17})", "hit_soft_17", True),
    (f"(?:dealer )?(?:s-?17|(?:stands|must stand) (?:{_SOFT_17}|on all 17s?))", "hit_soft_17", False),
    *[
        (f"{_PAYS}{a} ?(?::|to) ?{b}|{_PAYS}pays {a}[/-]{b}", "blackjack_pays", f"{a}:{b}")
        for a, b in ("32", "65", "11")
    ],
    ("doa|da2|double any two", "double_on", "any"),
    ("d9(?:-11)?", "double_on", "9-11"),
    ("d10(?:-11)?", "double_on", "10-11"),
    ("nsp|no split(?:ting)?", "max_hands", 1),
    *[(f"sp{n}|spl{n - 1}|split to {n} hands", "max_hands", n) for n in (2, 3, 4)],
    *[
        (f"{'' if allowed else _NO}(?:{pattern})", rule, allowed)
        for pattern, rule in (
            ("das|double after split", "double_after_split"),
            ("rsa|resplit aces", "resplit_aces"),
            ("hsa|hit split aces", "play_split_aces"),
            ("lsr?|surr|(?:late |with )?surrender(?: allowed)?", "surrender"),
            ("peek|hole card", "hole_card"),
        )
        for allowed in (True, False)
    ],
    ("nsr?", "surrender", False),
    ("e?nhc", "hole_card", False),
    ("no insurance", "insurance", False),
]
TERM = re.compile(f"(?:{'|'.join([*TABLES, *(pattern for pattern, _, _ in _TERMS)])})(?![a-z0-9])")


def with_terms(rules: Rules, terms: list[str], **given: object) -> Rules:
    """Apply matches of `TERM`. A table's name replaces the rules, and the other terms and `given` change them."""
    changes: dict[str, object] = {}
    for term in terms:
        known = [(rule, value) for pattern, rule, value in _TERMS if re.fullmatch(pattern, term)]
        if not (known or term in TABLES):
            raise ValueError(f"no table has {term}")
        rule, value = ("name", term) if term in TABLES else known[0]
        if changes.setdefault(rule, value) != value:
            raise ValueError(f"{term.upper()} contradicts an earlier rule")
    return TABLES.get(str(changes.pop("name", "")), rules).overridden(**changes | given)


def parse_table(text: str, **given: object) -> Rules:
    """Read a table's name, or shorthand for changes to `classic`. Rules in `given` win over both."""
    with suppress(ValueError):
        text = table_named(text).name
    if text in TABLES:
        return TABLES[text].overridden(**given)
    folded = fold(text[:1000])
    unknown = re.findall(r"[^\s,;/|+&.()]+", TERM.sub(" ", folded))
    if unknown or not TERM.search(folded) or len(text) > 1000:
        raise ValueError(
            f"there is no table or rule {(unknown or [text])[0][:20]!r}; the tables are {', '.join(TABLES)}, "
            "and rules are written as in '6D H17 DAS LS' or '2 decks 6:5'"
        )
    return with_terms(CLASSIC, TERM.findall(folded), **given)
