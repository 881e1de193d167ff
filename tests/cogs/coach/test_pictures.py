"""The pictures of the strategy chart and of the indices, and the chart as text."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from PIL import Image

from blackjack.counting.indices import indices
from blackjack.rules import AFTER_HOURS, CLASSIC, Move
from blackjack.solver import strategy
from blackjack.solver.strategy import Cell, Chart
from bot.ui.pictures.cards import card_png
from cogs.coach.pictures.chart import chart_png, chart_text
from cogs.coach.pictures.indices import indices_png
from cogs.stats.pictures.bankroll import bankroll_png

HITS = (Cell(Move.HIT, None),) * 10
STANDS = (Cell(Move.STAND, None),) * 10
SMALL_CHART = Chart(
    edge_percent=0.431,
    hard={5: HITS, 6: HITS, 7: (Cell(Move.DOUBLE, Move.HIT), *HITS[1:]), 8: HITS, 19: STANDS, 20: STANDS},
    soft={13: HITS, 14: STANDS},
    pairs={10: STANDS, 1: (Cell(Move.SPLIT, None),) * 10},
)


def opened(png):
    return Image.open(BytesIO(png), formats=["PNG"])


def test_chart_text_merges_neighbouring_totals_and_explains_only_the_moves_used():
    assert chart_text(SMALL_CHART).splitlines() == [
        "       Dealer shows",
        "Hard   2   3   4   5   6   7   8   9   10  A",
        "5-6    H   H   H   H   H   H   H   H   H   H",
        "7      Dh  H   H   H   H   H   H   H   H   H",
        "8      H   H   H   H   H   H   H   H   H   H",
        "19+    S   S   S   S   S   S   S   S   S   S",
        "",
        "Soft   2   3   4   5   6   7   8   9   10  A",
        "13     H   H   H   H   H   H   H   H   H   H",
        "14     S   S   S   S   S   S   S   S   S   S",
        "",
        "Pairs  2   3   4   5   6   7   8   9   10  A",
        "10,10  S   S   S   S   S   S   S   S   S   S",
        "A,A    P   P   P   P   P   P   P   P   P   P",
        "",
        "H   Hit",
        "S   Stand",
        "Dh  Double, else hit",
        "P   Split",
        "",
        "House edge with perfect play: 0.43%",
    ]


@pytest.mark.parametrize(("edge", "ending"), [(-0.12, ": -0.12% (favours you)"), (-0.001, ": 0.00%")])
def test_an_edge_below_zero(edge, ending):
    assert chart_text(SMALL_CHART._replace(edge_percent=edge)).endswith(ending)


def test_a_table_with_no_split_has_no_pairs():
    text = chart_text(strategy.chart(AFTER_HOURS))
    assert text.isascii()
    assert "17+" in text
    assert "Pairs" not in text
    assert "Split" not in text


def test_a_long_subtitle_wraps():
    short, long = (opened(chart_png(SMALL_CHART, "Title", "six decks " * times)) for times in (1, 10))
    assert long.width == short.width
    assert long.height > short.height


def test_everything_in_a_chart_shows_in_its_picture():
    charts = [
        SMALL_CHART,
        SMALL_CHART._replace(soft={13: HITS, 14: (*STANDS[:9], HITS[0])}),
        SMALL_CHART._replace(hard=SMALL_CHART.hard | {7: (Cell(Move.DOUBLE, Move.STAND), *HITS[1:])}),
        SMALL_CHART._replace(pairs={8: (Cell(Move.SURRENDER, Move.SPLIT),) * 10}),
        SMALL_CHART._replace(pairs={}),
        SMALL_CHART._replace(edge_percent=-0.431),
    ]
    pictures = [chart_png(chart, "Title", "Subtitle") for chart in charts]
    pictures += [chart_png(SMALL_CHART, "", "Subtitle"), chart_png(SMALL_CHART, "Title", "")]
    assert len(set(pictures)) == len(pictures)


def test_threads_draw_the_same_pictures():
    def draw_all(_):
        return card_png("Qh"), bankroll_png([0, 25, -10], [0, -1, -2], 0), chart_png(SMALL_CHART, "Title", "Subtitle")

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(draw_all, range(4))) == {draw_all(None)}


def test_everything_in_a_play_shows_in_its_picture():
    plays = indices(CLASSIC)
    assert len({indices_png([play]) for play in [*plays[:20], plays[0]._replace(index=-3)]}) == 21
