from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from blackjack.cards import DECK, RANKS, SUITS
from blackjack.rules import AFTER_HOURS, Move
from blackjack.solver import strategy
from blackjack.solver.strategy import Cell, Chart
from bot.language.catalogue import available
from bot.ui.pictures.canvas import _STAND_INS, write
from bot.ui.pictures.cards import card_png
from cogs.coach.pictures.chart import chart_png, chart_text
from cogs.stats.pictures.bankroll import bankroll_png, net_ticks

HITS = (Cell(Move.HIT, None),) * 10
STANDS = (Cell(Move.STAND, None),) * 10
SMALL_CHART = Chart(
    edge_percent=0.431,
    hard={5: HITS, 6: HITS, 7: (Cell(Move.DOUBLE, Move.HIT), *HITS[1:]), 8: HITS, 9: STANDS, 10: STANDS},
    soft={13: HITS, 14: STANDS},
    pairs={10: STANDS, 1: (Cell(Move.SPLIT, None),) * 10},
)


def opened(png):
    return Image.open(BytesIO(png), formats=["PNG"])


def written(text, **options):
    image = Image.new("L", (400, 60))
    write(image, (100, 30), text, 30, "white", **options)
    return image


@pytest.fixture(scope="module")
def card_pngs():
    return {card: card_png(card) for card in (*DECK, None)}


def test_every_card_is_a_distinct_emoji_that_discord_accepts(card_pngs):
    assert len(set(card_pngs.values())) == 53
    for png in card_pngs.values():
        image = opened(png)
        assert len(png) <= 256 * 1024
        assert image.size == (128, 128)
        assert image.getpixel((0, 0))[3] == 0
        assert image.getpixel((64, 64))[3] == 255


@pytest.mark.parametrize("cards", [["A" + suit for suit in SUITS], [rank + "s" for rank in RANKS]])
def test_suits_and_ranks_differ_by_shape_alone_at_22_pixels(card_pngs, cards):
    def shape(card):
        # Red ink and black ink are both dark in the green channel.
        small = opened(card_pngs[card]).getchannel("G").resize((22, 22), Image.Resampling.LANCZOS)
        return small.point(lambda level: level < 128)

    for one, other in combinations(cards, 2):
        assert ImageStat.Stat(ImageChops.difference(shape(one), shape(other))).sum[0] >= 8, (one, other)


def test_signs_that_the_font_lacks_are_not_drawn_as_boxes():
    assert written("−5") not in (written("一5"), written("5"), written("+5"))
    assert written("10–500 ×2") == written("10-500 x2")


def test_long_text_shrinks_to_fit():
    assert written("−23,456,789.5", max_width=120).getbbox()[2] <= 222 < written("−23,456,789.5").getbbox()[2]


def test_chart_text_merges_neighbouring_totals_and_explains_only_the_moves_used():
    assert chart_text(SMALL_CHART).splitlines() == [
        "       Dealer shows",
        "Hard   2   3   4   5   6   7   8   9   10  A",
        "5-6    H   H   H   H   H   H   H   H   H   H",
        "7      Dh  H   H   H   H   H   H   H   H   H",
        "8      H   H   H   H   H   H   H   H   H   H",
        "9+     S   S   S   S   S   S   S   S   S   S",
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


@pytest.mark.parametrize(
    ("actual", "expected", "first_round"),
    [
        ([0, 0], [0, 0], 0),
        ([0, 0.5], [0, -0.004], 0),
        ([-23_456_789.5] * 201, [-23_456_789.5] * 201, 9_990),
        ([500] * 3, [-20] * 3, 7),
        ([(-1) ** point * 4e7 for point in range(201)], [point * -1e5 for point in range(201)], 1_234_567),
    ],
    ids=["zeros", "half a chip", "flat and huge", "flat and apart", "wild"],
)
def test_bankroll_shows_both_lines_in_a_small_file(actual, expected, first_round):
    png = bankroll_png(actual, expected, first_round)
    assert len(png) < 50_000
    plot = opened(png).convert("RGB").crop((330, 82, 630, 376))
    colours = [colour for _, colour in plot.getcolors()]
    assert any(min(colour) > 220 for colour in colours), "the white line"
    assert any(red > 220 and blue < 100 for red, _, blue in colours), "the amber line"


def test_bankroll_follows_each_of_its_inputs():
    inputs = [
        ([0, 9, 4], [0, 1, 2], 0),
        ([0, 8, 4], [0, 1, 2], 0),
        ([0, 9, 4], [0, 3, 2], 0),
        ([0, 9, 4], [0, 1, 2], 5),
    ]
    assert len({bankroll_png(*each) for each in inputs}) == len(inputs)


@pytest.mark.parametrize(("actual", "expected"), [([], []), ([1], [1]), ([1, 2], [1, 2, 3])])
def test_bankroll_refuses_short_or_unequal_lines(actual, expected):
    with pytest.raises(ValueError, match="same number of points"):
        bankroll_png(actual, expected, 0)


@pytest.mark.parametrize(
    ("low", "high", "labels"),
    [
        (-1.1, 1.1, "−1 −0.5 0 +0.5 +1"),
        (-260, 690, "−200 0 +200 +400 +600"),
        (-4_300, -700, "−4k −3k −2k −1k"),
        (-4e6, 3.4e7, "0 +10M +20M +30M"),
        (20_000_010, 20_000_260, "+20,000,050 +20,000,100 +20,000,150 +20,000,200 +20,000,250"),
    ],
)
def test_net_ticks_are_few_and_round(low, high, labels):
    assert list(net_ticks(low, high).values()) == labels.split()


def test_threads_draw_the_same_pictures():
    def draw_all(_):
        return card_png("Qh"), bankroll_png([0, 25, -10], [0, -1, -2], 0), chart_png(SMALL_CHART, "Title", "Subtitle")

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(draw_all, range(4))) == {draw_all(None)}


def test_every_languages_numbers_are_drawn_with_no_boxes():
    for say in available().values():
        assert say.signed_chips(12_345_675).translate(_STAND_INS).isascii(), say.code
