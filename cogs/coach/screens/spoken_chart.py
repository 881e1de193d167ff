"""The strategy chart in sentences, for a screen reader, to which a grid of letters means nothing."""

from collections import defaultdict
from itertools import groupby

from blackjack.solver.strategy import Cell, Chart
from bot.language import Language
from bot.ui import hands
from bot.ui.hands import MOVE_WORDS
from cogs.coach.pictures.chart_layout import UPCARDS, Row, sections


def spoken_chart(say: Language, chart: Chart) -> list[str]:
    """Return a sentence for each row of the picture."""
    return [
        hands.with_full_stop(say, hands.captioned(say, _name(say, heading, row), _plays(say, row)))
        for heading, rows in sections(chart).items()
        for row in rows
    ]


def _name(say: Language, heading: str, row: Row) -> str:
    if heading == "Pairs":
        rank = row.label.split(",")[0]
        return say("Pair of aces") if rank == "A" else say("Pair of {rank}s", rank=rank)
    first, _, last = row.label.partition("-")
    totals = (
        say("{total} or more", total=first[:-1])
        if first.endswith("+")
        else hands.span(say, first, last)
        if last
        else first
    )
    return say("Hard {totals}", totals=totals) if heading == "Hard" else say("Soft {totals}", totals=totals)


def _plays(say: Language, row: Row) -> str:
    """Describe a row's plays. The one that covers the most upcards comes last, and needs no list."""
    against: defaultdict[Cell, list[str]] = defaultdict(list)
    for cell, run in groupby(zip(row.cells, UPCARDS, strict=True), lambda pair: pair[0]):
        upcards = [say("ace", context="card") if upcard == "A" else upcard for _, upcard in run]
        against[cell] += upcards if len(upcards) < 3 else [hands.span(say, upcards[0], upcards[-1])]
    rest = max(against, key=row.cells.count)
    # Translators, for each: A row of the chart reads "Hard 9: double (or hit) against 3 to 6; otherwise hit."
    # Keep these short.
    listed = [
        say("{move} against {upcards}", move=_play(say, cell), upcards=say.series(upcards))
        for cell, upcards in against.items()
        if cell != rest
    ]
    move = _play(say, rest)
    words = say("otherwise {move}", move=move) if listed else say("always {move}", move=move)
    for play in reversed(listed):
        # Translators: Only the punctuation between the plays of a row.
        words = say("{play}; {rest}", play=play, rest=words)
    return words


def _play(say: Language, cell: Cell) -> str:
    move = say(MOVE_WORDS[cell.best])
    return (
        say("{move} (or {otherwise})", move=move, otherwise=say(MOVE_WORDS[cell.otherwise])) if cell.otherwise else move
    )
