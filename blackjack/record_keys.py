"""Tells a misspelt key in a record from an extra key of the writer's own, which is ignored."""

import re
import unicodedata
from collections.abc import Collection

from blackjack.rules import RULE_KEYS

# What players and other programs call these keys, in letters and digits alone.
_OTHER_NAMES = {
    "decks": "deck",
    "hit_soft_17": "h17 s17 hit17 hitsoft dealerh17",
    "blackjack_pays": "bjpays bjpayout blackjackpayout pays",
    "double_on": "double doubling doubledown doublerule",
    "max_hands": "split splits maxsplits resplit splitlimit maxsplithands",
    "double_after_split": "das ndas doubleafter",
    "play_split_aces": "hsa hitsplitaces drawtosplitaces splitaces",
    "resplit_aces": "rsa nrsa",
    "surrender": "ls",
    "insurance": "insure",
    "hole_card": "enhc nhc hole peek dealerpeeks",
    "min_bet": "min minimum minimumbet betmin tablemin",
    "max_bet": "max maximum maximumbet betmax tablemax",
    "table": "tablename preset",
    "cards": "shoe",
    "phrase": "passphrase clientseed",
    "moves": "actions decisions",
    "balance": "bankroll startingbalance",
    "bet": "stake wager",
}
# Prefixes and suffixes that do not change which rule is meant, as in allow_surrender and num_decks.
_FILLER = re.compile(
    r"^(allow|can|may|has|use|offer|late|early|no|numberof|num|n(?=d))|(allowed|offered|enabled|count)$"
)
# Each is one typo from a required key. Ignoring it is safe, as a record that lacks the key is refused anyway.
_ORDINARY_WORDS = ("best", "beta", "speed", "stats")


def normalise_key(key: str) -> str:
    """Drop a key's case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", key).casefold())


def likely_key(key: str, known: Collection[str]) -> str | None:
    """Return the known key that this one was probably meant to be, or None if it resembles none."""
    if (typed := normalise_key(key)) in _ORDINARY_WORDS:
        return None
    names = {normalise_key(each): each for each in known}
    names |= {name: each for each in known for name in _OTHER_NAMES.get(each, "").split()}
    if typed in names:
        return names[typed]
    if "hit_soft_17" in known and re.search("soft(17|seventeen)", typed):
        return "hit_soft_17"
    if (rule := names.get(_FILLER.sub("", typed))) in RULE_KEYS:
        return rule
    for typos in (1, 2):
        for name, meant in names.items():
            allowed = _typos_allowed(name, typed, is_key=name == normalise_key(meant))
            if typos <= allowed and _within(typos, typed, name):
                return meant
    return None


def _typos_allowed(name: str, typed: str, *, is_key: bool) -> int:
    """Return how many typos still count as this name. A short one allows few: "net" is not a misspelt "bet"."""
    if (len(name) < 7 and not is_key) or (len(name) < 5 and len(typed) == len(name)):
        return 0
    return 1 if len(name) < 10 else 2


def _within(typos: int, typed: str, name: str) -> bool:
    """Tell whether this many dropped, added, mistyped or swapped letters can turn the name into what was typed."""
    while name and typed[:1] == name[0]:
        typed, name = typed[1:], name[1:]
    if not typos or typed == name:
        return typed == name
    undone = (typed[1:], name[:1] + typed, name[:1] + typed[1:], typed[1::-1] + typed[2:])
    return any(_within(typos - 1, each, name) for each in undone)
