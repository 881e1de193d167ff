"""The strategy chart, as a picture for Discord and as text for the command line."""

from collections.abc import Iterable
from itertools import count
from math import ceil
from textwrap import wrap

from PIL import Image, ImageDraw

from blackjack.rules import Move
from blackjack.solver.strategy import Cell, Chart
from bot.ui.pictures.canvas import BACKGROUND, BRIGHT, MUTED, as_palette_png, write
from cogs.coach.pictures.chart_layout import UPCARDS, Row, edge_line, legend_cells, letters, meaning, sections

# Three times the width at which a phone shows it.
WIDTH = 990
_MARGIN = 30
_CONTENT_WIDTH = WIDTH - 2 * _MARGIN
_COLUMN_WIDTH, _ROW_HEIGHT, _CELL_GAP = 80, 48, 4
_CELL_WIDTH, _CELL_HEIGHT = _COLUMN_WIDTH - _CELL_GAP, _ROW_HEIGHT - _CELL_GAP
_GRID_LEFT = WIDTH - _MARGIN - len(UPCARDS) * _COLUMN_WIDTH + _CELL_GAP
_HEADER_HEIGHT, _SECTION_GAP, _LEGEND_ROW_HEIGHT, _FOOTER_HEIGHT = 152, 22, 56, 84
_TEXT_SIZE = 35
_SUBTITLE_LINE_LENGTH, _SUBTITLE_LINE_HEIGHT = 56, 44
_SIGNS = {"Hard": "#", "Soft": "A+#", "Pairs": "#,#"}

# Fill and lettering. The fills differ in lightness and from blue to yellow, which red-green colour blindness keeps.
COLOURS = {
    Move.HIT: ("#424957", BRIGHT),
    Move.STAND: ("#f7c948", BACKGROUND),
    Move.DOUBLE: ("#62b5f7", BACKGROUND),
    Move.SPLIT: ("#f2f2ee", BACKGROUND),
    Move.SURRENDER: ("#d04e12", BRIGHT),
}


def chart_png(chart: Chart, title: str, subtitle: str) -> bytes:
    rows_by_heading, legend = sections(chart), legend_cells(chart)
    subtitle_lines = wrap(subtitle, _SUBTITLE_LINE_LENGTH)
    top = _HEADER_HEIGHT + len(subtitle_lines) * _SUBTITLE_LINE_HEIGHT
    grid_height = sum(map(_section_height, rows_by_heading.values()))
    legend_height = ceil(len(legend) / 2) * _LEGEND_ROW_HEIGHT
    image = Image.new("RGB", (WIDTH, top + grid_height + legend_height + _FOOTER_HEIGHT), BACKGROUND)

    write(image, (_MARGIN, 52), title, 52, BRIGHT, bold=True, max_width=_CONTENT_WIDTH)
    for index, line in enumerate(subtitle_lines):
        write(image, (_MARGIN, 110 + index * _SUBTITLE_LINE_HEIGHT), line, _TEXT_SIZE, MUTED, max_width=_CONTENT_WIDTH)
    write(image, ((_GRID_LEFT + WIDTH - _MARGIN) / 2, top - 22), "Dealer shows", _TEXT_SIZE, MUTED, align="centre")
    top = _draw_sections(image, top, rows_by_heading)
    _draw_legend(image, top + 8, legend)
    write(image, (_MARGIN, image.height - 44), edge_line(chart), _TEXT_SIZE, BRIGHT, bold=True)
    return as_palette_png(image)


def wordless_chart_png(chart: Chart) -> bytes:
    """Draw the chart with no words, as the font lacks most scripts. The message gives the legend."""
    rows_by_sign = {_SIGNS[heading]: rows for heading, rows in sections(chart).items()}
    image = Image.new("RGB", (WIDTH, _MARGIN + sum(map(_section_height, rows_by_sign.values()))), BACKGROUND)
    _draw_sections(image, _MARGIN - _CELL_GAP, rows_by_sign)
    return as_palette_png(image)


def chart_text(chart: Chart) -> str:
    def line(label: str, columns: Iterable[str]) -> str:
        return f"{label:<7}{''.join(f'{column:<4}' for column in columns)}".rstrip()

    lines = [line("", ["Dealer shows"])]
    for heading, rows in sections(chart).items():
        lines += [line(heading, UPCARDS), *(line(row.label, map(letters, row.cells)) for row in rows), ""]
    lines += [f"{letters(cell):<4}{meaning(cell)}" for cell in legend_cells(chart)]
    return "\n".join([*lines, "", edge_line(chart)])


def _section_height(rows: list[Row]) -> int:
    return (1 + len(rows)) * _ROW_HEIGHT + _SECTION_GAP


def _draw_sections(image: Image.Image, top: int, rows_by_heading: dict[str, list[Row]]) -> int:
    """Draw each block of rows under its heading, and return the height at which the last ends."""
    lefts = range(_GRID_LEFT, WIDTH - _MARGIN, _COLUMN_WIDTH)
    for heading, rows in rows_by_heading.items():
        write(image, _middle(_MARGIN, top), heading, _TEXT_SIZE, BRIGHT, bold=True)
        for left, upcard in zip(lefts, UPCARDS, strict=True):
            write(image, _middle(left + _CELL_WIDTH / 2, top), upcard, _TEXT_SIZE, BRIGHT, align="centre", bold=True)
        for row_top, row in zip(count(top + _ROW_HEIGHT, _ROW_HEIGHT), rows):
            write(image, _middle(_MARGIN, row_top), row.label, _TEXT_SIZE, BRIGHT)
            for left, cell in zip(lefts, row.cells, strict=True):
                _draw_cell(image, left, row_top, cell)
        top += _section_height(rows)
    return top


def _draw_legend(image: Image.Image, top: int, cells: list[Cell]) -> None:
    for index, cell in enumerate(cells):
        column, row = divmod(index, ceil(len(cells) / 2))
        left, row_top = _MARGIN + column * (_CONTENT_WIDTH // 2), top + row * _LEGEND_ROW_HEIGHT
        _draw_cell(image, left, row_top, cell)
        write(image, _middle(left + _CELL_WIDTH + 16, row_top), meaning(cell), _TEXT_SIZE, BRIGHT)


def _draw_cell(image: Image.Image, left: int, top: int, cell: Cell) -> None:
    fill, ink = COLOURS[cell.best]
    ImageDraw.Draw(image).rounded_rectangle((left, top, left + _CELL_WIDTH - 1, top + _CELL_HEIGHT - 1), 5, fill)
    write(image, _middle(left + _CELL_WIDTH / 2, top), letters(cell), _TEXT_SIZE, ink, align="centre", bold=True)


def _middle(x: float, row_top: int) -> tuple[float, float]:
    return x, row_top + _CELL_HEIGHT / 2
