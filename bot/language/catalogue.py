"""Loads the translations straight from their .po files. An entry that cannot be used falls back to English."""

import logging
import re
import sys
from functools import cache
from gettext import c2py
from pathlib import Path

from babel import UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po

from bot.language.language import BUTTON, COMMAND, ENGLISH, MENU, Key, Language

log = logging.getLogger(__name__)

FOLDER = Path(__file__).parent.with_name("locales")
MAX_LENGTHS = {BUTTON: 60, MENU: 45, COMMAND: 100}  # Discord's limits, less room for a value

PLACEHOLDER = re.compile(r"\{(\w+)\}")
_SERVED_BY = {"es-419": "es-ES", "en-GB": ENGLISH.code}


def code_of(path: Path) -> str:
    return path.stem.replace("_", "-")


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """Return the plural forms of an entry's text, or its only form."""
    return (text,) if isinstance(text, str) else tuple(text or ("",))


def flaw(message: Message) -> str | None:
    """Return why a translation cannot be shown, or None if it can."""
    wanted = set(PLACEHOLDER.findall(forms(message.id)[-1]))
    optional = {"count"} if message.pluralizable else set()  # "one deck"
    if message.fuzzy:
        return "it is marked as fuzzy"
    for text in forms(message.string):
        if not text.strip():
            return "it is not translated"
        if not wanted - optional <= set(PLACEHOLDER.findall(text)) <= wanted or {*"{}"} & {*PLACEHOLDER.sub("", text)}:
            return f"its placeholders must be exactly: {', '.join(sorted(wanted)) or 'none'}"
        if (most := MAX_LENGTHS.get((message.context or "").partition(":")[0])) and len(text) > most:
            return f"it is over {most} characters"
    return None


def read(path: Path) -> Catalog:
    text = path.read_text("utf-8-sig")
    return read_po(text.split("\n"), locale=code_of(path).replace("-", "_"), ignore_obsolete=True, abort_invalid=True)


def from_catalogue(code: str, catalogue: Catalog) -> Language:
    texts: dict[Key, str] = {}
    plurals: dict[str, tuple[str, ...]] = {}
    for message in catalogue:
        if message.id and not flaw(message):
            english = sys.intern(forms(message.id)[0])  # one copy for all languages
            if message.pluralizable:
                plurals[english] = forms(message.string)
            else:
                texts[sys.intern(message.context or ""), english] = forms(message.string)[0]
    return Language(code, texts, plurals, c2py(catalogue.plural_expr))


@cache
def available() -> dict[str, Language]:
    """Load every language, and return them by code, English first."""
    languages = {ENGLISH.code: ENGLISH}
    for path in sorted(FOLDER.glob("*.po")):
        try:
            languages[code_of(path)] = from_catalogue(code_of(path), read(path))
        except (PoFileError, UnknownLocaleError, ValueError) as error:
            log.warning("%s cannot be read, so its players get English: %s", path.name, error)
    return languages


def language_of(code: str) -> Language:
    """Return the language for one of Discord's locales, or English if there is none."""
    languages = available()
    return languages.get(code) or languages.get(_SERVED_BY.get(code, "")) or ENGLISH


def language_named(typed: str) -> Language:
    """Find a language by its code as a person writes it: "pt", "pt_br" or "es-419"."""
    wanted = typed.strip().lower().replace("_", "-")
    for code, language in sorted(available().items(), key=lambda item: item[0].lower() != wanted):
        if code.partition("-")[0] == wanted.partition("-")[0]:
            return language
    raise ValueError(f"there is no language {typed[:20]!r}; the languages are {', '.join(available())}")
