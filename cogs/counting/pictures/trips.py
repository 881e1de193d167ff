"""The graph of a hundred bankrolls over a trip. It has no words, as the message is its legend."""

from collections.abc import Sequence

from PIL import Image

from bot.language import Language
from bot.ui.pictures.canvas import BACKGROUND, BRIGHT, MUTED, as_palette_png, text_width, write
from bot.ui.pictures.graph import LABEL_SIZE, Axis, draw_grid, draw_lines, multiples, round_step
from bot.ui.pictures.shapes import Path
from cogs.counting.pictures.graph import GRID, HEIGHT, WIDTH

_RIGHT, _TOP, _BOTTOM = WIDTH - 34, 22, HEIGHT - 52
_AHEAD, _BEHIND, _BROKE = "#4a8fe8", "#e08a1e", "#ff5a5a"


def trips_png(say: Language, trips: Sequence[Sequence[float]], hourly: float) -> bytes:
    """Draw what each trip has won by each hour, and the line of a player who wins `hourly` without any luck."""
    start, hours = trips[0][0], len(trips[0]) - 1
    low, high = min(map(min, trips)) - start, max(map(max, trips)) - start
    wins = Axis(low - (high - low) / 25, high + (high - low) / 25, _BOTTOM, _TOP)
    ticks = multiples(round_step((high - low) / 7), wins.low, wins.high)
    labels = {won: say.signed_chips(round(10 * won)) if won else "0" for won in ticks}
    time = Axis(0, hours, 24 + max(text_width(label, LABEL_SIZE) for label in labels.values()), _RIGHT)

    def path(held: Sequence[float]) -> Path:
        """Return a trip's points, as far as the first at which nothing is left."""
        played = held[: held.index(0) + 1] if 0 in held else held
        return [(time.pixel(hour), wins.pixel(each - start)) for hour, each in enumerate(played)]

    image = Image.new("RGB", (WIDTH, HEIGHT), BACKGROUND)
    for colour, is_ahead in ((_AHEAD, True), (_BEHIND, False)):
        if lines := [path(held) for held in trips if (held[-1] >= start) is is_ahead]:
            draw_lines(image, lines, colour, width=0.5)
    draw_grid(image, time, wins, labels, GRID, MUTED)
    for hour in multiples(hours / 4, 0, hours):
        write(image, (time.pixel(hour), _BOTTOM + 26), f"{hour:g}", LABEL_SIZE, MUTED, align="centre")
    draw_lines(image, [path([max(0, start + hourly * hour) for hour in range(hours + 1)])], BRIGHT, width=4)
    if ends := [path(held)[-1:] for held in trips if not held[-1]]:
        draw_lines(image, ends, _BROKE, width=1, dot_radius=6)
    return as_palette_png(image)
