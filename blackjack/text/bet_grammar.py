"""Reads a bet as people type it, in any language: "50", "$1,000", "1.5k", "half", "25%"."""

import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction

from blackjack.bets import BadBet, BetProblem, check_bet, named_bets, require_minimum
from blackjack.chips import CHIP
from blackjack.rules import Rules
from blackjack.text.hand_words import Words, any_of, words_in
from blackjack.text.normalise import fold

MAX_BET_TEXT = 32
# Chips have no value, so any money means chips. `_clean` has made every currency sign a $.
_MONEY = (
    r"(?:(?:(?<![a-zß-ž])(?:[acrs]|us|ca|au|nz|hk|mx|nt))?\$|(?:dollar|buck|euro|pound|peso|rupee|franc|ro?uble|zloty)s?"
    "|chips?|quid|yen|won|yuan|lira|reais|usd|eur|gbp|jpy|krw|cny|rmb|brl|pln|rub|try|uah|inr|chf|cad|aud|nzd|mxn|ars|cop"
    r"|clp|sek|nok|dkk|czk|huf|zl|tl|kr|kc|ft|rs|rp|руб|р|грн|円|えん|元|ドル|ユーロ|ウォン|원|엔|달러|유로)\.?"
)
_WITH_MONEY = re.compile(rf"\+?(?:{_MONEY} ?)?(.*?)(?:[.,]-)?(?: ?{_MONEY})?")
_CJK_DIGITS = str.maketrans(
    "〇零一二三四五六七八九영일이삼사오육칠팔구십백천만萬", "001234567890123456789十百千万万", " "
)
# Each unit, largest first, may follow a number of its own: 5백, 1万5千, 二百五十.
_CJK_UNITS = {"万": 10_000, "千": 1_000, "百": 100, "十": 10}
# Bets are whole, so a point or a comma before exactly three digits can only mark thousands.
_GROUPED = re.compile(
    r"(?P<whole>(?!0+[.,])[0-9]{1,3}(?:(?:[, '][0-9]{3})+|(?:\.[0-9]{3})+))(?:[.,](?P<part>[0-9]{1,2}))?"
)
_PLAIN = re.compile(r"(?=[.,]?[0-9])(?P<whole>[0-9]*)(?:[.,](?P<part>[0-9]*))?")
NAMED_BETS = {
    # Translators, for each: What players may type, with commas between. The bot suggests the first.
    "min": Words("min, minimum"),
    "half": Words("half"),
    "max": Words("max, maximum"),
    "all": Words("all, all in, everything"),
}
# Translators: After a number, as in 2k.
_THOUSAND = Words("k, thousand")
# Translators: After a number, in every form. Add the names of your money.
_CHIPS = Words("chip, chips")
_PERCENT = Words("percent")
# Discord sends a suggestion's label in place of its value when a command is pasted or edited.
_SUGGESTION = re.compile(r"[^\W\d]\D*\(([0-9., ]+)\)")


def _squeezed(text: str) -> str:
    return re.sub(r"(?<=\w)[ _!.'-]+", "", text)


class BetWords:
    """The words for bets in one language, together with the English ones."""

    def __init__(self, translate: Callable[[str], str] = str, *, decimal_comma: bool = False) -> None:
        def any_word(entry: Words) -> str:
            return any_of(words_in(f"{entry},{fold(translate(entry))}")) + r"\.?"

        self.named = {"minbet": "min", "maxbet": "max"}
        for language in (str, translate):
            self.named |= {
                _squeezed(word): bet for bet, entry in NAMED_BETS.items() for word in words_in(fold(language(entry)))
            }
        self.chips = re.compile(f" ?{any_word(_CHIPS)} ?")
        after_comma = "+" if decimal_comma else "{1,2}"
        self.thousands = re.compile(
            rf"([0-9]*\.[0-9]+|[0-9]+(?:,[0-9]{after_comma})?) ?(?:{any_word(_THOUSAND)}|grand)"
        )
        percent = f"(?:%|per cent|{any_word(_PERCENT)})"
        self.share = re.compile(f"(.+?) ?{percent}|{percent} ?(.+)")  # Turkish puts the sign first


ENGLISH_BET_WORDS = BetWords()


def _clean(text: str) -> str:
    """Fold case and width, and make every currency sign a $."""
    folded = fold(text) if len(text) <= 8 * MAX_BET_TEXT else ""
    return "".join(["$" if unicodedata.category(char) == "Sc" and char != "¢" else char for char in folded])


def _decimal(found: re.Match[str] | None) -> Fraction | None:
    return Fraction(f"0{re.sub('[^0-9]', '', found['whole'])}.{found['part'] or 0}") if found else None


def _read_chips(text: str, words: BetWords) -> Fraction | None:
    """Read a number, with any word for money around it. Return None if the text is anything else."""
    bare = _WITH_MONEY.fullmatch(text)
    if bare is None or len(text) > MAX_BET_TEXT:
        return None
    if found := words.thousands.fullmatch(bare[1]):
        return Fraction(found[1].replace(",", ".")) * 1000
    return _number(bare[1] if bare[1].isascii() else bare[1].translate(_CJK_DIGITS))


def _number(text: str, below: int = 10**MAX_BET_TEXT) -> Fraction | None:
    """Read digits, with any Japanese or Korean units. Return None unless the number is under `below`."""
    number = _decimal(_GROUPED.fullmatch(text) or _PLAIN.fullmatch(text))
    if unit := next((unit for unit in _CJK_UNITS if unit in text), None):
        times, _, rest = text.partition(unit)
        high, low = _number(times or "1", _CJK_UNITS[unit] * 10), _number(rest or "0", _CJK_UNITS[unit])
        number = None if high is None or low is None else high * _CJK_UNITS[unit] + low
    return number if number is not None and number < below else None


def read_money(text: str) -> Fraction | None:
    """Read a number such as "50", "$7.50", "1,000" or "1.5k". Return None if the text is anything else."""
    return _read_chips(_clean(text), ENGLISH_BET_WORDS)


def read_amount(text: str) -> int | None:
    """Read whole chips and return tenths, or None if the text is anything else."""
    amount = read_money(text)
    return int(amount) * CHIP if amount is not None and amount.denominator == 1 else None


def parse_bet(text: str, rules: Rules, balance: int, words: BetWords = ENGLISH_BET_WORDS) -> int:
    """Read a bet and return it in tenths. Raise BadBet if it cannot be read, or the limits or the balance forbid it."""
    require_minimum(rules, balance)
    if text.isascii() and text.isdecimal() and len(text) <= MAX_BET_TEXT:  # as nearly all are
        return check_bet(int(text) * CHIP, rules, balance)
    text = _clean(text)
    if suggestion := _SUGGESTION.fullmatch(text):
        text = suggestion[1]
    name = words.named.get(_squeezed(text))
    text = words.chips.sub(" ", text).strip()
    if bet := named_bets(rules, balance).get(name or words.named.get(_squeezed(text), "")):
        return bet
    share = words.share.fullmatch(text) if len(text) <= MAX_BET_TEXT else None
    if share and (percent := _decimal(_PLAIN.fullmatch(share[1] or share[2]))) is not None:
        if percent > 100:
            raise BadBet(BetProblem.ABOVE_BALANCE, rules, balance)
        # Like "half" and "all", a share stops at the maximum.
        return check_bet(min(balance * percent // (100 * CHIP) * CHIP, rules.max_bet), rules, balance)
    if (amount := _read_chips(text, words)) is None:
        is_negative = text.startswith("-") and _read_chips(text[1:].strip(), words) is not None
        raise BadBet(BetProblem.BELOW_MINIMUM if is_negative else BetProblem.UNREADABLE, rules, balance)
    if amount.denominator != 1:
        raise BadBet(BetProblem.NOT_WHOLE, rules, balance)
    return check_bet(int(amount) * CHIP, rules, balance)
