"""What players read and type, in their language. The catalogues are in bot/locales."""

from bot.language.language import ENGLISH, Language, label_phrase, phrase

__all__ = ["ENGLISH", "Language", "label_phrase", "phrase"]
