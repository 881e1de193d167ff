"""Cards as emoji. Discord shows them as small as 22 pixels, so each is just one rank and one suit, both huge."""

from PIL import Image, ImageDraw

from blackjack.cards import Card
from bot.ui.pictures.canvas import as_png
from bot.ui.pictures.shapes import RANK_HEIGHT, SUIT_SIZE, Path, Point, rank_strokes, suit_polygons

SIZE = 128
_OVERSAMPLING = 3  # Pillow's shapes have jagged edges, so they are drawn large and then reduced

_PAPER = "#ffffff"
_EDGE = "#666d7a"  # shows a white card's outline in the light theme
_BACK = "#2752b8"
_LATTICE = "#86a6f0"
_RED, _BLACK = "#d4111e", "#14161b"


def card_png(card: Card | None) -> bytes:
    """A card's face, or for None the back of a card."""
    image = Image.new("RGBA", (SIZE * _OVERSAMPLING, SIZE * _OVERSAMPLING))
    draw = ImageDraw.Draw(image)
    _draw_panel(draw, inset=0, radius=15, colour=_EDGE)
    _draw_panel(draw, inset=3, radius=12, colour=_PAPER)
    if card is None:
        _draw_back(draw)
    else:
        rank, suit = card[0], card[1]
        ink = _RED if suit in "hd" else _BLACK
        _draw_rank(draw, rank, ink)
        _draw_suit(draw, suit, ink)
    return as_png(image.reduce(_OVERSAMPLING))


def _draw_panel(draw: ImageDraw.ImageDraw, inset: int, radius: int, colour: str) -> None:
    gap = 3  # clear on each side, to keep neighbouring cards apart
    box = (gap + inset, inset, SIZE - gap - inset, SIZE - inset)
    left, top, right, bottom = (edge * _OVERSAMPLING for edge in box)
    draw.rounded_rectangle((left, top, right - 1, bottom - 1), radius * _OVERSAMPLING, colour)


def _draw_back(draw: ImageDraw.ImageDraw) -> None:
    _draw_panel(draw, inset=9, radius=7, colour=_BACK)
    tile: Path = [(0, -1), (0.9, 0), (0, 1), (-0.9, 0)]
    for column in (-1, 0, 1):
        for row in (-1, 0, 1):
            centre = (SIZE / 2 + column * 30, SIZE / 2 + row * 33)
            draw.polygon(_placed(tile, centre, 15), _PAPER if column == row == 0 else _LATTICE)


def _draw_rank(draw: ImageDraw.ImageDraw, rank: str, ink: str) -> None:
    pen = 13 * _OVERSAMPLING
    for stroke in rank_strokes(rank):
        points = _placed(stroke, (18, 16), 53 / RANK_HEIGHT)
        draw.line(points, ink, pen)
        for point in points:
            draw.circle(point, (pen - 1) / 2, ink)


def _draw_suit(draw: ImageDraw.ImageDraw, suit: str, ink: str) -> None:
    for polygon in suit_polygons(suit):
        draw.polygon(_placed(polygon, (63, 66), 55 / SUIT_SIZE), ink)


def _placed(path: Path, origin: Point, scale: float) -> Path:
    return [((origin[0] + x * scale) * _OVERSAMPLING, (origin[1] + y * scale) * _OVERSAMPLING) for x, y in path]
