"""The ids of the buttons and menus of /daily."""

from bot.ui.components import Action


class DailyButton(Action):
    ANSWER = "daily"
    SHARE = "share"
    START = "startdaily"
