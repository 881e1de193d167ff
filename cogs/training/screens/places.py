"""The question with which the course begins: where will you play?"""

from blackjack.rules import CASINO, EUROPEAN, SINGLE_DECK, Rules
from blackjack.solver.position import playing_rules
from bot.language import Language
from bot.ui import components as ui
from bot.ui.rules import full_table_line
from cogs.guide.buttons import GuideButton
from cogs.training.buttons import TrainingButton
from cogs.training.service.course import Places


def places_screen(say: Language, places: Places) -> ui.Screen:
    offers: list[tuple[str, str, Rules]] = [
        # Translators, for each: Where the player will play, or the rules there in a few words.
        (say("Most casinos"), say("Six decks, dealer hits soft 17, surrender. Choose this if you are unsure."), CASINO),
        (say("A casino in Europe"), say("Six decks, no hole card, double on 9 to 11."), EUROPEAN),
        (say("A single-deck table"), say("One deck, dealer hits soft 17, blackjack pays 6:5."), SINGLE_DECK),
        (say("Here, with `/deal`"), full_table_line(say, places.here), places.here),
    ]
    if places.own:
        offers.append((say("My own table"), full_table_line(say, places.own), places.own))
    rows = []
    for place, (name, words, rules) in enumerate(offers):
        chosen = playing_rules(rules) == places.current
        choose = TrainingButton.CHOOSE_RULES.id(rules.spelling, place)  # two places can have the same rules
        button = ui.button(
            say.label("Keep") if chosen else say.label("Choose"), choose, ui.Style.GO if chosen else ui.Style.PRIMARY
        )
        rows.append(ui.section(ui.text(f"**{name}**", f"-# {words}"), button))
    if not places.own:
        own = ui.text(f"**{say('My own table')}**", say("-# Set each rule and save it, then come back to `/train`."))
        rows.append(ui.section(own, ui.button(say.label("Customise"), GuideButton.CUSTOMISE.id(CASINO.spelling))))
    return ui.screen(
        ui.text(
            say("### Where will you play?"),
            say(
                "The best move depends a little on the rules. If you change them later, you relearn only what differs."
            ),
        ),
        *rows,
        colour=ui.Colour.COACH,
    )
