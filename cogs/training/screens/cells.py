"""Lays the course's cells out in the rows of a chart, names them, and draws them."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from blackjack.solver.strategy import CHART_ORDER
from blackjack.training.cells import INSURANCE, CourseCell
from blackjack.training.grading import Kind
from bot.language import ENGLISH, Language
from bot.ui import hands
from bot.ui.chart_layout import Block, Row, T, merged_rows, pair_label
from bot.ui.pictures.grid import Tile
from bot.ui.spoken_chart import row_name
from cogs.training.pictures import cells_png

_BLOCKS = {  # by kind, and whether the hand is long
    (Kind.HARD, False): Block.HARD,
    (Kind.SOFT, False): Block.SOFT,
    (Kind.PAIR, False): Block.PAIRS,
    (Kind.HARD, True): Block.LONG_HARD,
    (Kind.SOFT, True): Block.LONG_SOFT,
    (Kind.INSURANCE, False): Block.INSURANCE,
}


def in_rows(values: Mapping[CourseCell, T], *, merged: bool = False) -> dict[Block, list[Row[T]]]:
    """Arrange a value for each of some cells as a chart. If `merged`, totals with equal rows share one."""
    found: defaultdict[Block, dict[int, tuple[T | None, ...]]] = defaultdict(dict)
    for kind, value, long in sorted({cell.row for cell in values}, key=lambda row: (row[1] == 1, row[1])):
        found[_BLOCKS[kind, long]][value] = tuple(values.get(CourseCell(kind, value, up, long)) for up in CHART_ORDER)
    return {
        block: merged_rows(rows)
        if merged and block is not Block.PAIRS
        else [Row(_label(block, value), cells) for value, cells in rows.items()]
        for block in Block
        if (rows := found[block])
    }


def _label(block: Block, value: int) -> str:
    return pair_label(value) if block is Block.PAIRS else str(value or "")


def cell_name(say: Language, cell: CourseCell) -> str:
    block = _BLOCKS[cell.kind, cell.long]
    row = row_name(say, block, _label(block, cell.value))
    if cell == INSURANCE:
        return row
    # Translators: {hand} is such as "Hard 16" or "Pair of 8s".
    return say("{hand} against {upcard}", hand=row, upcard=hands.upcard_words(say, cell.upcard))


def drawing(say: Language, tiles: Mapping[CourseCell, Tile]) -> Callable[[], bytes]:
    return lambda: cells_png(in_rows(tiles), english=say is ENGLISH)
