from bot.ui.components import Action


class StatsButton(Action):
    SHARE = "sharestats"
    BADGES = "badges"
