"""The ids of the buttons and menus of /leaderboard."""

from bot.ui.components import Action


class RankingsButton(Action):
    MANAGE = "roster"
    HIDE = "hide"
    BOARD = "board"
