"""The colours, text, smooth shapes and PNG encoding that the pictures share."""

from functools import lru_cache
from io import BytesIO
from itertools import chain
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from bot.ui.pictures.shapes import Box, Path, Point

# Charts bring their own background, so they read the same in Discord's dark and light themes.
BACKGROUND = "#1b1e25"
BRIGHT = "#f5f6f8"
MUTED = "#b0b7c4"

MINUS = "−"
# Pillow's built-in font has little beyond ASCII, and draws a crossed box for the rest.
_STAND_INS = str.maketrans("−–—×•\u00a0\u202f", "---x·  ")

Align = Literal["left", "centre", "right"]


class SmoothDraw:
    """Draws shapes with smooth edges, which Pillow does not, by drawing them `scale` times too large and reducing."""

    def __init__(self, mode: str, size: tuple[int, int], scale: int = 2) -> None:
        self.image, self.scale = Image.new(mode, (size[0] * scale, size[1] * scale)), scale
        self._draw = ImageDraw.Draw(self.image)

    def _large(self, *lengths: float) -> list[float]:
        return [length * self.scale for length in lengths]

    def polygon(self, path: Path, colour: str | int) -> None:
        self._draw.polygon(self._large(*chain(*path)), colour)

    def circle(self, centre: Point, radius: float, colour: str | int) -> None:
        self._draw.circle(self._large(*centre), radius * self.scale, colour)

    def arc(self, centre: Point, radius: float, width: int, start: float, end: float, colour: str) -> None:
        box = self._large(centre[0] - radius, centre[1] - radius, centre[0] + radius, centre[1] + radius)
        self._draw.arc(box, start, end, colour, width * self.scale)

    def panel(self, box: Box, radius: int, fill: str | None, outline: str | None = None, width: int = 0) -> None:
        self._draw.rounded_rectangle(self._large(*box), radius * self.scale, fill, outline, width * self.scale)

    def line(self, path: Path, colour: str | int, width: float, dot_radius: float = 0) -> None:
        """Draw a line with round ends and corners, or with a larger dot on each point."""
        self._draw.line(self._large(*chain(*path)), colour, round(width * self.scale))
        for point in path:
            self.circle(point, dot_radius or (width - 1 / self.scale) / 2, colour)

    def bold_text(self, at: Point, text: str, size: int, colour: str, align: Align, max_width: float) -> None:
        x, y, max_width = self._large(*at, max_width)
        write(self.image, (x, y), text, size * self.scale, colour, align=align, bold=True, max_width=max_width)

    def finished(self) -> Image.Image:
        return self.image.reduce(self.scale)


def write(
    image: Image.Image,
    at: Point,
    text: str,
    size: int,
    colour: str,
    *,
    align: Align = "left",
    bold: bool = False,
    max_width: float | None = None,
) -> None:
    """Write a line of text, with its capitals centred on the height of `at`. Shrink it to fit `max_width`."""
    width = text_width(text, size)
    if max_width is not None and width > max_width:
        size = max(1, int(size * max_width / width))
        width = text_width(text, size)
    x = at[0] - width * {"left": 0, "centre": 0.5, "right": 1}[align]
    y = at[1]
    draw = ImageDraw.Draw(image)
    font = _font(size)
    if text.startswith(MINUS):
        # A hyphen is too short to see on a phone, and the sign is the point of the number.
        draw.line((x + size * 0.06, y, x + size * 0.5, y), colour, round(size * (0.11 if bold else 0.08)))
        text = text.removeprefix(MINUS)
        x += font.getlength("+")
    baseline = (round(x), round(y + size * 0.36))
    draw.text(baseline, text.translate(_STAND_INS), colour, font, "ls", stroke_width=size / 45 if bold else 0)


def text_width(text: str, size: int) -> float:
    return _font(size).getlength(text.replace(MINUS, "+").translate(_STAND_INS))


@lru_cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Return the built-in font. Threads can share it, as Pillow holds the interpreter's lock while it uses one."""
    return ImageFont.load_default(size)


def as_png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)  # twice as quick as the default, for a few more kilobytes
    return file.getvalue()


@lru_cache(32)
def one_copy(png: bytes) -> bytes:
    """Return an equal picture that was seen before, if any, so that the cached screens of all languages share it."""
    return png


def as_palette_png(image: Image.Image) -> bytes:
    """Encode a picture of flat colours. It is quicker than full colour, and under half the size."""
    return as_png(image.quantize(method=Image.Quantize.FASTOCTREE))
