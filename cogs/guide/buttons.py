"""The ids of the buttons and menus of /help and /rules."""

from bot.ui.components import Action


class GuideButton(Action):
    TRY = "try"
    RULES = "rules"
    CUSTOMISE = "customise"
    SAVE_RULES = "saverules"
