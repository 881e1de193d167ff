from bot.ui.components import Action


class TournamentButton(Action):
    ENTER = "enter"
    STANDINGS = "standings"
    DRAFT = "tdraft"
    OPEN = "topen"
    MANAGE = "trun"
    REMATCH = "rematch"
    OWN_HANDS = "ownhands"
