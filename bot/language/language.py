"""A language, which every screen takes as its first argument, `say`. Calling it translates an English sentence.

`make catalogues` finds the English by its place in a call to `say`, one of its methods, `phrase`, `label_phrase` or
`Refusal`, so it must be a literal there. Whatever varies, users' text above all, goes in as a named value.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from blackjack import chips
from blackjack.text.sentence import Sentence

BUTTON, MENU, COMMAND, FRACTION = "button", "menu", "command", "fraction"  # contexts

Key = tuple[str, str]  # a context and the English


class Phrase(str):
    context = ""


def phrase(english: str, *, context: str = "") -> Phrase:
    """Mark a constant for translation. Pass it to `say` when it is shown."""
    marked = Phrase(english)
    marked.context = context
    return marked


def label_phrase(english: str) -> Phrase:
    return phrase(english, context=BUTTON)


# Translators: The name of your language, in your language.
_OWN_NAME = phrase("English", context="language")


class Formats(NamedTuple):
    """How a locale writes numbers and lists."""

    decimal: str = "."
    group: str = ","
    percent: str = "{}%"
    comma: str = ", "


@dataclass(frozen=True, eq=False)
class Language:
    code: str  # as Discord writes it
    texts: Mapping[Key, str] = field(default_factory=dict, repr=False)
    plurals: Mapping[str, tuple[str, ...]] = field(default_factory=dict, repr=False)
    form_of: Callable[[int], int] = field(default=lambda count: count != 1, repr=False)

    def __call__(self, english: str, /, *, context: str = "", **values: object) -> str:
        text = self.texts.get((english.context if type(english) is Phrase else context, english), english)
        return text.format_map(values) if values else text

    def label(self, english: str, /, **values: object) -> str:
        """Translate a button's label."""
        text = self.texts.get((BUTTON, english), english)
        return text.format_map(values) if values else text

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """Translate a sentence in the plural form that suits `count`, which fills {count}."""
        return self._form(one, many, count).format(count=self.number(count), **values)

    def amount(self, english: str, tenths: int, /, *, signed: bool = False, **values: object) -> str:
        """Translate a sentence whose grammar depends on {chips}. A fraction such as 22.5 has an entry of its own."""
        whole, tenth = divmod(abs(tenths), chips.CHIP)
        text = self.texts.get((FRACTION, english), english) if tenth else self._form(english, english, whole)
        return text.format(chips=self.signed_chips(tenths) if signed else self.chips(tenths), **values)

    def again(self, english: str) -> str:
        """Translate a `Sentence`, which `blackjack` has already filled in in English. Other text stays as it is."""
        if not isinstance(english, Sentence):
            return english
        values = {
            name: self.again(each) if isinstance(each, Sentence) else each for name, each in english.values.items()
        }
        return self(english.template).format_map(values)

    def _form(self, one: str, many: str, count: int) -> str:
        forms, index = self.plurals.get(one, ()), self.form_of(count)
        return forms[index] if index < len(forms) else one if count == 1 else many

    @property
    def name(self) -> str:
        return self(_OWN_NAME)

    @cached_property
    def formats(self) -> Formats:
        if self is ENGLISH:
            return Formats()
        # Imported here, so that the console, which is English, starts without Babel.
        from babel import Locale, localedata
        from babel.numbers import get_decimal_symbol, get_group_symbol

        locale = Locale.parse(self.code, sep="-")
        percent = locale.percent_formats[None]
        formats = Formats(
            decimal=get_decimal_symbol(locale),
            group=get_group_symbol(locale),
            percent=f"{percent.prefix[0]}{{}}{percent.suffix[0]}",
            comma=locale.list_patterns["standard"]["middle"].format("", ""),
        )
        localedata.clear_caches()  # or Babel keeps over a megabyte of dates and time zones for each locale
        return formats

    def _digits(self, english: str) -> str:
        decimal, group, _, _ = self.formats
        if english.isdecimal() or (decimal == "." and group == ","):
            return english
        return decimal.join([part.replace(",", group) for part in english.split(".")])

    def number(self, value: float, spec: str = ",") -> str:
        return self._digits(format(value, spec))

    def percent(self, points: float, spec: str = ".0f") -> str:
        digits = self.number(points, spec)
        unsigned = digits.lstrip("+-")
        return digits.removesuffix(unsigned) + self.formats.percent.format(unsigned)

    @lru_cache(1024)  # noqa: B019 (a language lives for ever)
    def chips(self, tenths: int) -> str:
        return self._digits(chips.chips(tenths))

    def signed_chips(self, tenths: int) -> str:
        return self._digits(chips.signed_chips(tenths))

    def series(self, items: Iterable[str]) -> str:
        return self.formats.comma.join(items)

    def capital(self, text: str) -> str:
        """Capitalise the first letter only. str.capitalize would lower German's nouns, and undot a Turkish i."""
        return ("İ" if self.code == "tr" and text.startswith("i") else text[:1].upper()) + text[1:]


ENGLISH = Language("en-US")
