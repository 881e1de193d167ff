from bot.ui.components import Action


class CountingButton(Action):
    COUNT = "count"
    PLAN = "countplan"
    WORTH = "countworth"
    WORTH_DETAILS = "countdetails"
