"""The strategy chart in sentences, for a screen reader, to which a grid of letters means nothing."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import groupby

from blackjack.rules import Move
from blackjack.solver.strategy import Cell, Chart
from bot.language import Language
from bot.ui import hands
from bot.ui.chart_layout import UPCARDS, Block, Row, sections
from bot.ui.hands import MOVE_WORDS


def spoken_chart(say: Language, chart: Chart) -> list[str]:
    """Return a sentence for each row of the picture."""
    blocks = {
        block: [row.mapped(lambda cell: _play(say, cell)) for row in rows] for block, rows in sections(chart).items()
    }
    return spoken_rows(say, blocks)


def spoken_rows(say: Language, blocks: Mapping[Block, list[Row[str]]], *, always: bool = True) -> list[str]:
    """Make a sentence of each row, whose cells are words. A row that is the same throughout can say "always"."""
    return [
        hands.with_full_stop(say, hands.captioned(say, row_name(say, block, row.label), _runs(say, row, always)))
        for block, rows in blocks.items()
        for row in rows
    ]


def row_name(say: Language, block: Block, label: str) -> str:
    if block is Block.INSURANCE:
        return say.capital(say(MOVE_WORDS[Move.INSURE]))
    if block is Block.PAIRS:
        rank = label.split(",")[0]
        return say("Pair of aces") if rank == "A" else say("Pair of {rank}s", rank=rank)
    first, _, last = label.partition("-")
    totals = (
        say("{total} or more", total=first[:-1])
        if first.endswith("+")
        else hands.span(say, first, last)
        if last
        else first
    )
    hard = block in (Block.HARD, Block.LONG_HARD)
    name = say("Hard {totals}", totals=totals) if hard else say("Soft {totals}", totals=totals)
    # Translators: {hand} is such as "Hard 16".
    return name if block in (Block.HARD, Block.SOFT) else say("{hand} in 3+ cards", hand=name)


def _runs(say: Language, row: Row[str], always: bool) -> str:
    """Describe a row. If it has no gaps, the words that cover the most upcards come last, and need no list."""
    against: defaultdict[str, list[str]] = defaultdict(list)
    for words, run in groupby(zip(row.cells, UPCARDS, strict=True), lambda pair: pair[0]):
        upcards = [say("ace", context="card") if upcard == "A" else upcard for _, upcard in run]
        if words:
            against[words] += upcards if len(upcards) < 3 else [hands.span(say, upcards[0], upcards[-1])]
    rest = None if None in row.cells else max(against, key=row.cells.count)
    # Translators, for each: A row of the chart reads "Hard 9: double (or hit) against 3 to 6; otherwise hit."
    # Keep these short. In a learner's own chart, {move} is "known", "learning" or "unseen".
    listed = [
        say("{move} against {upcards}", move=words, upcards=say.series(upcards))
        for words, upcards in against.items()
        if words != rest
    ]
    if rest:
        listed.append(
            say("otherwise {move}", move=rest) if listed else say("always {move}", move=rest) if always else rest
        )
    words = listed.pop()
    for play in reversed(listed):
        # Translators: Only the punctuation between the plays of a row.
        words = say("{play}; {rest}", play=play, rest=words)
    return words


def _play(say: Language, cell: Cell) -> str:
    move = say(MOVE_WORDS[cell.best])
    return (
        say("{move} (or {otherwise})", move=move, otherwise=say(MOVE_WORDS[cell.otherwise])) if cell.otherwise else move
    )
