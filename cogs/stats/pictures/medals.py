"""Each badge as a medal: a disc in its group's colour, with a number or an emblem, on a ribbon."""

from bot.play.badges import BEST_RUNS, DAILY_STREAKS, WIN_STREAKS
from bot.ui.pictures.canvas import SmoothDraw
from bot.ui.pictures.shapes import Path, Point, arc, placed, star, suit_polygons
from cogs.stats.pictures.symbols import CAP, DARK_GOLD, GOLD, IVORY, STAR, TROPHY, Symbol, draw_symbol
from db.badges import Badge


def _ivory(*areas: Path) -> Symbol:
    return [(IVORY, area) for area in areas]


def _chevron(top: float) -> Path:
    return [(50, top), (92, top + 32), (92, top + 56), (50, top + 24), (8, top + 56), (8, top + 32)]


def _bar(top: float) -> Path:
    return [(10, top), (90, top), (90, top + 20), (10, top + 20)]


def _person(x: float) -> list[Path]:
    return [arc((x, 30), 17, 17), arc((x, 86), 27, 34, 180, 360)]


_BLACK = "#1d1d26"  # too dark for a ribbon
_CROWN: Path = [(10, 84), (0, 24), (29, 48), (50, 8), (71, 48), (100, 24), (90, 84)]
_SUN = [*_ivory(star((50, 50), 56, 12, 36 / 56)), (GOLD, arc((50, 50), 27, 27))]
_HALF: Path = [(40, 14), (-4, 50), (40, 86)]

# By the colour of the disc. The card shows them in this order.
_FACES: dict[str, dict[Badge, Symbol | str]] = {
    _BLACK: {
        Badge.BOTH_TITLES: [(GOLD, _CROWN)],
        Badge.MOST_CHIPS: TROPHY,
        Badge.BEST_PLAY: STAR,
        Badge.TABLE_READY: CAP,
    },
    "#2563c9": {badge: str(count) for badge, count in reversed(BEST_RUNS.items())},
    "#dd5a12": {badge: str(count) for badge, count in reversed(WIN_STREAKS.items())},
    "#7a3fc4": {
        Badge.PERFECT_DAILY: "10",
        **{badge: str(count) for badge, count in reversed(DAILY_STREAKS.items())},
        Badge.FIRST_DAILY: _SUN,
    },
    "#b3232e": {
        Badge.THREE_SEVENS: "777",
        Badge.ACE_AND_JACK_OF_SPADES: _ivory(*suit_polygons("s")),
        Badge.CLEAN_SWEEP: _ivory(*suit_polygons("c")),
        Badge.TWIN_21: _ivory(*[placed(suit_polygons("d")[0], (x, 16), 68) for x in (-12, 44)]),
        Badge.SIX_CARDS: "6",
        Badge.SIX_SEVEN_EIGHT: "678",
        Badge.BOTH_BLACKJACK: _ivory(_bar(22), _bar(58)),
        Badge.LONG_DEALER_BUST: _ivory(star((50, 50), 56, 8, 24 / 56)),
        Badge.FIVE_CARDS: "5",
        Badge.SUITED_BLACKJACK: _ivory(*suit_polygons("h")),
    },
    "#12857c": {
        Badge.FIRST_BLACKJACK: "21",
        Badge.WON_DOUBLE: _ivory(_chevron(0), _chevron(38)),
        Badge.WON_SPLIT: _ivory(_HALF, [(100 - x, y) for x, y in _HALF]),
        Badge.GOOD_COMPANY: _ivory(*_person(25), *_person(75)),
        Badge.FIRST_WIN: "1",
    },
}
MEDALS = {badge: (colour, face) for colour, faces in _FACES.items() for badge, face in faces.items()}


def disc_of(corner: Point, size: float) -> tuple[Point, float]:
    """Return the centre and radius of the disc of a medal that fills this square."""
    return (corner[0] + size / 2, corner[1] + size * 0.58), size * 0.4


def draw_medal(draw: SmoothDraw, badge: Badge, corner: Point, size: float) -> None:
    colour, face = MEDALS[badge]
    for paint, near, far in ((DARK_GOLD if colour == _BLACK else colour, 0, 30), (IVORY, 11, 19)):
        strap: Path = [(14 + near, 0), (14 + far, 0), (36 + far, 36), (36 + near, 36)]
        for side in (strap, [(100 - x, y) for x, y in strap]):
            draw.polygon(placed(side, corner, size), paint)
    (x, y), radius = disc_of(corner, size)
    draw.circle((x, y + radius * 0.06), radius, DARK_GOLD)
    draw.circle((x, y), radius, GOLD)
    draw.circle((x, y), radius * 0.83, colour)
    if isinstance(face, str):
        draw.bold_text((x, y), face, round(radius * 1.1), IVORY, "centre", radius * 1.35)
    else:
        draw_symbol(draw, face, (x, y), radius * 1.08)
