"""The icons of the player card. Each looks like the emoji that explains it in the message."""

from bot.ui.pictures.canvas import SmoothDraw
from bot.ui.pictures.shapes import Path, Point, arc, curve, mirrored, placed, star

Symbol = list[tuple[str, Path]]  # coloured areas in a square, from the back to the front

GOLD = "#f7c948"
DARK_GOLD = "#c9921c"
IVORY = "#f4ecd8"


def draw_symbol(draw: SmoothDraw, symbol: Symbol, centre: Point, size: float) -> None:
    for colour, area in symbol:
        draw.polygon(placed(area, (centre[0] - size / 2, centre[1] - size / 2), size), colour)


_HANDLE = arc((76, 24), 23, 24, -35, 100) + arc((76, 24), 15, 16, -35, 100)[::-1]
_STAR = star((50, 54), 53, 5, 25 / 53)

CAP: Symbol = [
    ("#5f93dd", mirrored([(50, 48), (79, 48), *curve((79, 72), (74, 83), (60, 86), (50, 86))])),
    ("#a9cdff", [(50, 14), (104, 39), (50, 64), (-4, 39)]),
    (GOLD, [(50, 36), (93, 42), (93, 66), (97, 82), (85, 82), (89, 66), (89, 46), (50, 41)]),
    (GOLD, arc((50, 39), 5, 5)),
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
    (DARK_GOLD, _HANDLE),
    (DARK_GOLD, [(100 - x, y) for x, y in _HANDLE]),
    (DARK_GOLD, [(45, 56), (55, 56), (56, 76), (66, 86), (34, 86), (44, 76)]),
    (GOLD, mirrored([(50, 3), *curve((80, 3), (80, 40), (72, 62), (50, 66))])),
    (GOLD, [(25, 85), (75, 85), (75, 98), (25, 98)]),
    ("#fff0b8", curve((29, 11), (29, 30), (31, 42), (40, 52)) + curve((40, 52), (36, 40), (36, 28), (36, 11))),
]
STAR: Symbol = [
    (GOLD, _STAR),
    *[("#e0a82e", [(50, 54), _STAR[corner], _STAR[corner + 1]]) for corner in range(0, 10, 2)],
]
