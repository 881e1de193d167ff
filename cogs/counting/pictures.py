"""The true count through a shoe, over a bar for each bet. It has no words: the message gives the legend."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from blackjack.counting.hi_lo import MAX_UNITS
from bot.ui.components import signed
from bot.ui.pictures.canvas import BACKGROUND, BRIGHT, MUTED, as_palette_png, write

WIDTH, HEIGHT = 660, 456  # twice the size at which a phone shows it
_LEFT, _RIGHT, _TOP, _BOTTOM = 70, 610, 26, 404
_LABEL_SIZE = 25
_OVERSAMPLING = 2  # Pillow's lines have jagged edges
_GRID, _ZERO_LINE = "#3a4354", "#8a909c"
_FOLLOWED, _STRAYED, _BET_LABEL = "#2f6fd0", "#e08a1e", "#7fb0ff"


def count_png(counts: Sequence[int], bets: Sequence[int], followed: Sequence[bool]) -> bytes:
    """One of each for every round. Counts read on the left, and bets on the right."""
    low, high = min(-2, *counts) - 1, max(5, *counts) + 1
    slot = (_RIGHT - _LEFT) / len(counts)
    xs = [_LEFT + slot * (place + 0.5) for place in range(len(counts))]

    def count_y(count: int) -> float:
        return _BOTTOM - (count - low) / (high - low) * (_BOTTOM - _TOP)

    def bet_y(units: int) -> float:
        return _BOTTOM - units / MAX_UNITS * (_BOTTOM - _TOP)

    image = Image.new("RGB", (WIDTH, HEIGHT), BACKGROUND)
    draw = ImageDraw.Draw(image)
    for count in _ticks(low, high):
        y = round(count_y(count))
        draw.line((_LEFT, y, _RIGHT, y), _GRID if count else _ZERO_LINE, 1 if count else 2)
        write(image, (_LEFT - 12, y), signed(count), _LABEL_SIZE, BRIGHT, align="right")
    for units in (1, *range(2, MAX_UNITS + 1, 2)):
        write(image, (_RIGHT + 16, bet_y(units)), str(units), _LABEL_SIZE, _BET_LABEL)
    for number in _ticks(1, len(counts)):
        write(image, (xs[number - 1], _BOTTOM + 26), str(number), _LABEL_SIZE, MUTED, align="centre")
    half = min(slot * 0.36, 24)
    for x, units, good in zip(xs, bets, followed, strict=True):
        # Hollow as well as orange, for those who cannot tell the colours apart.
        box = (x - half, bet_y(units), x + half, _BOTTOM)
        draw.rectangle(box, fill=_FOLLOWED if good else None, outline=None if good else _STRAYED, width=3)

    line = Image.new("L", (WIDTH * _OVERSAMPLING, HEIGHT * _OVERSAMPLING))
    pen = ImageDraw.Draw(line)
    points = [(x * _OVERSAMPLING, count_y(count) * _OVERSAMPLING) for x, count in zip(xs, counts, strict=True)]
    pen.line(points, 255, 3 * _OVERSAMPLING)
    for point in points:
        pen.circle(point, 5 * _OVERSAMPLING, 255)
    image.paste(BRIGHT, mask=line.reduce(_OVERSAMPLING))
    return as_palette_png(image)


def _ticks(low: int, high: int) -> list[int]:
    step = next(step for step in (1, 2, 5, 10, 20, 50, 100) if (high - low) / step <= 7)
    return [number for number in range(low, high + 1) if number % step == 0]
