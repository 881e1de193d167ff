"""The badges' names, and the line that announces new ones."""

from bot.language import Language
from db.badges import Badge


def announcement(say: Language, new: Badge) -> str | None:
    """Return the lines that announce new badges in a result, or None if there are none."""
    return "\n".join(f"🏅 {badge.name}" for badge in new) or None
