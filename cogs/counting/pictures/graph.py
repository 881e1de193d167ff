"""The graph of a shoe: the true count, over a bar for each bet. It has no words, as the message is its legend."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from blackjack.counting.hi_lo import MAX_UNITS
from bot.ui.components import signed
from bot.ui.pictures.canvas import BACKGROUND, BRIGHT, MUTED, as_palette_png, write
from bot.ui.pictures.graph import LABEL_SIZE, Axis, draw_grid, draw_lines, multiples, round_step

WIDTH, HEIGHT = 660, 456  # twice the size at which a phone shows it
_LEFT, _RIGHT, _TOP, _BOTTOM = 70, 610, 26, 404
GRID = "#3a4354"
_FOLLOWED, _STRAYED, _BET_LABEL = "#2f6fd0", "#e08a1e", "#7fb0ff"


def count_png(counts: Sequence[int], bets: Sequence[int], followed: Sequence[bool]) -> bytes:
    """Draw one count and one bet for each round. Counts read on the left, and bets on the right."""
    count_axis = Axis(min(-2, *counts) - 1, max(5, *counts) + 1, _BOTTOM, _TOP)
    bet_axis = Axis(0, MAX_UNITS, _BOTTOM, _TOP)
    round_axis = Axis(0.5, len(counts) + 0.5, _LEFT, _RIGHT)
    image = Image.new("RGB", (WIDTH, HEIGHT), BACKGROUND)
    labels = {count: signed(round(count)) for count in _ticks(count_axis.low, count_axis.high)}
    draw_grid(image, round_axis, count_axis, labels, GRID, BRIGHT)
    for units in (1, *range(2, MAX_UNITS + 1, 2)):
        write(image, (_RIGHT + 16, bet_axis.pixel(units)), str(units), LABEL_SIZE, _BET_LABEL)
    for number in _ticks(1, len(counts)):
        write(image, (round_axis.pixel(number), _BOTTOM + 26), f"{number:g}", LABEL_SIZE, MUTED, align="centre")
    points = [(round_axis.pixel(number), count_axis.pixel(count)) for number, count in enumerate(counts, 1)]
    half = min((_RIGHT - _LEFT) / len(counts) * 0.36, 24)
    for (x, _), units, good in zip(points, bets, followed, strict=True):
        # Hollow as well as orange, for those who cannot tell the colours apart.
        box = (x - half, bet_axis.pixel(units), x + half, _BOTTOM)
        ImageDraw.Draw(image).rectangle(box, _FOLLOWED if good else None, None if good else _STRAYED, width=3)
    draw_lines(image, [points], BRIGHT, width=3, dot_radius=5)
    return as_palette_png(image)


def _ticks(low: float, high: float) -> list[float]:
    return multiples(round_step(max(1, (high - low) / 7)), low, high)
