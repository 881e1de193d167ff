"""The rows, letters and legend of a strategy chart, shared by its picture and its text."""

from itertools import groupby
from typing import NamedTuple

from blackjack.cards import ACE
from blackjack.rules import Move
from blackjack.solver.strategy import Cell, Chart

UPCARDS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "A")
LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}


class Row(NamedTuple):
    label: str
    cells: tuple[Cell, ...]


def rank_label(value: int) -> str:
    return "A" if value == ACE else str(value)


def sections(chart: Chart) -> dict[str, list[Row]]:
    """Return the rows under each heading. A table with no split has no pairs."""
    pairs = [Row(f"{rank_label(value)},{rank_label(value)}", cells) for value, cells in chart.pairs.items()]
    found = {"Hard": _merged_rows(chart.hard), "Soft": _merged_rows(chart.soft), "Pairs": pairs}
    return {heading: rows for heading, rows in found.items() if rows}


def letters(cell: Cell) -> str:
    """Return a capital for the best move, then a small letter for the move to make when that one is not allowed."""
    return LETTERS[cell.best] + (LETTERS[cell.otherwise].lower() if cell.otherwise else "")


def meaning(cell: Cell) -> str:
    return cell.best.capitalize() + (f", else {cell.otherwise}" if cell.otherwise else "")


def legend_cells(chart: Chart) -> list[Cell]:
    """Return one of each kind of cell that the chart uses."""
    used = {cell for rows in sections(chart).values() for row in rows for cell in row.cells}
    return sorted(used, key=lambda cell: (list(LETTERS).index(cell.best), letters(cell)))


def edge_line(chart: Chart) -> str:
    percent = round(chart.edge_percent, 2)
    return f"House edge with perfect play: {percent:z.2f}%" + (" (favours you)" if percent < 0 else "")


def _merged_rows(cells_by_total: dict[int, tuple[Cell, ...]]) -> list[Row]:
    """Return a row for each run of totals that are played alike, labelled like "8", "13-16" or "17+"."""
    rows = []
    for cells, run in groupby(sorted(cells_by_total), cells_by_total.__getitem__):
        first, *rest = run
        last = "" if not rest else "+" if rest[-1] == max(cells_by_total) else f"-{rest[-1]}"
        rows.append(Row(f"{first}{last}", cells))
    return rows
