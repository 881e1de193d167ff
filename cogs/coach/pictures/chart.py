"""The strategy chart, as a picture for Discord, a page to print, and text for the command line."""

from collections.abc import Iterable, Mapping
from io import BytesIO
from math import ceil
from textwrap import wrap
from typing import NamedTuple

from PIL import Image

from blackjack.rules import Move
from blackjack.solver.strategy import Cell, Chart
from bot.ui.chart_layout import LETTERS, UPCARDS, Row, sections
from bot.ui.pictures.canvas import BACKGROUND, BRIGHT, MUTED, as_palette_png, write
from bot.ui.pictures.grid import COLOURS, HEADINGS, SIGNS, TEXT_SIZE, TILE_HEIGHT, Tile, draw_grid, draw_tile, grid_size

# Three times the width at which a phone shows it.
WIDTH = 990
_MARGIN, _TILE_WIDTH = 30, 76
_CONTENT_WIDTH = WIDTH - 2 * _MARGIN
_HEADER_HEIGHT, _LEGEND_ROW_HEIGHT, _FOOTER_HEIGHT = 152, 56, 84
_SUBTITLE_LINE_LENGTH, _SUBTITLE_LINE_HEIGHT = 56, 44
_PAGE_INCHES, _PRINTED_HEIGHT = (8.27, 11), 10  # a page as narrow as A4 and as short as Letter suits both


class _Theme(NamedTuple):
    background: str
    ink: str
    muted: str
    tiles: Mapping[Move, tuple[str, str]]


_SCREEN = _Theme(BACKGROUND, BRIGHT, MUTED, COLOURS)
_PALE = {Move.HIT: "#eeeeee", Move.STAND: "#fde48b", Move.DOUBLE: "#a5d5fb", Move.SPLIT: "#b9e4b4"}
_PAPER = _Theme("white", "black", "#444444", {move: (_PALE.get(move, "#f5a882"), "black") for move in COLOURS})


def chart_png(chart: Chart, title: str, subtitle: str) -> bytes:
    return as_palette_png(_with_words(chart, title, subtitle, _SCREEN))


def chart_pdf(chart: Chart, title: str, subtitle: str) -> bytes:
    """Lay the chart out on one white page."""
    image, file = _with_words(chart, title, subtitle, _PAPER), BytesIO()
    to_the_inch = image.height / _PRINTED_HEIGHT
    width, height = (round(inches * to_the_inch) for inches in _PAGE_INCHES)
    page = Image.new("RGB", (width, height), _PAPER.background)
    page.paste(image, ((width - image.width) // 2, (height - image.height) // 2))
    page.save(file, "PDF", resolution=to_the_inch, title=title, quality=85)
    return file.getvalue()


def wordless_chart_png(chart: Chart) -> bytes:
    """Draw the chart with no words, as the font lacks most scripts. The message gives the legend."""
    blocks = {SIGNS[block]: _tiled(rows, _SCREEN) for block, rows in sections(chart).items()}
    image = Image.new("RGB", (WIDTH, _MARGIN + grid_size(blocks, _TILE_WIDTH)[1]), BACKGROUND)
    draw_grid(image, _MARGIN, _MARGIN - 4, blocks, _TILE_WIDTH)
    return as_palette_png(image)


def chart_text(chart: Chart) -> str:
    def line(label: str, columns: Iterable[str]) -> str:
        return f"{label:<7}{''.join(f'{column:<4}' for column in columns)}".rstrip()

    lines = [line("", ["Dealer shows"])]
    for block, rows in sections(chart).items():
        lines += [
            line(HEADINGS[block], UPCARDS),
            *(line(row.label, map(_letters, filter(None, row.cells))) for row in rows),
            "",
        ]
    lines += [f"{_letters(cell):<4}{_meaning(cell)}" for cell in _legend_cells(chart)]
    return "\n".join([*lines, "", _edge_line(chart)])


def _letters(cell: Cell) -> str:
    """Return a capital for the best move, then a small letter for the move to make otherwise."""
    return LETTERS[cell.best] + (LETTERS[cell.otherwise].lower() if cell.otherwise else "")


def _meaning(cell: Cell) -> str:
    if cell.otherwise and (cell.best in (Move.HIT, Move.STAND) or cell == (Move.SURRENDER, Move.STAND)):
        return f"{cell.best.capitalize()}; 3+ cards: {cell.otherwise}"
    return cell.best.capitalize() + (f", else {cell.otherwise}" if cell.otherwise else "")


def _legend_cells(chart: Chart) -> list[Cell]:
    """Return one of each kind of cell that the chart uses."""
    used = {cell for rows in sections(chart).values() for row in rows for cell in row.cells if cell}
    return sorted(used, key=lambda cell: (list(LETTERS).index(cell.best), _letters(cell)))


def _edge_line(chart: Chart) -> str:
    percent = round(chart.edge_percent, 2)
    return f"House edge with perfect play: {percent:z.2f}%" + (" (favours you)" if percent < 0 else "")


def _with_words(chart: Chart, title: str, subtitle: str, theme: _Theme) -> Image.Image:
    blocks = {HEADINGS[block]: _tiled(rows, theme) for block, rows in sections(chart).items()}
    legend, subtitle_lines = _legend_cells(chart), wrap(subtitle, _SUBTITLE_LINE_LENGTH)
    top = _HEADER_HEIGHT + len(subtitle_lines) * _SUBTITLE_LINE_HEIGHT
    legend_top, legend_rows = top + grid_size(blocks, _TILE_WIDTH)[1], ceil(len(legend) / 2)
    image = Image.new("RGB", (WIDTH, legend_top + legend_rows * _LEGEND_ROW_HEIGHT + _FOOTER_HEIGHT), theme.background)

    write(image, (_MARGIN, 52), title, 52, theme.ink, bold=True, max_width=_CONTENT_WIDTH)
    for index, line in enumerate(subtitle_lines):
        y = 110 + index * _SUBTITLE_LINE_HEIGHT
        write(image, (_MARGIN, y), line, TEXT_SIZE, theme.muted, max_width=_CONTENT_WIDTH)
    write(image, (562, top - 22), "Dealer shows", TEXT_SIZE, theme.muted, align="centre")
    draw_grid(image, _MARGIN, top, blocks, _TILE_WIDTH, theme.ink)
    for index, cell in enumerate(legend):
        column, row = divmod(index, legend_rows)
        x, y = _MARGIN + column * (_CONTENT_WIDTH // 2), legend_top + 8 + row * _LEGEND_ROW_HEIGHT
        draw_tile(image, x, y, _tile(cell, theme), _TILE_WIDTH)
        write(image, (x + _TILE_WIDTH + 16, y + TILE_HEIGHT / 2), _meaning(cell), TEXT_SIZE, theme.ink, max_width=365)
    write(image, (_MARGIN, image.height - 44), _edge_line(chart), TEXT_SIZE, theme.ink, bold=True)
    return image


def _tiled(rows: list[Row[Cell]], theme: _Theme) -> list[Row[Tile]]:
    return [row.mapped(lambda cell: _tile(cell, theme)) for row in rows]


def _tile(cell: Cell, theme: _Theme) -> Tile:
    return Tile(_letters(cell), *theme.tiles[cell.best])
