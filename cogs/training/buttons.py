"""The ids of the buttons and menus of /train."""

from bot.ui.components import Action


class TrainingButton(Action):
    ANSWER = "train"
