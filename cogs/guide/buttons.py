from bot.ui.components import Action


class GuideButton(Action):
    TRY = "try"
    RULES = "rules"
    CUSTOMISE = "customise"
    SAVE_RULES = "saverules"
