"""Draws blocks of tiles under the dealer's cards, for the strategy chart and for a learner's progress through it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from PIL import Image, ImageDraw

from blackjack.rules import Move
from bot.ui.chart_layout import UPCARDS, Block, Row
from bot.ui.pictures.canvas import BACKGROUND, BRIGHT, write

TEXT_SIZE = 35
_ROW_HEIGHT, _GAP, _BLOCK_GAP = 48, 4, 22
TILE_HEIGHT = _ROW_HEIGHT - _GAP
_LABEL_WIDTH = 134
HEADINGS = dict(zip(Block, ("Hard", "Soft", "Pairs", "Hard 3+", "Soft 3+", "Insure"), strict=True))
# The same, for the languages that the font cannot write.
SIGNS = dict(zip(Block, ("#", "A+#", "#,#", "#+#+#", "A+#+#", "2:1"), strict=True))

# Fill and lettering. The fills differ in lightness and from blue to yellow, which red-green colour blindness keeps.
COLOURS = {
    Move.HIT: ("#424957", BRIGHT),
    Move.STAND: ("#f7c948", BACKGROUND),
    Move.DOUBLE: ("#62b5f7", BACKGROUND),
    Move.SPLIT: ("#f2f2ee", BACKGROUND),
    Move.SURRENDER: ("#d04e12", BRIGHT),
}


class Tile(NamedTuple):
    text: str
    fill: str
    ink: str
    outline: str | None = None


Blocks = Mapping[str, Sequence[Row[Tile]]]  # by heading


def grid_size(blocks: Blocks, tile_width: int) -> tuple[int, int]:
    width = _LABEL_WIDTH + len(UPCARDS) * (tile_width + _GAP) - _GAP
    return width, sum((1 + len(rows)) * _ROW_HEIGHT + _BLOCK_GAP for rows in blocks.values())


def draw_grid(image: Image.Image, left: int, top: int, blocks: Blocks, tile_width: int, ink: str = BRIGHT) -> None:
    lefts = [left + _LABEL_WIDTH + column * (tile_width + _GAP) for column in range(len(UPCARDS))]
    for heading, rows in blocks.items():
        middle = top + TILE_HEIGHT / 2
        write(image, (left, middle), heading, TEXT_SIZE, ink, bold=True, max_width=_LABEL_WIDTH - 10)
        for x, upcard in zip(lefts, UPCARDS, strict=True):
            write(image, (x + tile_width / 2, middle), upcard, TEXT_SIZE, ink, align="centre", bold=True)
        for y, row in zip(count(top + _ROW_HEIGHT, _ROW_HEIGHT), rows):
            write(image, (left, y + TILE_HEIGHT / 2), row.label, TEXT_SIZE, ink)
            for x, tile in zip(lefts, row.cells, strict=True):
                if tile:
                    draw_tile(image, x, y, tile, tile_width)
        top += (1 + len(rows)) * _ROW_HEIGHT + _BLOCK_GAP


def draw_tile(image: Image.Image, left: int, top: int, tile: Tile, width: int) -> None:
    sprite = _sprite(tile, width)
    image.paste(sprite, (left, top), sprite)


@lru_cache(64)
def _sprite(tile: Tile, width: int) -> Image.Image:
    sprite = Image.new("RGBA", (width, TILE_HEIGHT))
    ImageDraw.Draw(sprite).rounded_rectangle((0, 0, width - 1, TILE_HEIGHT - 1), 5, tile.fill, tile.outline, 3)
    write(sprite, (width / 2, TILE_HEIGHT / 2), tile.text, TEXT_SIZE, tile.ink, align="centre", bold=True)
    return sprite
