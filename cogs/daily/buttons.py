from bot.ui.components import Action


class DailyButton(Action):
    ANSWER = "daily"
    SHARE = "share"
    START = "startdaily"
