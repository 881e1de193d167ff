from bot.ui.components import Action


class TableButton(Action):
    BET = "tbet"
    MOVE = "tmove"
    HASH = "hash"
    MANAGE = "manage"
    CONTROL = "control"
    LIMITS = "tlimits"
    PLAY_HINT = "tablehint"
