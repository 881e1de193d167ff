from bot.ui.components import Action


class PrivacyButton(Action):
    EXPORT = "export"
    ASK_ERASE = "askerase"
    ERASE = "erase"
