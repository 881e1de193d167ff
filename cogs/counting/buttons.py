"""The ids of the buttons and menus of /count."""

from bot.ui.components import Action


class CountingButton(Action):
    COUNT = "count"
