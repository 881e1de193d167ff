"""The axes and lines that the graphs share."""

from collections.abc import Mapping, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.ui.pictures.canvas import BRIGHT, SmoothDraw, write
from bot.ui.pictures.shapes import Path

LABEL_SIZE = 25
ZERO_LINE = "#8a909c"


class Axis(NamedTuple):
    low: float
    high: float
    low_pixel: float
    high_pixel: float

    def pixel(self, value: float) -> float:
        return self.low_pixel + (value - self.low) / (self.high - self.low) * (self.high_pixel - self.low_pixel)


def round_step(at_least: float) -> float:
    """Return the smallest step between ticks that is large enough, and is 1, 2 or 5 times a power of ten."""
    power = 10.0 ** floor(log10(at_least))
    return next(digit * power for digit in (1, 2, 5, 10) if digit * power >= at_least)


def multiples(step: float, low: float, high: float) -> list[float]:
    return [count * step for count in range(ceil(low / step), floor(high / step) + 1)]


def draw_grid(image: Image.Image, x: Axis, y: Axis, labels: Mapping[float, str], line: str, ink: str) -> None:
    """Draw a level line at each value of `labels`, with its label on the left. Zero stands out."""
    for value, label in labels.items():
        level = round(y.pixel(value))
        ImageDraw.Draw(image).line((x.low_pixel, level, x.high_pixel, level), *((line, 1) if value else (ZERO_LINE, 2)))
        write(image, (x.low_pixel - 12, level), label, LABEL_SIZE, ink if value else BRIGHT, align="right")


def draw_lines(image: Image.Image, lines: Sequence[Path], colour: str, width: float, dot_radius: float = 0) -> None:
    """Draw smooth lines, with a dot on each point if `dot_radius` is given."""
    # Blending is the slow part, so the mask covers only the band that the lines pass through.
    heights = [y for line in lines for _, y in line]
    top, bottom = floor(min(heights) - width - dot_radius), ceil(max(heights) + width + dot_radius)
    mask = SmoothDraw("L", (image.width, bottom - top))
    for line in lines:
        mask.line([(x, y - top) for x, y in line], "white", width, dot_radius)
    image.paste(colour, (0, top), mask.finished())
