"""How a locale writes numbers and lists."""

from typing import NamedTuple


class Formats(NamedTuple):
    decimal: str = "."
    group: str = ","
    percent: str = "{}%"
    comma: str = ", "


def formats_of(code: str) -> Formats:
    # Imported here, so that the console, which is English, starts without Babel.
    from babel import Locale, localedata
    from babel.numbers import get_decimal_symbol, get_group_symbol

    locale = Locale.parse(code, sep="-")
    percent = locale.percent_formats[None]
    formats = Formats(
        decimal=get_decimal_symbol(locale),
        group=get_group_symbol(locale),
        percent=f"{percent.prefix[0]}{{}}{percent.suffix[0]}",
        comma=locale.list_patterns["standard"]["middle"].format("", ""),
    )
    localedata.clear_caches()  # or Babel keeps over a megabyte of dates and time zones for each locale
    return formats
