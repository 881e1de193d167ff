"""Choosing a break, confirming it, and being on one."""

from enum import StrEnum

from bot.language import Language, label_phrase, phrase
from bot.ui import components as ui
from cogs.breaks.buttons import BreakButton
from cogs.wallet.screens import cancel_button


class Length(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"


DAYS = {Length.DAY: 1, Length.WEEK: 7, Length.MONTH: 30}
_LABELS = {
    Length.DAY: label_phrase("A day"),
    Length.WEEK: label_phrase("A week"),
    Length.MONTH: label_phrase("A month"),
}
_WHAT_IT_DOES = phrase(
    "A break stops all your betting, in every server: alone, at tables and in tournaments. You can finish an open "
    "round, and still use the coach."
)


def choice_screen(say: Language, ends_at: int) -> ui.Screen:
    """Offer the lengths of a break. `ends_at` is the end of one that is running, or 0."""
    return ui.screen(
        ui.text(say("### Take a break"), _on_a_break(say, ends_at) if ends_at else None, say(_WHAT_IT_DOES)),
        ui.row(*[ui.button(say(label), BreakButton.ASK.id(length)) for length, label in _LABELS.items()]),
        colour=ui.Colour.QUIET,
    )


def question_screen(say: Language, length: Length) -> ui.Screen:
    return ui.confirmation(
        ui.text(
            say.plural("### Stop betting for {count} day?", "### Stop betting for {count} days?", DAYS[length]),
            say(_WHAT_IT_DOES),
            say("**Nobody can end it early, and deleting your data does not end it.**"),
        ),
        ui.button(say.label("Yes, start my break"), BreakButton.START.id(length), ui.Style.DANGER),
        cancel_button(say),
        cancel_last=True,
    )


def started_screen(say: Language, ends_at: int) -> ui.Screen:
    return ui.notice(_on_a_break(say, ends_at))


def _on_a_break(say: Language, ends_at: int) -> str:
    # Translators: {date} is a day and a time of day.
    return say("You are on a break until {date}.", date=f"<t:{ends_at}:f>")
