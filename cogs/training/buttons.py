from bot.ui.components import Action


class TrainingButton(Action):
    ANSWER = "train"  # in a drill. The rest are the course's
    PLACES = "places"
    CHOOSE_RULES = "enrol"
    CHART = "mychart"
    CHART_WORDS = "mychartwords"
    CARRY_ON = "carryon"
    LESSONS = "lessons"
    START = "startlesson"
    TEST_OUT = "testout"
    COURSE_ANSWER = "course"
    GIVE_UP = "giveup"
