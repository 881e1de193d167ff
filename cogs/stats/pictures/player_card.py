"""A player's record on a card of green felt. It holds numbers and symbols only, so it suits every language."""

from functools import cache
from math import cos, radians, sin

from PIL import Image, ImageOps

from bot.language import ENGLISH, Language
from bot.ui.pictures.canvas import BRIGHT, SmoothDraw, as_png, text_width
from bot.ui.pictures.shapes import placed, suit_polygons
from cogs.stats.pictures.medals import MEDALS, disc_of, draw_medal
from cogs.stats.pictures.symbols import CAP, FLAME, GOLD, IVORY, STAR, TROPHY, Symbol, draw_symbol
from cogs.stats.service import PlayerCard

WIDTH, HEIGHT = 900, 600

_FELT_LIT, _FELT_DARK = "#1d8558", "#06281c"
_PANEL, _HOLLOW = "#08241b", "#103326"
_TRACK = "#1c4436"
_TRIM = "#c9a44c"
_UNEARNED = "#7fa394"
_SILVER = "#c9d6de"

_CHIP_CENTRE, _CHIP_RADIUS = (246, 238), 188
_COUNTS = (52, 452, 440, 548)
_TRAY = (464, 52, 848, 548)
_GRIDS = ((2, 2), (3, 3), (3, 4), (4, 5), (5, 6), (5, 7))  # columns and rows: the fewer the medals, the larger each


def player_card_png(card: PlayerCard, say: Language = ENGLISH) -> bytes:
    draw = SmoothDraw("RGB", (WIDTH, HEIGHT))
    draw.image.paste(_felt())
    _draw_chip(say, draw, card)
    titles = [(symbol, count) for symbol, count in ((TROPHY, card.most_chips), (STAR, card.best_play)) if count]
    _draw_counts(say, draw, [(FLAME, card.best_streak), *titles])
    _draw_tray(draw, card)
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


def _draw_chip(say: Language, draw: SmoothDraw, card: PlayerCard) -> None:
    """Draw a casino chip, whose inner ring goes as far round as the skill: in gold, or silver while provisional."""
    x, y = _CHIP_CENTRE
    draw.circle((x + 2, y + 7), _CHIP_RADIUS + 1, "#0a3825")
    draw.circle(_CHIP_CENTRE, _CHIP_RADIUS, "#b3232e")
    for angle in range(0, 360, 45):
        draw.arc(_CHIP_CENTRE, _CHIP_RADIUS, 26, angle - 9, angle + 9, IVORY)
    draw.circle(_CHIP_CENTRE, _CHIP_RADIUS - 26, _PANEL)
    radius, pen, metal = _CHIP_RADIUS - 36, 16, _SILVER if card.provisional else GOLD
    draw.arc(_CHIP_CENTRE, radius, pen, 0, 360, _TRACK)
    if card.skill:
        ends = (-90, -90 + 3.6 * card.skill)
        draw.arc(_CHIP_CENTRE, radius, pen, *ends, metal)
        middle = radius - pen / 2
        for end in map(radians, ends):
            draw.circle((x + middle * cos(end), y + middle * sin(end)), pen / 2, metal)
    draw_symbol(draw, CAP, (x, y - 84), 66)
    figure, colour = ("?", _UNEARNED) if card.skill is None else (say.number(card.skill, "g"), BRIGHT)
    draw.bold_text((x, y + 4), figure, 124, colour, "centre", 232)
    draw.bold_text((x, y + 87), "/100", 42, metal, "centre", 150)


def _draw_counts(say: Language, draw: SmoothDraw, counts: list[tuple[Symbol, int]]) -> None:
    """Draw each count beside its symbol, all in one panel."""
    left, top, right, bottom = _COUNTS
    draw.panel(_COUNTS, 24, _PANEL, _TRIM, 2)
    width, size, y = (right - left - 24) / len(counts), 46 if len(counts) > 2 else 64, (top + bottom) / 2
    for index, (symbol, count) in enumerate(counts):
        figure, gap = say.number(count), size / 8
        room = min(text_width(figure, size), width - size - gap - 20)
        x = left + 12 + index * width + (width - size - gap - room) / 2
        draw_symbol(draw, symbol, (x + size / 2, y), size)
        draw.bold_text((x + size + gap, y), figure, size, BRIGHT if count else _UNEARNED, "left", room + 1)


def _draw_tray(draw: SmoothDraw, card: PlayerCard) -> None:
    """Draw the medals in rows over their number, with a hollow for each place that is still empty."""
    left, top, right, bottom = _TRAY
    draw.panel(_TRAY, 24, _PANEL, _TRIM, 2)
    held = [badge for badge in MEDALS if badge in card.badges]
    columns, rows = next(grid for grid in _GRIDS if grid[0] * grid[1] >= len(held))
    width, height = (right - left - 24) / columns, (bottom - top - 78) / rows
    size = min(width, height - 3, 160)
    for place in range(columns * rows):
        row, column = divmod(place, columns)
        corner = (left + 12 + (column + 0.5) * width - size / 2, top + 14 + (row + 0.5) * height - size / 2)
        if place < len(held):
            draw_medal(draw, held[place], corner, size)
        else:
            draw.circle(*disc_of(corner, size), _HOLLOW)
    draw.bold_text(((left + right) / 2, bottom - 34), f"{len(held)}/{len(MEDALS)}", 44, GOLD, "centre", 200)
