"""The panel of /cards, with a hand to show what is chosen."""

from collections.abc import Mapping
from typing import TypeVar

from blackjack.round import Wager, deal
from blackjack.rules import CLASSIC
from blackjack.shoe import StackedShoe
from bot.language import Language, phrase
from bot.play.badges import BACKS, FELTS
from bot.ui import components as ui
from bot.ui import hands, round_view
from bot.ui.badges import BACK_NAMES, FELT_NAMES, how_to_earn
from bot.ui.hands import Faces
from cogs.looks.buttons import LookButton
from cogs.looks.service import LookChoices
from db.badges import NONE, Badge
from db.looks import Back, Cards, Felt

Choice = TypeVar("Choice", Cards, Felt, Back)

_CARDS_NAMES = {
    # Translators, for each: The two ways to show a round.
    Cards.PICTURE: phrase("A picture of the table", context="menu"),
    Cards.COMPACT: phrase("Compact cards", context="menu"),
}
_SAMPLE = deal(CLASSIC, StackedShoe(("Ks", "Jd", "Qh", "2c")), [Wager(CLASSIC.max_bet // 4)]).view


def cards_screen(say: Language, offered: LookChoices, faces: Faces, default: Cards) -> ui.Screen:
    look, held, stored = offered
    cards = look.cards or default

    def menu(
        field: str, names: Mapping[Choice, str], needs: Mapping[Choice, Badge], chosen: Choice
    ) -> ui.Component | None:
        unlocked = {each.value: say(name) for each, name in names.items() if needs.get(each, NONE) in held}
        return (
            ui.row(ui.select(LookButton.CHOOSE.id(int(stored), field), unlocked, chosen)) if len(unlocked) > 1 else None
        )

    def locked(names: Mapping[Choice, str], needs: Mapping[Choice, Badge]) -> list[str]:
        return [
            f"-# 🔒 {hands.captioned(say, say(names[each]), how_to_earn(say, badge))}"
            for each, badge in needs.items()
            if badge not in held
        ]

    heading = ui.text(say("### Your cards"))
    choices = [
        menu("cards", _CARDS_NAMES, {}, cards),
        menu("felt", FELT_NAMES, FELTS, look.felt),
        menu("back", BACK_NAMES, BACKS, look.back),
        ui.text(
            say("-# The felt and the card back show in the picture. Shared tables always use compact cards."),
            *locked(FELT_NAMES, FELTS),
            *locked(BACK_NAMES, BACKS),
        ),
    ]
    compact = ui.screen(
        heading, round_view.dealer(say, _SAMPLE, faces), *round_view.lone_seat(say, _SAMPLE, None, faces), *choices
    )

    def with_picture() -> ui.Screen:
        picture, files = round_view.table_picture(say, _SAMPLE, look)
        return ui.screen(heading, picture, *choices, files=files)

    return compact._replace(with_picture=with_picture if cards is Cards.PICTURE else None)
