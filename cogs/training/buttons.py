from bot.ui.components import Action


class TrainingButton(Action):
    ANSWER = "train"
