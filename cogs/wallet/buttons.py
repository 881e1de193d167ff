from bot.ui.components import Action


class WalletButton(Action):
    HISTORY = "history"
    ASK_RESET = "askreset"
    RESET = "reset"
    CANCEL = "cancel"
    REFILL = "refill"
