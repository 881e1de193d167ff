"""Turns shapes into smooth sprites on one palette, pastes them, and encodes the result."""

import struct
from collections.abc import Iterable
from enum import IntEnum
from functools import cache
from itertools import combinations, product
from math import cos, isqrt, radians, sin
from typing import NamedTuple

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray

from bot.ui.pictures.canvas import SmoothDraw
from bot.ui.pictures.shapes import SIZE, Box, Path, Point, arc, placed, suit_polygons
from db.looks import Back, Felt

Sprite = NDArray[np.uint8]  # rows of palette indices


class Ink(IntEnum):
    """A colour's place in the palette. An edge is smooth if one of its sides is on the first line."""

    FELT, SHADE, BACK, PAPER, BLACK, RED, GOLD = range(7)
    DUSK, PRINT, RAIL, BACK_TRIM = range(7, 11)
    BLUE, GREEN, ORANGE, MINT, SILVER, GREY, BRONZE, SKIN, CREAM = range(11, 20)


_COLOURS = {
    Ink.PAPER: "#ffffff",
    Ink.BLACK: "#15171e",
    Ink.GOLD: "#f9c846",
    Ink.RED: "#d4172a",
    Ink.BLUE: "#2456b8",
    Ink.GREEN: "#1fa557",
    Ink.ORANGE: "#ff8a2b",
    Ink.MINT: "#62ee8e",
    Ink.SILVER: "#cfd6e2",
    Ink.GREY: "#6a7282",
    Ink.BRONZE: "#b06f1c",
    Ink.SKIN: "#ffd6b0",
    Ink.CREAM: "#fff6dc",
}
_FELT_INKS = (Ink.FELT, Ink.DUSK, Ink.SHADE, Ink.PRINT, Ink.RAIL)
_FELTS = {
    Felt.GREEN: ("#167c4d", "#116840", "#0a4229", "#e3cf8a", "#5a3219"),
    Felt.BLUE: ("#185da3", "#134c88", "#0b2f58", "#c4dcf5", "#c3ccd9"),
    Felt.RED: ("#8a1728", "#711120", "#480913", "#f2c879", "#26161a"),
    Felt.PURPLE: ("#583295", "#48277c", "#2b1650", "#f0c4f2", "#e9dcbc"),
    Felt.BLACK: ("#2b2d34", "#1f2126", "#0c0d10", "#f0c657", "#c99a35"),
}
_BACK_INKS = (Ink.BACK, Ink.BACK_TRIM)
_BACKS = {
    Back.BLUE: ("#2149a8", "#8fb0f5"),
    Back.RED: ("#bd1a2c", "#ffb9b0"),
    Back.EMERALD: ("#065a43", "#3fd6a0"),
    Back.STARS: ("#171a4d", "#5560c9"),
    Back.GOLD: ("#e0a82e", "#fff0b0"),
}

# After the inks, the palette has two steps between each pair of them that can make a smooth edge.
_PAIRS = [pair for pair in combinations(Ink, 2) if pair[0] <= Ink.GOLD]


class Shape(NamedTuple):
    ink: Ink
    path: Path
    pen: float = 0  # the width of a line along the path, or 0 to fill it


Art = list[Shape]  # from the back to the front


def sprite(art: Art, width: float, height: float) -> Sprite:
    """Draw art on felt. A pixel on an edge is a blend of two inks, so it stays right when the palette changes."""
    size = round(width), round(height)
    # Large sprites are sampled less finely, as the process would keep the megabytes that they borrowed.
    scale = max(2, min(6, isqrt(400_000 // (size[0] * size[1]))))
    draw = SmoothDraw("L", size, scale)
    for ink, path, pen in art:
        if pen:
            draw.line(path, ink, pen)
        else:
            draw.polygon(path, ink)
    large = np.asarray(draw.image)
    samples = np.stack([large[y::scale, x::scale] for y, x in product(range(scale), repeat=2)])
    low, high = samples.min(axis=0), samples.max(axis=0)
    thirds = (3 * (samples == high).sum(axis=0, dtype=np.uint8) + len(samples) // 2) // len(samples)
    pixels: Sprite = _blends()[low, high, thirds]
    return pixels


def paste(table: Sprite, piece: Sprite, x: float, y: float, clear: Ink = Ink.FELT) -> None:
    """Paste a piece with its middle on a point, except where it is bare `clear`."""
    height, width = piece.shape
    left, top = round(x) - width // 2, round(y) - height // 2
    np.copyto(table[top : top + height, left : left + width], piece, where=piece != int(clear))


@cache
def _blends() -> NDArray[np.uint8]:
    """Return the palette's index for two inks and how many thirds of a pixel the second covers."""
    blends = np.zeros((len(Ink), len(Ink), 4), np.uint8)
    for low, high in product(Ink, repeat=2):
        blends[low, high] = low, low, high, high
    for number, (low, high) in enumerate(_PAIRS):
        blends[low, high, 1:3] = len(Ink) + 2 * number, len(Ink) + 2 * number + 1
    return blends


@cache
def _palette(felt: Felt, back: Back) -> bytes:
    colours = _COLOURS | dict(zip(_FELT_INKS + _BACK_INKS, _FELTS[felt] + _BACKS[back], strict=True))
    inks = np.array([list(bytes.fromhex(colours[ink][1:])) for ink in Ink])
    blends = [inks[low] + (inks[high] - inks[low]) * thirds // 3 for low, high in _PAIRS for thirds in (1, 2)]
    return np.array([*inks, *blends], np.uint8).tobytes()


def encoded(table: Sprite, felt: Felt, back: Back) -> bytes:
    """Write the PNG. ISA-L compresses it in a fifth of the time that Pillow's zlib takes, and smaller."""
    height, width = table.shape
    rows = np.zeros((height, 1 + width), np.uint8)  # each begins with its filter, which is none
    rows[:, 1:] = table
    chunks = (
        b"IHDR" + struct.pack(">II5B", width, height, 8, 3, 0, 0, 0),  # 8 bits to an index in a palette
        b"PLTE" + _palette(felt, back),
        b"IDAT" + isal_zlib.compress(rows.data, 1),
        b"IEND",
    )
    parts = [(len(chunk) - 4).to_bytes(4) + chunk + isal_zlib.crc32(chunk).to_bytes(4) for chunk in chunks]
    return b"".join((b"\x89PNG\r\n\x1a\n", *parts))


def moved(art: Iterable[Shape], corner: Point, size: float = SIZE) -> Art:
    """Scale art so that 100 becomes `size`, and move its origin to `corner`."""
    return [Shape(ink, placed(path, corner, size), pen * size / SIZE) for ink, path, pen in art]


def turned(art: Art, about: Point, degrees: float = 180) -> Art:
    turn, centre = complex(cos(radians(degrees)), sin(radians(degrees))), complex(*about)

    def turned_path(path: Path) -> Path:
        return [(point.real, point.imag) for point in (centre + (complex(*at) - centre) * turn for at in path)]

    return [Shape(ink, turned_path(path), pen) for ink, path, pen in art]


def outlined(ink: Ink, path: Path, edge: Ink = Ink.BLACK, pen: float = 0.9) -> Art:
    return [Shape(ink, path), Shape(edge, [*path, path[0]], pen)]


def disc(ink: Ink, x: float, y: float, radius: float) -> Shape:
    return Shape(ink, arc((x, y), radius, radius))


def pip(ink: Ink, suit: str, x: float, y: float, size: float) -> Art:
    return moved((Shape(ink, area) for area in suit_polygons(suit)), (x - size / 2, y - size / 2), size)


def rounded(box: Box, radius: float, inset: float = 0) -> Path:
    """Return a box with round corners, or the line that runs `inset` inside it."""
    left, top, right, bottom = box[0] + radius, box[1] + radius, box[2] - radius, box[3] - radius
    centres, reach = ((right, bottom), (left, bottom), (left, top), (right, top)), radius - inset
    return [point for turn, at in enumerate(centres) for point in arc(at, reach, reach, 90 * turn, 90 * turn + 90)]
