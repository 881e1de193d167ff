"""Puts the discard tray on a screen, as a picture and in words."""

from collections.abc import Callable

from blackjack.cards import DECK
from bot.language import Language
from bot.ui import components as ui
from cogs.counting.pictures.tray import Marks, tray_png


def _in_words(say: Language, decks: int, discarded: int) -> str:
    """Say what the picture shows, and leave the decks to be worked out as they are from the picture."""
    return say.plural(
        "The discard tray has room for {count} deck, and is {share} full.",
        "The discard tray has room for {count} decks, and is {share} full.",
        decks,
        share=say.percent(100 * discarded / (decks * len(DECK))),
    )


def tray_screen(
    say: Language,
    around: Callable[[ui.Component | None], ui.Screen],
    decks: int,
    discarded: int,
    marks: Marks = Marks.NONE,
    answer: str = "",
) -> ui.Screen:
    """Build a screen around the tray in words. It offers the picture instead, with those words as its description."""
    words = _in_words(say, decks, discarded)
    return ui.around_picture(
        around, "tray.png", words, lambda: tray_png(decks, discarded, marks, answer), ui.text(words)
    )
