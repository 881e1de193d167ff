"""The graph of a player's net."""

from io import BytesIO

import pytest
from PIL import Image

from cogs.stats.pictures.bankroll import bankroll_png, net_ticks


def opened(png):
    return Image.open(BytesIO(png), formats=["PNG"])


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
