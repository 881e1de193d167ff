"""The rows of a strategy chart, shared by its pictures and its words."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from enum import Enum, auto
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

from blackjack.cards import ACE
from blackjack.rules import Move
from blackjack.solver.strategy import Cell, Chart

UPCARDS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "A")
LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}
_HIGHEST_TOTAL = 20

T = TypeVar("T")
U = TypeVar("U")


class Block(Enum):
    """A group of rows. Only the course has the last three."""

    HARD = auto()
    SOFT = auto()
    PAIRS = auto()
    LONG_HARD = auto()
    LONG_SOFT = auto()
    INSURANCE = auto()


class Row(NamedTuple, Generic[T]):
    label: str
    cells: tuple[T | None, ...]  # by upcard. None leaves a gap

    def mapped(self, change: Callable[[T], U]) -> Row[U]:
        return Row(self.label, tuple(None if cell is None else change(cell) for cell in self.cells))


def rank_label(value: int) -> str:
    return "A" if value == ACE else str(value)


def pair_label(value: int) -> str:
    return f"{rank_label(value)},{rank_label(value)}"


def sections(chart: Chart) -> dict[Block, list[Row[Cell]]]:
    """Return the rows under each heading. A table with no split has no pairs."""
    pairs = [Row(pair_label(value), cells) for value, cells in chart.pairs.items()]
    found = {Block.HARD: merged_rows(chart.hard), Block.SOFT: merged_rows(chart.soft), Block.PAIRS: pairs}
    return {block: rows for block, rows in found.items() if rows}


def merged_rows(cells_by_total: Mapping[int, tuple[T | None, ...]]) -> list[Row[T]]:
    """Return a row for each run of totals that are played alike, labelled like "8", "13-16" or "17+"."""
    rows = []
    for (_, cells), run in groupby(
        enumerate(sorted(cells_by_total)), lambda at: (at[1] - at[0], cells_by_total[at[1]])
    ):
        first, *rest = [total for _, total in run]
        last = "" if not rest else "+" if rest[-1] == _HIGHEST_TOTAL else f"-{rest[-1]}"
        rows.append(Row(f"{first}{last}", cells))
    return rows
