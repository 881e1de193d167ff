from bot.ui.components import Action


class BreakButton(Action):
    ASK = "askbreak"
    START = "break"
