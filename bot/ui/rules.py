"""The words in which players read each house rule and each choice of table."""

from collections.abc import Callable
from typing import Any, NamedTuple

from blackjack.rules import HOUSE_RULES, DoubleOn, Rules
from bot.language import Language, phrase
from bot.ui import hands
from bot.ui.components import dotted
from bot.ui.hands import TABLE_NAMES
from db.servers import MINE, SAVED


class RuleWords(NamedTuple):
    label: str  # for the console
    words: Callable[[Language, Any], str]  # describes a value, in words that need no label


def _either(no: str, yes: str) -> Callable[[Language, bool], str]:
    return lambda language, value: language(yes if value else no)


def double_totals(say: Language, on: DoubleOn) -> str:
    low, high = on.split("-")
    return hands.span(say, low, high)


def _doubling(say: Language, on: DoubleOn) -> str:
    if on is DoubleOn.ANY:
        return say("double on any two cards")
    return say("double on hard {totals}", totals=double_totals(say, on))


def _splitting(say: Language, most: int) -> str:
    return say("split to {two_to_four} hands", two_to_four=most) if most > 1 else say("no splitting")


RULE_WORDS = {
    # Translators, for each: A house rule, for a list of them and for a menu. At most 45 characters.
    "decks": RuleWords("Decks", lambda say, decks: say.plural("{count} deck", "{count} decks", decks)),
    "hit_soft_17": RuleWords("Soft 17", _either(phrase("dealer stands on soft 17"), phrase("dealer hits soft 17"))),
    "blackjack_pays": RuleWords("Blackjack pays", lambda say, odds: say("blackjack pays {odds}", odds=odds)),
    "double_on": RuleWords("Doubling", _doubling),
    "max_hands": RuleWords("Splitting", _splitting),
    "double_after_split": RuleWords(
        "Double after split", _either(phrase("no double after split"), phrase("double after split"))
    ),
    "play_split_aces": RuleWords(
        "Split aces", _either(phrase("split aces get one card"), phrase("split aces play on"))
    ),
    "resplit_aces": RuleWords("Resplit aces", _either(phrase("aces split once"), phrase("aces split again"))),
    "surrender": RuleWords("Surrender", _either(phrase("no surrender"), phrase("surrender"))),
    "insurance": RuleWords("Insurance", _either(phrase("no insurance"), phrase("insurance"))),
    "hole_card": RuleWords("Hole card", _either(phrase("no hole card"), phrase("dealer peeks for blackjack"))),
}


_CHOICE_NAMES = TABLE_NAMES | {
    MINE: phrase("My own table", context="menu"),
    SAVED: phrase("The server's own table", context="menu"),
}


def choice_name(say: Language, choice: str) -> str:
    """Return a table's name for a menu."""
    return say(_CHOICE_NAMES[choice])


def rule_phrases(say: Language, rules: Rules) -> list[str]:
    """Describe each rule that can come up at this table."""
    return [RULE_WORDS[rule.field].words(say, rule.of(rules)) for rule in HOUSE_RULES if rule.matters(rules)]


def full_table_line(say: Language, rules: Rules) -> str:
    """Describe a table in one line. Unlike `hands.table_line`, it lists every rule of a custom table."""
    if rules.preset:
        return hands.table_line(say, rules)
    return dotted(hands.rules_name(say, rules), say.series(rule_phrases(say, rules)))
