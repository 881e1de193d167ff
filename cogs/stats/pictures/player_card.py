"""A player's record on a card of green felt. It holds numbers and symbols only, so it suits every language."""

from functools import cache
from math import cos, radians, sin

from PIL import Image, ImageOps

from bot.language import ENGLISH, Language
from bot.ui.pictures.canvas import BRIGHT, SmoothDraw, as_png, text_width
from bot.ui.pictures.shapes import Point, placed, suit_polygons
from cogs.stats.pictures.symbols import CAP, CLOVER, FLAME, GOLD, STAR, TARGET, TROPHY, Symbol
from cogs.stats.service import PlayerCard

WIDTH, HEIGHT = 900, 600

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


def player_card_png(card: PlayerCard, say: Language = ENGLISH) -> bytes:
    draw = SmoothDraw("RGB", (WIDTH, HEIGHT))
    draw.image.paste(_felt())
    _draw_chip(draw, card.accuracy)
    longest = max(abs(card.skill), abs(card.luck), 1)  # the two bars share one scale
    # The house's edge makes the best of play a little negative, so skill is never shown in red.
    bars = ((CAP, card.skill, _SKILL), (CLOVER, card.luck, _LOSS if card.luck < 0 else _GAIN))
    for index, (symbol, tenths, colour) in enumerate(bars):
        _draw_bar(say, draw, _BARS_TOP + index * (_BAR_PANEL_HEIGHT + _GAP), symbol, colour, tenths, tenths / longest)
    width = (_RIGHT - _LEFT - 2 * _GAP) / 3
    for index, (symbol, count) in enumerate(((FLAME, card.streak), (TROPHY, card.most_chips), (STAR, card.best_play))):
        _draw_count(say, draw, _LEFT + index * (width + _GAP), width, symbol, count)
    return as_png(draw.finished())


@cache
def _felt() -> Image.Image:
    """Draw the background, unreduced: felt lit from above the chip, with a faint pattern of suits and a gold trim."""
    light, felt = SmoothDraw("L", (WIDTH, HEIGHT)), SmoothDraw("RGB", (WIDTH, HEIGHT))
    gradient = Image.radial_gradient("L").crop((62, 70, 230, 210))
    light.image.paste(gradient.resize(light.image.size, Image.Resampling.BILINEAR))
    for row in range(HEIGHT // 50):
        for column in range(row % 2, WIDTH // 50, 2):
            x, y = 14 + column * 50, 14 + row * 50
            shade = light.image.getpixel((x * light.scale, y * light.scale))
            assert isinstance(shade, int)
            for area in suit_polygons("shcd"[(row + column // 2) % 4]):
                light.polygon(placed(area, (x, y), 22), shade + 16)
    felt.image.paste(ImageOps.colorize(light.image, _FELT_LIT, _FELT_DARK, whitepoint=215))
    for inset, pen in ((16, 4), (26, 1)):
        felt.panel((inset, inset, WIDTH - inset, HEIGHT - inset), 46 - inset, None, _TRIM, pen)
    return felt.image


def _draw_chip(draw: SmoothDraw, accuracy: int | None) -> None:
    """Draw a casino chip, whose inner ring is gold as far round as the accuracy."""
    x, y = _CHIP_CENTRE
    draw.circle((x + 2, y + 7), _CHIP_RADIUS + 1, "#0a3825")
    draw.circle(_CHIP_CENTRE, _CHIP_RADIUS, "#b3232e")
    for angle in range(0, 360, 45):
        draw.arc(_CHIP_CENTRE, _CHIP_RADIUS, 26, angle - 9, angle + 9, _IVORY)
    draw.circle(_CHIP_CENTRE, _CHIP_RADIUS - 26, _PANEL)
    radius, pen = _CHIP_RADIUS - 36, 16
    draw.arc(_CHIP_CENTRE, radius, pen, 0, 360, _TRACK)
    if accuracy:
        ends = (-90, -90 + 3.6 * accuracy)
        draw.arc(_CHIP_CENTRE, radius, pen, *ends, GOLD)
        middle = radius - pen / 2
        for end in map(radians, ends):
            draw.circle((x + middle * cos(end), y + middle * sin(end)), pen / 2, GOLD)
    _draw_symbol(draw, TARGET, (x, y - 66), 56)
    figure = "?" if accuracy is None else f"{accuracy}%"
    draw.bold_text((x, y + 20), figure, 92, _UNEARNED if accuracy is None else BRIGHT, "centre", 204)


def _draw_bar(
    say: Language, draw: SmoothDraw, top: float, symbol: Symbol, colour: str, tenths: int, share: float
) -> None:
    """Draw an amount over a bar that runs from the middle: to the right for a gain, and to the left for a loss."""
    left, right = _BARS_LEFT + 28, _RIGHT - 28
    draw.panel((_BARS_LEFT, top, _RIGHT, top + _BAR_PANEL_HEIGHT), 24, _PANEL, _PANEL_EDGE, 2)
    _draw_symbol(draw, symbol, (left + 38, top + 60), 76)
    draw.bold_text((right, top + 60), say.signed_chips(tenths), 68, colour, "right", right - left - 96)
    y, middle = top + 125, (left + right) / 2
    draw.panel((left, y - 8, right, y + 8), 8, _TRACK)
    if tenths:
        reach = max(abs(share) * (right - middle), 22)
        ends = (middle - 8, middle + reach) if tenths > 0 else (middle - reach, middle + 8)
        draw.panel((ends[0], y - 8, ends[1], y + 8), 8, colour)
    draw.circle((middle, y), 11, _IVORY)


def _draw_count(say: Language, draw: SmoothDraw, left: float, width: float, symbol: Symbol, count: int) -> None:
    draw.panel((left, _COUNTS_TOP, left + width, _COUNTS_BOTTOM), 24, _PANEL, _TRIM if count else _PANEL_EDGE, 2)
    figure, size, gap, y = say.number(count), 68, 20, (_COUNTS_TOP + _COUNTS_BOTTOM) / 2
    room = min(text_width(figure, size), width - size - gap - 40)
    x = left + (width - size - gap - room) / 2
    _draw_symbol(draw, symbol, (x + size / 2, y), size)
    draw.bold_text((x + size + gap, y), figure, size, BRIGHT if count else _UNEARNED, "left", room + 1)


def _draw_symbol(draw: SmoothDraw, symbol: Symbol, centre: Point, size: float) -> None:
    for colour, area in symbol:
        draw.polygon(placed(area, (centre[0] - size / 2, centre[1] - size / 2), size), colour)
