from bot.ui.components import Action


class CoachButton(Action):
    HINT = "hint"
    REVIEW = "review"
    REVIEW_PAGE = "reviewpage"
    REVIEW_HAND = "reviewhand"
    CHART_WORDS = "chartwords"
    CHART = "chart"
    PRINT_CHART = "printchart"
