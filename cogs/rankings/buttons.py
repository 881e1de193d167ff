from bot.ui.components import Action


class RankingsButton(Action):
    MANAGE = "roster"
    HIDE = "hide"
    BOARD = "board"
