from bot.ui.components import Action


class LookButton(Action):
    CHOOSE = "look"
