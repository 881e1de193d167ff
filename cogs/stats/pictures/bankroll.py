"""A player's running net beside what their play was expected to make. The gap between the two is luck."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist

from PIL import Image, ImageDraw

from blackjack.chips import CHIP
from bot.language import ENGLISH, Language
from bot.ui.pictures.canvas import BACKGROUND, BRIGHT, MINUS, MUTED, as_palette_png, text_width, write
from bot.ui.pictures.graph import LABEL_SIZE, ZERO_LINE, Axis, draw_grid, draw_lines, multiples, round_step
from bot.ui.pictures.shapes import Path

# Twice the width at which a phone shows it.
WIDTH, HEIGHT = 660, 424
_MARGIN = 20
_PLOT_TOP, _PLOT_BOTTOM, _PLOT_RIGHT = 84, 378, 634
_LINE_WIDTH = 3.5
_DASH, _DASH_PERIOD = 12, 20

_ACTUAL = BRIGHT
_EXPECTED = "#ffbe3d"
_LUCK = "#28548c"
_GRID = "#4f5b72"


def bankroll_png(
    actual: Sequence[float], expected: Sequence[float], first_round: int, say: Language = ENGLISH
) -> bytes:
    """Draw both lines, which are in chips, with a point for each round from the net after `first_round` rounds."""
    if len(actual) != len(expected) or len(actual) < 2:
        raise ValueError(f"the lines need the same number of points, at least 2, not {len(actual)} and {len(expected)}")
    low, high = _padded_range([*actual, *expected])
    net_labels = net_ticks(low, high, say)
    plot_left = _MARGIN + max(text_width(label, LABEL_SIZE) for label in net_labels.values()) + 12
    nets = Axis(low, high, _PLOT_BOTTOM, _PLOT_TOP)
    rounds = Axis(first_round, first_round + len(actual) - 1, plot_left, _PLOT_RIGHT)
    actual_path, expected_path = (
        [(rounds.pixel(played), nets.pixel(net)) for played, net in enumerate(line, first_round)]
        for line in (actual, expected)
    )

    image = Image.new("RGB", (WIDTH, HEIGHT), BACKGROUND)
    ImageDraw.Draw(image).polygon(actual_path + expected_path[::-1], _LUCK)
    draw_grid(image, rounds, nets, net_labels, _GRID, MUTED)
    _draw_round_axis(say, image, rounds)
    draw_lines(image, [actual_path], _ACTUAL, _LINE_WIDTH)
    draw_lines(image, _dashes(expected_path), _EXPECTED, _LINE_WIDTH)
    _draw_legend(say, image, round(actual[-1] * CHIP), round(expected[-1] * CHIP))
    return as_palette_png(image)


def net_ticks(low: float, high: float, say: Language = ENGLISH) -> dict[float, str]:
    """Return a few round amounts within a range, with their labels: "0", "+50", "+2k"."""
    step = round_step((high - low) / 5)
    # A short unit is no use when the ticks differ only in their last digits.
    unit, suffix = 1, ""
    if step >= 100_000 and max(-low, high) >= 1_000_000:
        unit, suffix = 1_000_000, "M"
    elif step >= 1_000:
        unit, suffix = 1_000, "k"
    return {
        net: f"{'+' if net > 0 else MINUS}{say.number(abs(net) / unit, ',.12g')}{suffix}" if net else "0"
        for net in multiples(step, low, high)
    }


def _padded_range(nets: Sequence[float]) -> tuple[float, float]:
    low, high = min(nets), max(nets)
    # Always over two chips from top to bottom, so that flat lines sit in the middle.
    padding = max((high - low) * 0.06, 1.1 - (high - low) / 2)
    return low - padding, high + padding


def _draw_round_axis(say: Language, image: Image.Image, rounds: Axis) -> None:
    draw = ImageDraw.Draw(image)
    widest = text_width(say.number(rounds.high, ",.0f"), LABEL_SIZE)
    labels_that_fit = min(5, (rounds.high_pixel - rounds.low_pixel) / (widest * 1.5 + LABEL_SIZE))
    step = round_step(max(1, (rounds.high - rounds.low) / labels_that_fit))
    draw.line((rounds.low_pixel, _PLOT_BOTTOM, rounds.high_pixel, _PLOT_BOTTOM), _GRID, 2)
    for played in multiples(step, rounds.low, rounds.high):
        x = rounds.pixel(played)
        draw.line((x, _PLOT_BOTTOM, x, _PLOT_BOTTOM + 6), ZERO_LINE, 2)
        inside_x = min(x, WIDTH - 8 - widest / 2)
        write(image, (inside_x, _PLOT_BOTTOM + 23), say.number(played, ",.0f"), LABEL_SIZE, MUTED, align="centre")


def _draw_legend(say: Language, image: Image.Image, actual_tenths: int, expected_tenths: int) -> None:
    """Draw the net, its expected value and the luck. The message names them, as the font lacks most scripts."""
    draw = ImageDraw.Draw(image)
    y, column = 42, (WIDTH - _MARGIN) // 3
    # The last value, the colour, and the boxes of its key.
    entries = (
        (actual_tenths, _ACTUAL, [(0, -2, 31, 1)]),
        (expected_tenths, _EXPECTED, [(0, -2, 11, 1), (20, -2, 31, 1)]),
        (actual_tenths - expected_tenths, _LUCK, [(0, -13, 31, 12)]),
    )
    for index, (tenths, colour, key) in enumerate(entries):
        x = _MARGIN + index * column
        for left, top, right, bottom in key:
            draw.rectangle((x + left, y + top, x + right, y + bottom), colour)
        write(image, (x + 42, y), say.signed_chips(tenths), 34, BRIGHT, bold=True, max_width=column - 56)


def _dashes(path: Path) -> list[Path]:
    """Cut a path into dashes of even length, however its points are spaced."""
    dashes: dict[int, Path] = {}
    travelled = 0.0
    for start, end in pairwise(path):
        length = dist(start, end)
        for number in range(int(travelled // _DASH_PERIOD), int((travelled + length) // _DASH_PERIOD) + 1):
            begins = number * _DASH_PERIOD - travelled
            if begins + _DASH > 0:
                shares = (max(begins, 0) / length, min(begins + _DASH, length) / length)
                dashes.setdefault(number, []).extend(
                    (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share) for share in shares
                )
        travelled += length
    return list(dashes.values())
