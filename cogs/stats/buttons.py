"""The ids of the buttons and menus of /stats."""

from bot.ui.components import Action


class StatsButton(Action):
    SHARE = "sharestats"
