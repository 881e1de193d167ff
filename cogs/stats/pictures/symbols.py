"""The icons of the player card. Each looks like the emoji that explains it in the message."""

from math import cos, radians, sin

from bot.ui.pictures.shapes import Path, arc, curve, mirrored, suit_polygons

Symbol = list[tuple[str, Path]]  # coloured areas in a square, from the back to the front

GOLD = "#f7c948"
_DARK_GOLD = "#c9921c"


def _turned(path: Path, degrees: float) -> Path:
    """Turn a shape clockwise about the middle of its square."""
    across, down = cos(radians(degrees)), sin(radians(degrees))
    return [(50 + (x - 50) * across - (y - 50) * down, 50 + (x - 50) * down + (y - 50) * across) for x, y in path]


def _star_point(corner: int) -> tuple[float, float]:
    reach, angle = 25 if corner % 2 else 53, radians(36 * corner)
    return 50 + reach * sin(angle), 54 - reach * cos(angle)


_LEAF = [(50 + (x - 50) * 0.5, y * 0.52 - 3) for x, y in suit_polygons("h")[0]]
_HANDLE = arc((76, 24), 23, 24, -35, 100) + arc((76, 24), 15, 16, -35, 100)[::-1]
_STAR = [_star_point(corner) for corner in range(10)]

TARGET: Symbol = [
    (colour, arc((50, 50), radius, radius))
    for colour, radius in (("#ef4b4b", 50), ("#ffffff", 39), ("#ef4b4b", 28), ("#ffffff", 17), ("#ef4b4b", 8))
]
CAP: Symbol = [
    ("#5f93dd", mirrored([(50, 48), (79, 48), *curve((79, 72), (74, 83), (60, 86), (50, 86))])),
    ("#a9cdff", [(50, 14), (104, 39), (50, 64), (-4, 39)]),
    (GOLD, [(50, 36), (93, 42), (93, 66), (97, 82), (85, 82), (89, 66), (89, 46), (50, 41)]),
    (GOLD, arc((50, 39), 5, 5)),
]
CLOVER: Symbol = [
    ("#3fae5c", curve((48, 50), (48, 75), (48, 88), (56, 104)) + curve((63, 100), (54, 86), (53, 75), (52, 50))),
    *[("#6fe08a", _turned(_LEAF, angle)) for angle in (45, 135, 225, 315)],
]
FLAME: Symbol = [
    (
        "#ff7a2f",
        curve((47, -2), (72, 16), (70, 32), (68, 42))
        + curve((68, 42), (74, 39), (77, 34), (78, 28))
        + curve((78, 28), (100, 62), (88, 100), (50, 100))
        + curve((50, 100), (14, 100), (2, 66), (24, 40))
        + curve((24, 40), (36, 26), (48, 18), (47, -2)),
    ),
    (
        "#ffd95a",
        mirrored(curve((50, 48), (58, 62), (68, 68), (68, 81)) + curve((68, 81), (68, 91), (59, 96), (50, 96))),
    ),
]
TROPHY: Symbol = [
    (_DARK_GOLD, _HANDLE),
    (_DARK_GOLD, [(100 - x, y) for x, y in _HANDLE]),
    (_DARK_GOLD, [(45, 56), (55, 56), (56, 76), (66, 86), (34, 86), (44, 76)]),
    (GOLD, mirrored([(50, 3), *curve((80, 3), (80, 40), (72, 62), (50, 66))])),
    (GOLD, [(25, 85), (75, 85), (75, 98), (25, 98)]),
    ("#fff0b8", curve((29, 11), (29, 30), (31, 42), (40, 52)) + curve((40, 52), (36, 40), (36, 28), (36, 11))),
]
STAR: Symbol = [
    (GOLD, _STAR),
    *[("#e0a82e", [(50, 54), _STAR[corner], _STAR[corner + 1]]) for corner in range(0, 10, 2)],
]
