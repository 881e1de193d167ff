"""All that is on the table but cards: the felt, numbers, chips, and the signs of results."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from blackjack.payout import Result
from bot.ui.pictures.canvas import MINUS
from bot.ui.pictures.shapes import Path, arc, curve, mirrored, rank_strokes, star
from bot.ui.pictures.table.sprites import (
    Art,
    Ink,
    Shape,
    Sprite,
    disc,
    moved,
    outlined,
    paste,
    pip,
    rounded,
    sprite,
    turned,
)
from db.looks import Felt

WIDTH, HEIGHT = 600, 500
_CURVE = 1500  # the radius of what is printed across the felt

# The built-in font is too thin, so these join the ranks' strokes. Each is 100 high, and has its width.
_GLYPHS: dict[str, tuple[int, list[Path]]] = {rank: (66, rank_strokes(rank)) for rank in "23456789AJK"} | {
    "0": (66, [[*arc((33, 36), 33, 36, 180, 360), *arc((33, 64), 33, 36, 0, 180), (0, 36)]]),
    "1": (34, [[(0, 18), (28, 0), (28, 100)]]),
    "+": (60, [[(0, 52), (60, 52)], [(30, 22), (30, 82)]]),
    MINUS: (52, [[(0, 52), (52, 52)]]),
    "/": (26, [[(26, 0), (0, 100)]]),
    ",": (2, [[(4, 96), (-2, 114)]]),
    ".": (0, [[(0, 98), (0, 100)]]),
    "?": (58, [[*arc((29, 25), 28, 25, 190, 420), (29, 56), (29, 64)], [(29, 98), (29, 100)]]),
    "✓": (70, [[(0, 56), (24, 82), (70, 20)]]),
    "B": (62, [[(0, 47), *arc((33, 23.5), 24, 23.5, 90, -90), (0, 0), (0, 100), *arc((36, 73.5), 27, 26.5, 90, -90)]]),
    "L": (56, [[(0, 0), (0, 100), (56, 100)]]),
    "C": (68, [arc((42, 50), 42, 50, 50, 310)]),
}
_SPACE: tuple[int, list[Path]] = (0, [])
_PEN, _TRACKING = 22, 33
_TEXT_SIZES = (44, 36, 30, 25, 21, 18, 15, 12, 9)


class Sign(NamedTuple):
    """How a result looks. Each has its own outline and icon, for those who cannot tell the colours apart."""

    ground: Ink
    ink: Ink
    end: Path  # the right end of its banner, from the top to the bottom
    icon: Art


_CROSS = [Shape(Ink.ORANGE, [(x, 28), (100 - x, 72)], 19) for x in (28, 72)]
_EQUALS = [Shape(Ink.BLACK, [(12, y), (88, y)], 22) for y in (28, 72)]
_FLAG = curve((14, 6), (44, -10), (66, 24), (98, 6)) + curve((98, 58), (66, 76), (44, 42), (14, 58))
_POINTED: Path = [(6, 0), (38, 35), (6, 70)]
_FORKED: Path = [(40, 0), (16, 35), (40, 70)]
_JAGGED: Path = [(28, 0), (14, 14), (40, 20), (18, 35), (40, 50), (14, 56), (28, 70)]
SIGNS = {
    Result.BLACKJACK: Sign(Ink.GOLD, Ink.BLACK, _FORKED, [Shape(Ink.BLACK, star((50, 55), 60))]),
    Result.WIN: Sign(Ink.MINT, Ink.BLACK, _POINTED, [Shape(Ink.BLACK, [(50, 4), (102, 92), (-2, 92)])]),
    Result.PUSH: Sign(Ink.SILVER, Ink.BLACK, arc((0, 35), 35, 35, -90, 90), _EQUALS),
    Result.LOSE: Sign(Ink.RED, Ink.PAPER, [(34, 0), (8, 70)], [Shape(Ink.PAPER, [(50, 96), (102, 8), (-2, 8)])]),
    Result.BUST: Sign(Ink.ORANGE, Ink.BLACK, _JAGGED, [disc(Ink.BLACK, 50, 50, 58), *_CROSS]),
    Result.SURRENDER: Sign(
        Ink.GREY, Ink.PAPER, [(24, 0), (24, 70)], [Shape(Ink.PAPER, [(10, 4), (10, 98)], 12), Shape(Ink.PAPER, _FLAG)]
    ),
}


@cache
def bare_table(divide: int) -> Sprite:
    """Draw the rail and the felt, which is darker on the dealer's side of a curve through the height `divide`."""
    box = (0, 0, WIDTH, HEIGHT)
    felt = rounded(box, 30, 11)
    edge = arc((WIDTH / 2, divide - 14 - _CURVE), _CURVE, _CURVE, 78.9, 101.1)
    dealers_side = [point for point in felt if point[1] < divide] + edge
    art = [Shape(Ink.RAIL, rounded(box, 0)), Shape(Ink.GOLD, rounded(box, 30, 8.9)), Shape(Ink.FELT, felt)]
    return sprite([*art, Shape(Ink.DUSK, dealers_side)], WIDTH, HEIGHT)


@cache
def motto(felt: Felt) -> Sprite:
    """Draw the word that is printed across the felt, with this felt's emblem at each end."""
    middle = 220
    pivot = (middle, 46 - _CURVE)
    emblem = {Felt.GREEN: "c", Felt.BLUE: "s", Felt.RED: "h", Felt.PURPLE: "d"}.get(felt)
    mark = pip(Ink.PRINT, emblem, middle, 46, 26) if emblem else [Shape(Ink.PRINT, star((middle, 47), 15))]
    art = turned(mark, pivot, 7.2) + turned(mark, pivot, -7.2)
    for place, letter in enumerate("BLACKJACK", -4):
        width, strokes = _GLYPHS[letter]
        upright = moved((Shape(Ink.PRINT, stroke, 19) for stroke in strokes), (middle - width * 0.11, 35), 22)
        art += turned(upright, pivot, -1.3 * place)
    return sprite(art, 2 * middle, 72)


def write(table: Sprite, text: str, x: int, y: int, size: int, room: int, ink: Ink, ground: Ink) -> None:
    """Write a number centred on a point, at `size` or as near to it as fits the room."""
    length = text_length(text)
    size = next((each for each in _TEXT_SIZES if each <= size and length * each <= room), _TEXT_SIZES[-1])
    paste(table, np.concatenate([_glyph(character, size, ink, ground) for character in text], axis=1), x, y, ground)


def text_length(text: str) -> float:
    """Return how many times as wide as high a text is."""
    return sum([_GLYPHS.get(character, _SPACE)[0] + _TRACKING for character in text]) / 100


@lru_cache(256)
def _glyph(character: str, size: int, ink: Ink, ground: Ink) -> Sprite:
    length, strokes = _GLYPHS.get(character, _SPACE)
    width, margin = round((length + _TRACKING) * size / 100), round(size * 0.24)
    art = moved((Shape(ink, stroke, _PEN) for stroke in strokes), (_TRACKING * size / 200, margin), size)
    height = size + 2 * margin
    # The ground runs past the edges, so that rounding leaves no seam between two glyphs.
    return sprite([Shape(ground, rounded((0, 0, width + 2, height + 2), 0)), *art], width, height)


def _icon(result: Result, x: float, y: float, size: float) -> Art:
    return moved(SIGNS[result].icon, (x - size / 2, y - size / 2), size)


@lru_cache(16)
def banner(result: Result, room: int) -> Sprite:
    """Draw the banner of an outcome, with its icon on each side of the room for a number."""
    sign, reach = SIGNS[result], room // 2 + 56
    middle = reach + 46
    outline = [(middle + reach + x, 3 + y) for x, y in sign.end]
    outline += [(2 * middle - x, y) for x, y in reversed(outline)]
    art = moved(outlined(Ink.SHADE, outline, Ink.SHADE, 4), (0, 4)) + outlined(sign.ground, outline, Ink.PAPER, 4)
    for side in (-1, 1):
        art += _icon(result, middle + side * (reach - 22), 38, 38)
    return sprite(art, 2 * middle, 80)


@cache
def plate(ground: Ink, width: int, height: int, result: Result | None) -> Sprite:
    """Draw the plate under a total, with a result's icon at its right end."""
    box = (0, 0, width, height)
    rim = Ink.PRINT if ground is Ink.SHADE else Ink.PAPER
    art = [Shape(rim, rounded(box, height / 2)), Shape(ground, rounded(box, height / 2, 2))]
    return sprite(art + (_icon(result, width - height * 0.52, height / 2, 22) if result else []), width, height)


@cache
def spotlight(width: int, height: int) -> Sprite:
    """Draw the frame around the hand in turn."""
    box = (0, 0, width, height)
    return sprite([Shape(Ink.GOLD, rounded(box, 19)), Shape(Ink.SHADE, rounded(box, 19, 3.5))], width, height)


@cache
def chip(ink: Ink, width: int) -> Sprite:
    """Draw a chip lying on the table, as a player sees it."""
    spots = Ink.BLUE if ink is Ink.PAPER else Ink.PAPER

    def rim(start: float, end: float) -> Path:
        return arc((50, 32), 48, 30, start, end) + arc((50, 44), 48, 30, end, start)

    art = [Shape(Ink.SHADE, arc((50, 47), 50, 31)), *outlined(ink, rim(0, 180), pen=2)]
    art += [Shape(spots, rim(angle - 11, angle + 11)) for angle in (30, 90, 150)]
    art += [Shape(ink, arc((50, 32), 48, 30))]
    for angle in range(30, 360, 60):
        ends = (angle - 11, angle + 11)
        art.append(Shape(spots, arc((50, 32), 48, 30, *ends) + arc((50, 32), 36, 22, *ends)[::-1]))
    art += [Shape(Ink.BLACK, arc((50, 32), 48, 30), 1.6), Shape(spots, arc((50, 32), 25, 15), 3)]
    return sprite(moved(art, (0, 0), width), width, round(width * 0.8))


@cache
def shield(ground: Ink) -> Sprite:
    """Draw the sign of insurance."""
    outline = mirrored(curve((50, 4), (62, 13), (78, 17), (93, 17)) + curve((93, 17), (96, 66), (80, 94), (50, 110)))
    return sprite(moved(outlined(ground, outline, Ink.PAPER, 5), (0, 0), 72), 72, 82)
