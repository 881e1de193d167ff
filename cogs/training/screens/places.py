"""The question with which the course begins: where will you play?"""

from blackjack.rules import CASINO, EUROPEAN, SINGLE_DECK
from bot.language import Language
from bot.play.rules_policy import DEFAULT
from bot.ui import components as ui
from bot.ui import hands
from bot.ui.rules import choice_name
from cogs.guide.buttons import GuideButton
from cogs.training.buttons import TrainingButton
from cogs.training.screens.overview import my_chart_button
from cogs.training.service.course import Places
from db.servers import MINE


def places_screen(say: Language, places: Places) -> ui.Screen:
    offers = {
        # Translators, for each: Where the player will play, or the rules there. Both are in a menu: keep them short.
        CASINO.name: (say("Most casinos"), say("6 decks, hits soft 17, surrender")),
        EUROPEAN.name: (say("A casino in Europe"), say("6 decks, no hole card")),
        SINGLE_DECK.name: (say("A single-deck table"), say("1 deck, blackjack pays 6:5")),
        DEFAULT: (say("Here on Discord"), hands.table_line(say, places.here)),
    }
    if places.own:
        offers[MINE] = (choice_name(say, MINE), hands.table_line(say, places.own))
    names, notes = ({choice: words[part] for choice, words in offers.items()} for part in (0, 1))
    if places.enrolled:
        way_on = my_chart_button(say)
    else:
        # Translators: It chooses the rules of most casinos.
        way_on = ui.button(say.label("I'm not sure"), TrainingButton.CHOOSE_RULES.id(CASINO.name), ui.Style.GO)
    return ui.screen(
        ui.text(
            say("### Where will you play?"),
            say("The best move depends a little on the rules. If you change later, you relearn only what differs."),
        ),
        ui.row(ui.select(TrainingButton.CHOOSE_RULES.id(), names, prompt=say("Choose a place"), notes=notes)),
        ui.text(say("-# For any other rules, press Customise and save them as yours. They will then be in this menu.")),
        ui.row(way_on, ui.button(say.label("Customise"), GuideButton.CUSTOMISE.id(CASINO.spelling))),
        colour=ui.Colour.COACH,
    )
