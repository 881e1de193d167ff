"""The course's cells as a picture: a learner's own chart, and the rows of one lesson."""

from collections.abc import Mapping

from PIL import Image

from blackjack.rules import Move
from bot.ui.chart_layout import LETTERS, Block, Row
from bot.ui.pictures.canvas import BACKGROUND, BRIGHT, as_palette_png
from bot.ui.pictures.grid import COLOURS, HEADINGS, SIGNS, Blocks, Tile, draw_grid, grid_size
from cogs.training.service.learner import Status

_MARGIN = 28
_NARROW_TILE, _WIDE_TILE = 42, 76
_UNSEEN, _LEARNING = "#2a2e38", "#ff6ad5"


def tile_of(move: Move, status: Status = Status.KNOWN) -> Tile:
    """Return a cell's tile. The statuses differ in shape as well as colour."""
    if status is Status.UNSEEN:
        return Tile("", _UNSEEN, BRIGHT)
    letter = LETTERS.get(move, "×")  # for no insurance
    if status is Status.LEARNING:
        return Tile(letter, BACKGROUND, BRIGHT, _LEARNING)
    return Tile(letter, *COLOURS.get(move, COLOURS[Move.HIT]))


def cells_png(rows: Mapping[Block, list[Row[Tile]]], *, english: bool) -> bytes:
    """Draw blocks of rows. A whole chart goes in two columns, as a phone would shrink a tall picture."""
    first: list[Block] = [block for block in rows if block in (Block.HARD, Block.SOFT)]
    is_whole = len(first) == 2
    rest = [block for block in rows if block not in first]
    halves = [first, rest] if is_whole else [first + rest]
    columns: list[Blocks] = [
        {(HEADINGS if english else SIGNS)[block]: rows[block] for block in half} for half in halves
    ]
    tile_width = _NARROW_TILE if is_whole else _WIDE_TILE
    width, height = max(grid_size(blocks, tile_width) for blocks in columns)
    image = Image.new("RGB", (len(columns) * (width + _MARGIN) + _MARGIN, height + _MARGIN), BACKGROUND)
    for index, blocks in enumerate(columns):
        draw_grid(image, _MARGIN + index * (width + _MARGIN), _MARGIN - 4, blocks, tile_width)
    return as_palette_png(image)
