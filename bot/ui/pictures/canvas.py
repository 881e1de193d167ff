"""The colours, lettering and encoding that the pictures share."""

from functools import lru_cache
from io import BytesIO
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

# Charts bring their own background, so they read the same in Discord's dark and light themes.
BACKGROUND = "#1b1e25"
BRIGHT = "#f5f6f8"
MUTED = "#b0b7c4"

MINUS = "−"
# Pillow's built-in font has little beyond ASCII, and draws a crossed box for the rest.
_STAND_INS = str.maketrans("−–—×•\u00a0\u202f", "---x·  ")


def write(
    image: Image.Image,
    at: tuple[float, float],
    text: str,
    size: int,
    colour: str,
    *,
    align: Literal["left", "centre", "right"] = "left",
    bold: bool = False,
    max_width: float | None = None,
) -> None:
    """One line of text with its capitals centred on the height of `at`, shrunk if it is wider than `max_width`."""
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
    """Threads can share a font, as Pillow holds the interpreter's lock while it uses one."""
    return ImageFont.load_default(size)


def as_png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)  # twice as quick as the default, for a few more kilobytes
    return file.getvalue()


@lru_cache(32)
def one_copy(png: bytes) -> bytes:
    """For a picture that is kept with the screen of each language, and is the same in all of them."""
    return png


def as_palette_png(image: Image.Image) -> bytes:
    """For flat colours: quicker to encode than full colour, and under half the size."""
    return as_png(image.quantize(method=Image.Quantize.FASTOCTREE))
