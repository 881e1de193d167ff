"""Cards as emoji. Discord shows them as small as 22 pixels, so each is just one rank and one suit, both huge."""

from itertools import product

from blackjack.cards import Card
from bot.ui.pictures.canvas import SmoothDraw, as_png
from bot.ui.pictures.shapes import placed, rank_strokes, suit_polygons

SIZE = 128
_SCALE = 3

_PAPER = "#ffffff"
_EDGE = "#666d7a"  # shows a white card's outline in the light theme
_BACK = "#2752b8"
_LATTICE = "#86a6f0"
_RED, _BLACK = "#d4111e", "#14161b"


def card_png(card: Card | None) -> bytes:
    """Draw a card's face, or for None the back of a card."""
    draw = SmoothDraw("RGBA", (SIZE, SIZE), _SCALE)
    _draw_panel(draw, inset=0, radius=15, colour=_EDGE)
    _draw_panel(draw, inset=3, radius=12, colour=_PAPER)
    if card is None:
        _draw_back(draw)
    else:
        rank, suit = card[0], card[1]
        ink = _RED if suit in "hd" else _BLACK
        for stroke in rank_strokes(rank):
            draw.line(placed(stroke, (18, 16), 53), ink, 13)
        for polygon in suit_polygons(suit):
            draw.polygon(placed(polygon, (63, 66), 55), ink)
    return as_png(draw.finished())


def _draw_panel(draw: SmoothDraw, inset: int, radius: int, colour: str) -> None:
    gap = 3  # clear on each side, to keep neighbouring cards apart
    far = SIZE - inset - 1 / _SCALE  # Pillow's boxes include their last pixel
    draw.panel((gap + inset, inset, far - gap, far), radius, colour)


def _draw_back(draw: SmoothDraw) -> None:
    _draw_panel(draw, inset=9, radius=7, colour=_BACK)
    for column, row in product((-1, 0, 1), repeat=2):
        x, y = SIZE / 2 + column * 30, SIZE / 2 + row * 33
        diamond = [(x, y - 15), (x + 13.5, y), (x, y + 15), (x - 13.5, y)]
        draw.polygon(diamond, _PAPER if column == row == 0 else _LATTICE)
