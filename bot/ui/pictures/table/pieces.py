"""All that is on the table but cards: the felt, numbers, chips, and the signs of results."""

from functools import cache, lru_cache
from math import cos, radians, sin
from typing import NamedTuple

from PIL import Image

from blackjack.payout import Result
from bot.ui.pictures.canvas import MINUS
from bot.ui.pictures.shapes import Path, arc, curve, mirrored, rank_strokes
from bot.ui.pictures.table.sprites import (
    Art,
    Ink,
    Shape,
    Sprite,
    moved,
    outlined,
    painted,
    pip,
    rounded,
    sprite,
    star,
    turned,
)
from db.looks import Felt

WIDTH, HEIGHT = 600, 500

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
    icon: list[tuple[Path, int]]  # paths and their pens, in a square


SIGNS = {
    Result.BLACKJACK: Sign(Ink.GOLD, Ink.BLACK, [(40, 0), (16, 35), (40, 70)], [(star((50, 55), 58), 0)]),
    Result.WIN: Sign(Ink.MINT, Ink.BLACK, [(6, 0), (38, 35), (6, 70)], [([(50, 4), (102, 92), (-2, 92)], 0)]),
    Result.PUSH: Sign(
        Ink.SILVER, Ink.BLACK, arc((0, 35), 35, 35, -90, 90), [([(12, y), (88, y)], 22) for y in (28, 72)]
    ),
    Result.LOSE: Sign(Ink.RED, Ink.PAPER, [(34, 0), (8, 70)], [([(50, 96), (102, 8), (-2, 8)], 0)]),
    Result.BUST: Sign(
        Ink.ORANGE,
        Ink.BLACK,
        [(28, 0), (14, 14), (40, 20), (18, 35), (40, 50), (14, 56), (28, 70)],
        [([(14, 14), (86, 86)], 26), ([(86, 14), (14, 86)], 26)],
    ),
    Result.SURRENDER: Sign(
        Ink.GREY,
        Ink.PAPER,
        [(24, 0), (24, 70)],
        [
            ([(10, 4), (10, 98)], 12),
            (curve((14, 6), (44, -10), (66, 24), (98, 6)) + curve((98, 58), (66, 76), (44, 42), (14, 58)), 0),
        ],
    ),
}


@cache
def bare_table() -> Image.Image:
    box = (0, 0, WIDTH, HEIGHT)
    art = [Shape(Ink.RAIL, rounded(box, 0))]
    art += [Shape(ink, rounded(box, 30, inset)) for ink, inset in ((Ink.GOLD, 7), (Ink.SHADE, 9), (Ink.DUSK, 12))]
    return painted([*art, Shape(Ink.FELT, arc((WIDTH / 2, HEIGHT / 2), 284, 234))], WIDTH, HEIGHT)


@cache
def motto(felt: Felt) -> Sprite:
    """Draw the curved band that is printed across the felt, with this felt's emblem at each end."""
    middle, radius = 250, 1500
    pivot = (middle, 46 - radius)
    emblem = {Felt.GREEN: "c", Felt.BLUE: "s", Felt.RED: "h", Felt.PURPLE: "d"}.get(felt)
    mark = pip(Ink.PRINT, emblem, middle, 46, 26) if emblem else [Shape(Ink.PRINT, star((middle, 47), 15))]
    art = [Shape(Ink.PRINT, arc(pivot, radius + gap, radius + gap, 81, 99), 2) for gap in (-23, 23)]
    for place, letter in enumerate("BLACKJACK", -4):
        width, strokes = _GLYPHS[letter]
        upright = moved((Shape(Ink.PRINT, stroke, 17) for stroke in strokes), (middle - width * 0.11, 35), 22)
        art += turned(upright, pivot, -1.3 * place)
    return sprite(art + turned(mark, pivot, 7.4) + turned(mark, pivot, -7.4), 2 * middle, 72)


def write(image: Image.Image, text: str, x: int, y: int, size: int, room: int, ink: Ink, ground: Ink) -> None:
    """Write a number centred on a point, at `size` or as near to it as fits the room."""
    size = fitting_size(text, size, room)
    glyphs = [_glyph(character, size, ink, ground) for character in text]
    x -= sum([glyph.width for glyph in glyphs]) // 2
    for glyph in glyphs:
        glyph.paste(image, x, y - glyph.height // 2)
        x += glyph.width


def fitting_size(text: str, largest: int, room: int) -> int:
    length = sum([_GLYPHS.get(character, _SPACE)[0] + _TRACKING for character in text])
    return next((size for size in _TEXT_SIZES if size <= largest and length * size <= room * 100), _TEXT_SIZES[-1])


@lru_cache(384)
def _glyph(character: str, size: int, ink: Ink, ground: Ink) -> Sprite:
    length, strokes = _GLYPHS.get(character, _SPACE)
    width, margin = round((length + _TRACKING) * size / 100), round(size * 0.24)
    art = moved((Shape(ink, stroke, _PEN) for stroke in strokes), (_TRACKING * size / 200, margin), size)
    height = size + 2 * margin
    return sprite([Shape(ground, rounded((0, 0, width, height), 0)), *art], width, height)


def _icon(result: Result, x: float, y: float, size: float) -> Art:
    sign = SIGNS[result]
    return moved((Shape(sign.ink, path, pen) for path, pen in sign.icon), (x - size / 2, y - size / 2), size)


@cache
def banner(result: Result, room: int) -> Sprite:
    """Draw the banner of an outcome, with its icon on each side of the room for a number."""
    sign, reach = SIGNS[result], room // 2 + 50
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
    return sprite(art + (_icon(result, width - height * 0.56, height / 2, height * 0.44) if result else []), *box[2:])


@cache
def spotlight(width: int, height: int) -> Sprite:
    """Draw the frame around the hand in turn."""
    box = (0, 0, width, height)
    return sprite([Shape(Ink.GOLD, rounded(box, 16)), Shape(Ink.SHADE, rounded(box, 16, 4))], width, height)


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
    art += [Shape(Ink.BLACK, arc((50, 32), 48, 30), 1.6), Shape(spots, arc((50, 32), 27, 16.5), 2.5)]
    art += [Shape(spots, [(50 + 13 * cos(radians(a)), 32 + 9 * sin(radians(a))) for a in range(0, 360, 90)])]
    return sprite(moved(art, (0, 0), width), width, round(width * 0.8))


@cache
def shield(ground: Ink) -> Sprite:
    """Draw the sign of insurance."""
    outline = mirrored(curve((50, 4), (62, 13), (78, 17), (93, 17)) + curve((93, 17), (96, 66), (80, 94), (50, 110)))
    return sprite(moved(outlined(ground, outline, Ink.PAPER, 5), (0, 0), 72), 72, 82)
