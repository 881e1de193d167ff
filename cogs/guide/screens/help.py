"""The one screen that says what to try."""

from enum import StrEnum

from bot.language import Language
from bot.ui.components import Component, Screen, Style, button, row, screen, text
from cogs.guide.buttons import GuideButton


class Suggestion(StrEnum):
    DEAL = "deal"
    RULES = "rules"
    TABLE = "table"
    TRAIN = "train"
    DAILY = "daily"
    STATS = "stats"


def help_screen(say: Language, *, in_server: bool) -> Screen:
    def offer(label: str, suggestion: Suggestion, style: Style = Style.PLAIN) -> Component:
        return button(label, GuideButton.TRY.id(suggestion), style)

    return screen(
        text(
            say("### Play"),
            say("`/deal` plays a round, with free chips."),
            say("`/rules` teaches the game."),
            say("`/table` seats friends.") if in_server else None,
        ),
        row(
            # Translators, for each: The buttons of /help start /deal, /rules, /table, /train, /daily and /stats.
            offer(say.label("Deal"), Suggestion.DEAL, Style.GO),
            offer(say.label("Rules"), Suggestion.RULES),
            offer(say.label("Table"), Suggestion.TABLE) if in_server else None,
        ),
        text(
            say("### Get better"),
            say("`/train` drills the best play."),
            say("`/daily` is ten hard hands a day."),
            say("`/stats` tells luck from skill."),
        ),
        row(
            offer(say.label("Train"), Suggestion.TRAIN),
            offer(say.label("Daily"), Suggestion.DAILY),
            offer(say.label("Stats"), Suggestion.STATS),
        ),
        text(say("-# Type `/` for the rest, such as `/tournament`, `/chart`, `/count`, `/fair` and `/privacy`.")),
    )
