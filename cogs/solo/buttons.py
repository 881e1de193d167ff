from bot.ui.components import Action


class SoloButton(Action):
    MOVE = "move"
    PLACE = "place"
    PICK = "pick"
    CHANGE_BET = "change"
