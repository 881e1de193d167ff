"""The ids of the buttons and menus of /leaderboard."""

from bot.ui.components import Action


class RankingsButton(Action):
    ROSTER = "roster"
    HIDE = "hide"
    BOARD = "board"
