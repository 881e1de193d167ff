"""The screen of a drill."""

from bot.language import Language, phrase
from bot.ui import components as ui
from bot.ui.hands import Faces
from cogs.training.buttons import TrainingButton
from cogs.training.screens.questions import answer_feedback, question
from cogs.training.service.drills import Drill, Topic

TOPIC_NAMES = {
    # Translators, for each: What a drill is about.
    Topic.MIXED: phrase("a mix"),
    Topic.HARD: phrase("hard totals"),
    Topic.SOFT: phrase("soft totals"),
    Topic.PAIRS: phrase("pairs"),
    Topic.MISTAKES: phrase("my mistakes"),
}


def drill_screen(say: Language, drill: Drill, faces: Faces) -> ui.Screen:
    feedback, (topic, table) = answer_feedback(say, drill.previous, faces), drill.options
    if drill.puzzle is None:
        why = (
            say("That table has no splitting, so it has no pairs to drill. Choose another table or topic.")
            if topic is Topic.PAIRS
            else say("You have no mistakes left to drill. Play some rounds, or use plain `/train` for the course.")
        )
        return ui.screen(*feedback, ui.text(why), colour=ui.Colour.COACH)
    heading = ui.dotted(
        say("**Training: {topic}**", topic=say(TOPIC_NAMES[topic])),
        say("missed before") if drill.returning else say("a new hand"),
    )
    tail = (table,) if table else ()
    asked = question(
        say, heading, drill.puzzle, faces, lambda move: TrainingButton.ANSWER.id(topic, drill.token, move, *tail)
    )
    left = say.plural("{count} mistake left", "{count} mistakes left", drill.mistakes_left)
    return ui.screen(*feedback, *asked, ui.text(ui.dotted(say("-# No chips at stake"), left)), colour=ui.Colour.COACH)
