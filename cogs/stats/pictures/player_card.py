"""A player's record on a card of green felt. It holds numbers and symbols only, so it suits every language."""

from functools import cache
from math import cos, radians, sin
from typing import Literal

from PIL import Image, ImageDraw, ImageOps

from bot.language import ENGLISH, Language
from bot.ui.pictures.canvas import BRIGHT, as_png, text_width, write
from bot.ui.pictures.shapes import Point, suit_polygons
from cogs.stats.pictures.symbols import CAP, CLOVER, FLAME, GOLD, STAR, SYMBOL_SIZE, TARGET, TROPHY, Symbol

WIDTH, HEIGHT = 900, 600
_OVERSAMPLING = 2  # Pillow's shapes have jagged edges, so they are drawn large and then reduced

_FELT_LIT, _FELT_DARK = "#1d8558", "#06281c"
_PANEL, _PANEL_EDGE = "#08241b", "#256049"
_TRACK = "#1c4436"
_TRIM = "#c9a44c"
_IVORY = "#f4ecd8"
_UNEARNED = "#7fa394"
_SKILL, _GAIN, _LOSS = "#a9cdff", "#6fe08a", "#ff8a7a"

_LEFT, _RIGHT, _GAP = 52, 848, 20
_CHIP_CENTRE, _CHIP_RADIUS = (228, 226), 174
_BARS_LEFT, _BARS_TOP, _BAR_PANEL_HEIGHT = 440, 56, 160
_COUNTS_TOP, _COUNTS_BOTTOM = 428, 544

_Box = tuple[float, float, float, float]


def player_card_png(
    *,
    accuracy: int | None,
    skill: int,
    luck: int,
    streak: int,
    most_chips: int,
    best_play: int,
    say: Language = ENGLISH,
) -> bytes:
    """Accuracy is in percent. Skill and luck are in tenths of a chip, and their bars share one scale."""
    image = _felt().copy()
    _draw_chip(image, accuracy)
    longest = max(abs(skill), abs(luck), 1)
    # The house's edge makes the best of play a little negative, so skill is never shown in red.
    bars = ((CAP, skill, _SKILL), (CLOVER, luck, _LOSS if luck < 0 else _GAIN))
    for index, (symbol, tenths, colour) in enumerate(bars):
        _draw_bar(say, image, _BARS_TOP + index * (_BAR_PANEL_HEIGHT + _GAP), symbol, colour, tenths, tenths / longest)
    width = (_RIGHT - _LEFT - 2 * _GAP) / 3
    for index, (symbol, count) in enumerate(((FLAME, streak), (TROPHY, most_chips), (STAR, best_play))):
        _draw_count(say, image, _LEFT + index * (width + _GAP), width, symbol, count)
    return as_png(image.reduce(_OVERSAMPLING))


@cache
def _felt() -> Image.Image:
    """Lit from above the chip, with a faint pattern of suits and a gold trim."""
    light = Image.radial_gradient("L").crop((62, 70, 230, 210))
    light = light.resize((WIDTH * _OVERSAMPLING, HEIGHT * _OVERSAMPLING), Image.Resampling.BILINEAR)
    draw = ImageDraw.Draw(light)
    for row in range(HEIGHT // 50):
        for column in range(row % 2, WIDTH // 50, 2):
            x, y = 14 + column * 50, 14 + row * 50
            shade = light.getpixel((x * _OVERSAMPLING, y * _OVERSAMPLING))
            assert isinstance(shade, int)
            for area in suit_polygons("shcd"[(row + column // 2) % 4]):
                draw.polygon(_placed(area, (x, y), 22), shade + 16)
    image = ImageOps.colorize(light, _FELT_LIT, _FELT_DARK, whitepoint=215)
    for inset, pen in ((16, 4), (26, 1)):
        _rounded(image, (inset, inset, WIDTH - inset, HEIGHT - inset), 46 - inset, None, _TRIM, pen)
    return image


def _draw_chip(image: Image.Image, accuracy: int | None) -> None:
    """A casino chip, whose inner ring is gold as far round as the accuracy."""
    x, y = _CHIP_CENTRE
    _disc(image, (x + 2, y + 7), _CHIP_RADIUS + 1, "#0a3825")
    _disc(image, _CHIP_CENTRE, _CHIP_RADIUS, "#b3232e")
    for angle in range(0, 360, 45):
        _ring(image, _CHIP_RADIUS, 26, angle - 9, angle + 9, _IVORY)
    _disc(image, _CHIP_CENTRE, _CHIP_RADIUS - 26, _PANEL)
    radius, pen = _CHIP_RADIUS - 36, 16
    _ring(image, radius, pen, 0, 360, _TRACK)
    if accuracy:
        ends = (-90, -90 + 3.6 * accuracy)
        _ring(image, radius, pen, *ends, GOLD)
        middle = radius - pen / 2
        for end in map(radians, ends):
            _disc(image, (x + middle * cos(end), y + middle * sin(end)), pen / 2, GOLD)
    _draw_symbol(image, TARGET, (x, y - 66), 56)
    figure = "?" if accuracy is None else f"{accuracy}%"
    _write(image, (x, y + 20), figure, 92, _UNEARNED if accuracy is None else BRIGHT, "centre", 204)


def _draw_bar(
    say: Language, image: Image.Image, top: float, symbol: Symbol, colour: str, tenths: int, share: float
) -> None:
    """From the middle: to the right for a gain, and to the left for a loss."""
    left, right = _BARS_LEFT + 28, _RIGHT - 28
    _rounded(image, (_BARS_LEFT, top, _RIGHT, top + _BAR_PANEL_HEIGHT), 24, _PANEL, _PANEL_EDGE, 2)
    _draw_symbol(image, symbol, (left + 38, top + 60), 76)
    _write(image, (right, top + 60), say.signed_chips(tenths), 68, colour, "right", right - left - 96)
    y, middle = top + 125, (left + right) / 2
    _rounded(image, (left, y - 8, right, y + 8), 8, _TRACK)
    if tenths:
        reach = max(abs(share) * (right - middle), 22)
        ends = (middle - 8, middle + reach) if tenths > 0 else (middle - reach, middle + 8)
        _rounded(image, (ends[0], y - 8, ends[1], y + 8), 8, colour)
    _disc(image, (middle, y), 11, _IVORY)


def _draw_count(say: Language, image: Image.Image, left: float, width: float, symbol: Symbol, count: int) -> None:
    _rounded(image, (left, _COUNTS_TOP, left + width, _COUNTS_BOTTOM), 24, _PANEL, _TRIM if count else _PANEL_EDGE, 2)
    figure, size, gap, y = say.number(count), 68, 20, (_COUNTS_TOP + _COUNTS_BOTTOM) / 2
    room = min(text_width(figure, size), width - size - gap - 40)
    x = left + (width - size - gap - room) / 2
    _draw_symbol(image, symbol, (x + size / 2, y), size)
    _write(image, (x + size + gap, y), figure, size, BRIGHT if count else _UNEARNED, "left", room + 1)


def _large(*lengths: float) -> list[float]:
    return [length * _OVERSAMPLING for length in lengths]


def _placed(area: list[Point], corner: Point, size: float) -> list[float]:
    return _large(
        *[start + along * size / SYMBOL_SIZE for point in area for start, along in zip(corner, point, strict=True)]
    )


def _draw_symbol(image: Image.Image, symbol: Symbol, centre: Point, size: float) -> None:
    for colour, area in symbol:
        ImageDraw.Draw(image).polygon(_placed(area, (centre[0] - size / 2, centre[1] - size / 2), size), colour)


def _disc(image: Image.Image, centre: Point, radius: float, colour: str) -> None:
    ImageDraw.Draw(image).circle(_large(*centre), radius * _OVERSAMPLING, colour)


def _ring(image: Image.Image, radius: float, pen: int, start: float, end: float, colour: str) -> None:
    x, y = _CHIP_CENTRE
    box = _large(x - radius, y - radius, x + radius, y + radius)
    ImageDraw.Draw(image).arc(box, start, end, colour, pen * _OVERSAMPLING)


def _rounded(
    image: Image.Image, box: _Box, radius: int, fill: str | None, edge: str | None = None, pen: int = 0
) -> None:
    ImageDraw.Draw(image).rounded_rectangle(_large(*box), radius * _OVERSAMPLING, fill, edge, pen * _OVERSAMPLING)


def _write(
    image: Image.Image,
    at: Point,
    figure: str,
    size: int,
    colour: str,
    align: Literal["left", "centre", "right"],
    room: float,
) -> None:
    x, y, widest = _large(*at, room)
    write(image, (x, y), figure, size * _OVERSAMPLING, colour, align=align, bold=True, max_width=widest)
