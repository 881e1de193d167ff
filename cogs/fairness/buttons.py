from bot.ui.components import Action


class FairnessButton(Action):
    VERIFY = "verify"
    CLEAR_PHRASE = "clearphrase"
