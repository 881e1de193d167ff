"""The discard tray: a clear holder as tall as the whole shoe, with the stack of played cards to scale."""

from collections.abc import Callable
from enum import IntEnum
from functools import lru_cache
from random import Random

from PIL import Image

from blackjack.cards import DECK
from bot.ui.pictures.canvas import BRIGHT, SmoothDraw, as_palette_png
from bot.ui.pictures.shapes import Path, Point, arc

WIDTH = 600  # twice the size at which a phone shows it
_CARD_LENGTH, _CARD_THICKNESS = 88, 0.3  # in millimetres, as are all lengths that `_Place` takes
_TALLEST, _LARGEST_SCALE = 290, 3.3  # in pixels, and pixels to a millimetre
_DEPTH = (13, 9)  # how far right and up the back of a card appears
_GAP = 2  # between the cards and the walls
_FELT, _FAR_FELT, _SHADOW, _RAIL, _GOLD = "#167c4d", "#116840", "#0a4229", "#5a3219", "#f9c846"
_EDGES = (("#ffffff", "#fbf8f0", "#f1ede2"), ("#d9d3c4", "#c4bdac", "#e6e1d4"))  # for every other card
_SIDES = ("#b9b4a7", "#a29c8e")
_GLASS, _GLINT, _RIM = "#d8f3ff2c", "#ffffff38", "#e8f8ffd0"

_Place = Callable[[float, float, float], Point]  # from along a card, up the stack and back (0 to 1), to a pixel


class Marks(IntEnum):
    """How much help the tray gives."""

    NONE = 0
    DECKS = 1  # a line at each deck
    NUMBERED = 2  # and at each half, with the decks numbered


@lru_cache(64)  # a shoe shows the same tray for a whole round
def tray_png(decks: int, discarded: int, marks: Marks = Marks.NONE, answer: str = "") -> bytes:
    """Draw a shoe's tray with so many cards in it. An `answer` is written beside the part that is empty."""
    full, stack = decks * len(DECK) * _CARD_THICKNESS, discarded * _CARD_THICKNESS
    scale = min(_TALLEST / full, _LARGEST_SCALE)
    size = WIDTH, round(scale * (full + _DEPTH[1])) + 70
    left, floor = (WIDTH - scale * (_CARD_LENGTH + _DEPTH[0])) / 2, size[1] - 44

    def at(along: float, up: float, back: float) -> Point:
        return left + scale * (along + back * _DEPTH[0]), floor - scale * (up + back * _DEPTH[1])

    solid, behind, before = SmoothDraw("RGB", size), SmoothDraw("RGBA", size), SmoothDraw("RGBA", size)
    _table(solid, at, size)
    _far_walls(behind, at, full)
    _stack(behind, at, discarded)
    _near_walls(before, at, full)
    _marks(before, at, decks, marks)
    if answer:
        x, top, bottom = at(_CARD_LENGTH + _GAP, 0, 1)[0] + 22, at(0, full, 0)[1], at(0, stack, 0)[1]
        start = at(_CARD_LENGTH, 0, 0)[0]
        before.line([(start, top), (x, top), (x, bottom), (start, bottom)], _GOLD, 4)
        before.bold_text((x + 14, (top + bottom) / 2), answer, 46, _GOLD, "left", WIDTH - x - 24)
    image = solid.finished().convert("RGBA")
    for layer in (behind, before):
        image = Image.alpha_composite(image, layer.finished())
    return as_palette_png(image.convert("RGB"))


def _level(at: _Place, up: float, margin: float = 0, shift: float = 0) -> Path:
    """Return the outline of a card that lies at this height, grown by a margin."""
    start, end, near = shift - margin, shift + _CARD_LENGTH + margin, -margin / 63
    return [at(start, up, near), at(end, up, near), at(end, up, 1 - near), at(start, up, 1 - near)]


def _table(draw: SmoothDraw, at: _Place, size: tuple[int, int]) -> None:
    draw.panel((0, 0, *size), 0, _RAIL)
    draw.panel((8, 8, size[0] - 8, size[1] - 8), 18, _FAR_FELT)
    draw.polygon(arc((WIDTH / 2, size[1] - 9), WIDTH / 2 - 26, size[1] * 0.42, 180, 360), _FELT)
    draw.polygon(_level(at, -5, 9, shift=3), _SHADOW)
    for tenth in range(-40, 0, 2):
        draw.polygon(_level(at, tenth / 10, 6), "#15171e")
    draw.polygon(_level(at, 0, 6), "#343946")


def _wall(draw: SmoothDraw, at: _Place, full: float, start: Point, end: Point) -> None:
    """Draw a clear wall between two points of the base, each given as (along, back)."""
    corners = [at(along, up, back) for (along, back), up in ((start, 0), (start, full), (end, full), (end, 0))]
    draw.polygon(corners, _GLASS)
    draw.line(corners, _RIM, 2)


def _far_walls(draw: SmoothDraw, at: _Place, full: float) -> None:
    _wall(draw, at, full, (-_GAP, 1), (_CARD_LENGTH + _GAP, 1))
    _wall(draw, at, full, (-_GAP, 0), (-_GAP, 1))
    for start, width in ((50, 9), (63, 3)):
        top, bottom = start + full / 8, start - full / 8
        draw.polygon(
            [at(bottom, 1, 1), at(bottom + width, 1, 1), at(top + width, full - 1, 1), at(top, full - 1, 1)], _GLINT
        )


def _near_walls(draw: SmoothDraw, at: _Place, full: float) -> None:
    end = _CARD_LENGTH + _GAP
    for ends in (((end, 0), (end, 1)), ((-_GAP, 0), (9, 0)), ((end - 11, 0), (end, 0))):  # the front is open
        _wall(draw, at, full, *ends)


def _stack(draw: SmoothDraw, at: _Place, cards: int) -> None:
    """Draw the edge of each card, a little askew, and the back of the top one."""
    random, shift = Random(0), 0.0  # the same for each picture, so that a stack only grows
    for card in range(cards):
        shift = random.uniform(-0.8, 0.8) if random.random() < 0.3 else shift
        low, high = (_level(at, (card + part) * _CARD_THICKNESS, shift=shift) for part in (0, 1))
        draw.polygon([low[1], low[2], high[2], high[1]], random.choice(_SIDES))
        draw.polygon([low[0], low[1], high[1], high[0]], random.choice(_EDGES[card // 2 % 2]))
    for margin, colour in ((0, "#ffffff"), (-4, "#bd1a2c"), (-11, "#ffb9b0"), (-14, "#bd1a2c")) if cards else ():
        draw.polygon(_level(at, cards * _CARD_THICKNESS, margin, shift), colour)


def _marks(draw: SmoothDraw, at: _Place, decks: int, marks: Marks) -> None:
    for half in range(1, 2 * decks + 1):
        up, whole = half * len(DECK) / 2 * _CARD_THICKNESS, half % 2 == 0
        x, y = at(-_GAP, up, 0)
        if marks is Marks.NUMBERED or (marks and whole):
            draw.line([(x - (24 if whole else 12), y), (x, y)], BRIGHT, 3)
        if marks is Marks.NUMBERED and whole:
            draw.bold_text((x - 34, y), str(half // 2), 30, BRIGHT, "right", 40)
