"""The faces and backs of the cards, drawn 100 wide and 140 high."""

from functools import cache
from itertools import product
from typing import NamedTuple

from blackjack.cards import POINTS, Card
from bot.ui.pictures.shapes import Path, arc, curve, mirrored, rank_strokes, star
from bot.ui.pictures.table.sprites import (
    Art,
    Ink,
    Shape,
    Sprite,
    disc,
    moved,
    outlined,
    pip,
    rounded,
    sprite,
    turned,
)
from db.looks import Back


class CardSize(NamedTuple):
    width: int
    height: int
    index_width: int  # of the corner that holds the rank and its suit
    index_height: int


SIZES = (
    CardSize(130, 182, 39, 72),
    CardSize(120, 168, 36, 66),
    CardSize(90, 126, 27, 50),
    CardSize(60, 84, 24, 44),
    CardSize(46, 64, 19, 34),
)
PLAIN_BELOW = 90  # narrower cards give the room of their pips to a larger index

_MIDDLE = (50, 70)
_CORNERS: Path = [(37.5, 26), (62.5, 26)]
_SIDES: Path = [(37.5, 70), (62.5, 70)]
# The pips of the top half, which the bottom half repeats upside down, and then those that it does not.
_PIPS: dict[int, tuple[Path, Path]] = {
    2: ([(50, 34)], []),
    3: ([(50, 30)], [_MIDDLE]),
    4: (_CORNERS, []),
    5: (_CORNERS, [_MIDDLE]),
    6: (_CORNERS, _SIDES),
    7: (_CORNERS, [*_SIDES, (50, 48)]),
    8: ([*_CORNERS, (50, 48)], _SIDES),
    9: ([*_CORNERS, (37.5, 55), (62.5, 55)], [_MIDDLE]),
    10: ([*_CORNERS, (37.5, 56), (62.5, 56), (50, 41)], []),
}
_ROBES = {"s": (Ink.BLUE, Ink.RED), "h": (Ink.RED, Ink.BLUE), "d": (Ink.RED, Ink.BLACK), "c": (Ink.GREEN, Ink.RED)}


@cache
def card_sprite(card: Card | Back, size: CardSize) -> Sprite:
    """Draw a card, with its shadow below it."""
    width, height = size.width, size.height
    box, radius, shadow = (0, 0, width, height), width * 0.075, width // 30
    blank = [
        Shape(Ink.SHADE, rounded((0, shadow, width, height + shadow), radius)),
        Shape(Ink.GREY, rounded(box, radius)),  # sets it apart from a card underneath
        Shape(Ink.PAPER, rounded(box, radius, 1.25)),
    ]
    art = _back(card) if isinstance(card, Back) else _face(card, plain=width < PLAIN_BELOW)
    return sprite(blank + moved(art, (0, 0), width), width, height + shadow)


def _face(card: Card, *, plain: bool) -> Art:
    rank, suit = card[0], card[1]
    ink = Ink.RED if suit in "hd" else Ink.BLACK
    strokes = rank_strokes(rank)
    if rank == "T":
        strokes = [[(x * 0.8 - 3, y) for x, y in stroke] for stroke in strokes]
    index = moved((Shape(ink, stroke, 20) for stroke in strokes), (7.5, 9), 23) + pip(ink, suit, 15, 45, 15)
    if plain:
        return moved(index, (0, -3), 146) + pip(ink, suit, 66, 104, 52)
    if rank == "A":
        return _both_ways(index) + _ace(ink, suit)
    if rank in "JQK":
        return _both_ways(index) + _court(rank, suit)
    paired, single = _PIPS[POINTS[card]]
    size = 30 if rank in "23" else 17 if rank in "9T" else 18.5
    top, rest = ([shape for x, y in spots for shape in pip(ink, suit, x, y, size)] for spots in (paired, single))
    return _both_ways(index + top) + rest


def _both_ways(art: Art) -> Art:
    return art + turned(art, _MIDDLE)


def _ace(ink: Ink, suit: str) -> Art:
    """Draw one large inlaid pip, between two gold flourishes."""
    scroll = curve((50, 37), (54, 24), (68, 24), (68, 33)) + curve((68, 33), (68, 39), (60, 39), (61, 33))
    flourish = [
        Shape(Ink.BRONZE, scroll, 1.5),
        Shape(Ink.BRONZE, [(100 - x, y) for x, y in scroll], 1.5),
        *outlined(Ink.GOLD, mirrored(curve((50, 12), (56, 20), (54, 25), (50, 31))), Ink.BRONZE),
    ]
    large = pip(ink, suit, 50, 70, 52)
    halo = [Shape(Ink.GOLD, [*path, path[0]], 5) for _, path, _ in large]
    return _both_ways(flourish) + halo + large + [Shape(Ink.GOLD, star((50, 69), 12, 4, 0.3))]


def _court(rank: str, suit: str) -> Art:
    """Draw a double-headed figure, in a frame that steps around the indices."""
    robe, trim = _ROBES[suit]
    frame: Path = [(30, 6), (94, 6), (94, 83), (70, 83), (70, 134), (6, 134), (6, 57), (30, 57)]
    shoulders = [(6, 57), (30, 57), (44, 50), *curve((68, 50), (82, 51), (92, 56), (94, 68))]
    body = outlined(robe, shoulders + [(100 - x, 140 - y) for x, y in shoulders])
    sash = outlined(trim, [(6, 60), (94, 70), (94, 80), (6, 70)], Ink.GOLD, 1.6)
    collar = outlined(Ink.GOLD, arc((56, 51), 20, 13, 0, 180) + arc((56, 50), 13, 8, 180, 0))
    figure = {"K": _king, "Q": _queen, "J": _jack}[rank](trim) + outlined(Ink.SKIN, rounded((74, 57, 83, 64), 3))
    return outlined(Ink.CREAM, frame, Ink.BRONZE) + body + sash + _both_ways(collar + moved(figure, (6, 0)))


def _head() -> Art:
    face = mirrored([(50, 23), (61, 23), *curve((61, 33), (61, 44), (55, 49), (50, 49))])
    features = [Shape(Ink.BRONZE, [(50.5, 35), (49, 39), (51, 39.3)], 0.9)]
    for x in (45, 55):
        features += [disc(Ink.BLACK, x, 34, 1.4), Shape(Ink.BLACK, arc((x, 32.5), 3, 2, 215, 325), 0.9)]
    return outlined(Ink.SKIN, face) + features


def _king(trim: Ink) -> Art:
    hair = mirrored([(50, 22), *curve((62, 22), (68, 30), (63, 38), (68, 45)), *arc((64, 47), 4.5, 4.5, -30, 130)])
    beard = mirrored(
        [(50, 42), *curve((55, 42), (59, 41), (60, 39), (61, 36)), *curve((62, 40), (62, 52), (56, 57), (50, 62))]
    )
    moustache = mirrored(
        curve((50, 40.5), (54, 39), (56, 43), (59, 42)) + curve((59, 42), (57, 46), (53, 45), (50, 43))
    )
    crown = mirrored([(50, 9), (55, 18), (59, 12), (61, 19), (67, 12), (63, 26)])
    return [
        *outlined(Ink.SILVER, [(78, 10), (81, 16), (81, 54), (75, 54), (75, 16)]),
        *outlined(Ink.GOLD, [(71, 53), (85, 53), (85, 57), (80, 57), (80, 67), (76, 67), (76, 57), (71, 57)]),
        *outlined(Ink.SILVER, hair),
        *_head(),
        *outlined(Ink.PAPER, beard),
        Shape(Ink.RED, [(48, 46), (52, 46)], 1.5),
        *outlined(Ink.SILVER, moustache),
        *outlined(Ink.GOLD, crown),
        *(disc(trim, x, 22, 1.9) for x in (42, 50, 58)),
    ]


def _queen(trim: Ink) -> Art:
    hair = mirrored([*curve((50, 19), (72, 18), (62, 38), (69, 48)), *curve((69, 48), (72, 56), (62, 60), (57, 54))])
    fringe = mirrored([(50, 21), (62, 22), *curve((62, 36), (59, 29), (53, 30), (50, 25))])
    crown = mirrored([(50, 11), (54, 18), (58, 13), (60, 19), (65, 15), (62, 24), (50, 22)])
    return [
        Shape(Ink.GREEN, curve((78, 36), (81, 44), (78, 52), (76, 60)), 2),
        *(shape for turn in range(0, 360, 72) for shape in turned([disc(Ink.RED, 78, 28, 3.4)], (78, 32), turn)),
        disc(Ink.GOLD, 78, 32, 2.4),
        *outlined(Ink.BRONZE, hair),
        *outlined(Ink.SKIN, mirrored([(54, 46), (55, 52), (60, 54), (56, 59), (50, 61)])),
        *_head(),
        Shape(Ink.BRONZE, fringe),
        Shape(Ink.RED, mirrored([(50, 42.3), (51.3, 41.7), (53.8, 43), (51.5, 45)])),
        *outlined(Ink.GOLD, crown),
        *(disc(trim, x, y, 1.9) for x, y in ((35, 14), (42, 12), (50, 10), (58, 12), (65, 14), (50, 57))),
    ]


def _jack(trim: Ink) -> Art:
    hair = mirrored([(50, 22), *curve((62, 22), (66, 28), (64, 34), (66, 39)), *arc((63, 43), 4.5, 4.5, -50, 140)])
    cap = curve((37, 26), (24, 14), (50, 9), (62, 15)) + curve((62, 15), (68, 18), (66, 24), (63, 26))
    feather = curve((56, 23), (56, 12), (64, 8), (73, 9)) + curve((73, 9), (70, 16), (65, 21), (56, 23))
    return [
        Shape(Ink.BRONZE, [(79, 30), (79, 62)], 2.4),
        *outlined(Ink.SILVER, [(79, 15), (83.5, 28), (79, 35), (74.5, 28)]),
        *outlined(Ink.GOLD, hair),
        *outlined(Ink.PAPER, mirrored([(56, 46), (63, 51), (57, 59), (50, 53)])),
        *_head(),
        Shape(Ink.RED, arc((50, 41.5), 3.6, 2.4, 30, 150), 1.2),
        *outlined(trim, cap),
        *outlined(Ink.PAPER, feather),
        *outlined(Ink.GOLD, [(37, 23), (63, 23), (63, 27), (37, 27)]),
    ]


def _back(back: Back) -> Art:
    panel = (6, 6, 94, 134)
    grid = list(product(range(20, 81, 15), range(22, 119, 16)))
    pattern: Art
    match back:
        case Back.BLUE:
            pattern = [Shape(Ink.BACK_TRIM, star(at, 7.5, 2, 0.9)) for at in grid]
            pattern += [disc(Ink.PAPER, *_MIDDLE, 23), disc(Ink.BACK, *_MIDDLE, 21), *pip(Ink.PAPER, "s", 50, 69, 26)]
        case Back.RED:
            pattern = [Shape(Ink.BACK_TRIM, arc(at, 7.5, 8), 1.2) for at in grid]
            pattern += [disc(Ink.PAPER, *_MIDDLE, 23), disc(Ink.BACK, *_MIDDLE, 21), *pip(Ink.PAPER, "h", 50, 70, 26)]
        case Back.EMERALD:
            cuts = [(Ink.BACK_TRIM, 54), (Ink.BACK, 48), (Ink.GOLD, 40), (Ink.BACK, 37), (Ink.BACK_TRIM, 26)]
            pattern = [Shape(ink, star(_MIDDLE, reach, 2, 0.66)) for ink, reach in cuts]
            pattern += _both_ways([Shape(Ink.GREEN, [_MIDDLE, (50, 44), (67, 70)])])
            pattern += _both_ways([*pip(Ink.GOLD, "c", 23, 24, 14), *pip(Ink.GOLD, "c", 77, 24, 14)])
        case Back.STARS:
            sky = ((26, 27, 9), (53, 22, 4), (74, 34, 7), (21, 53, 4), (44, 39, 3), (80, 58, 3))
            pattern = _both_ways([Shape(Ink.PAPER, star((x, y), reach, 4, 0.3)) for x, y, reach in sky])
            pattern += [disc(Ink.GOLD, *_MIDDLE, 22), disc(Ink.BACK, 59, 64, 18), Shape(Ink.GOLD, star((61, 65), 8))]
        case Back.GOLD:
            rim = [(x, 11) for x in range(11, 89, 13)] + [(89, y * 118 / 8 + 11) for y in range(9)]
            pattern = _both_ways([Shape(Ink.BACK_TRIM, [_MIDDLE, *rim[at : at + 2]]) for at in range(0, 14, 2)])
            crown = mirrored([(50, 55), (56, 68), (65, 60), (62, 80)])
            pattern += [disc(Ink.BLACK, *_MIDDLE, 26), Shape(Ink.GOLD, arc(_MIDDLE, 23, 23), 1), Shape(Ink.GOLD, crown)]
    border = rounded(panel, 6, 4)
    return [Shape(Ink.BACK, rounded(panel, 6)), *pattern, Shape(Ink.BACK_TRIM, [*border, border[0]], 1.2)]
