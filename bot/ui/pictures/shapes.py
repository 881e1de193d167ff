"""The outlines of card ranks and suits, with y pointing down."""

from math import cos, radians, sin

Point = tuple[float, float]
Path = list[Point]
Box = tuple[float, float, float, float]  # left, top, right, bottom

SIZE = 100  # the height of every shape, until it is `placed`
_STEPS = 24  # straight lines in an arc or a curve


def rank_strokes(rank: str) -> list[Path]:
    """Return the lines that a thick round pen follows to write a rank, in a box about 66 wide."""
    six = [curve((56, 2), (22, -6), (0, 16), (0, 66)), arc((33, 67), 33, 33)]
    strokes: dict[str, list[Path]] = {
        "A": [[(-2, 100), (30, 0), (36, 0), (68, 100)], [(9, 73), (57, 73)]],
        "2": [[*arc((32, 28), 31, 28, 190, 395), (1, 100), (66, 100)]],
        "3": [[(4, 0), (61, 0), (28, 39), *arc((32, 69.5), 33, 30.5, -90, 150)]],
        "4": [[(54, 100), (54, 0), (47, 0), (0, 68), (0, 73), (72, 73)]],
        "5": [[(59, 0), (10, 0), (6, 46), *arc((32, 68), 33, 32, -130, 148)]],
        "6": six,
        "7": [[(0, 0), (66, 0), (22, 100)]],
        "8": [arc((33, 23), 28, 23), arc((33, 73), 33, 27)],
        "9": [[(66 - x, 100 - y) for x, y in stroke] for stroke in six],
        "T": [
            [(-4, 9), (8, 0), (8, 100)],
            [*arc((68, 27), 24, 27, 180, 360), *arc((68, 71), 24, 29, 0, 180), (44, 27)],
        ],
        "J": [[(28, 0), (60, 0), *arc((30, 70), 30, 30, 0, 175)]],
        "Q": [arc((36, 48), 38, 48), [(36, 70), (60, 112)]],
        "K": [[(2, 0), (2, 100)], [(64, 0), (2, 64)], [(26, 42), (67, 100)]],
    }
    return strokes[rank]


def suit_polygons(suit: str) -> list[Path]:
    """Return the areas that make up a suit, in a square."""
    heart = mirrored(curve((50, 32), (58, 0), (98, 2), (98, 37)) + curve((98, 37), (98, 62), (68, 77), (50, 100)))
    diamond = mirrored(curve((50, -2), (62, 18), (77, 35), (93, 50)) + curve((93, 50), (77, 65), (62, 82), (50, 102)))
    # Spades and clubs share a colour, so one has a sharp tip and the other has deep gaps between its leaves.
    spade = mirrored(curve((50, -3), (64, 24), (95, 38), (95, 61)) + curve((95, 61), (95, 85), (60, 88), (50, 64)))
    leaves = [arc(centre, 22, 22) for centre in ((50, 21), (21, 62), (79, 62))]
    hub: Path = [(50, 28), (71, 66), (29, 66)]
    stem = mirrored(curve((54, 58), (54, 82), (57, 92), (69, 100)))
    return {"s": [spade, stem], "h": [heart], "d": [diamond], "c": [*leaves, hub, stem]}[suit]


def arc(centre: Point, x_radius: float, y_radius: float, start: float = 0, end: float = 360) -> Path:
    """Return part of an ellipse, in degrees clockwise from three o'clock."""
    angles = (radians(start + (end - start) * step / _STEPS) for step in range(_STEPS + 1))
    return [(centre[0] + x_radius * cos(angle), centre[1] + y_radius * sin(angle)) for angle in angles]


def curve(start: Point, first_pull: Point, second_pull: Point, end: Point) -> Path:
    """Return a cubic Bézier curve."""

    def along(axis: int, t: float) -> float:
        u = 1 - t
        return u**3 * start[axis] + 3 * u * t * (u * first_pull[axis] + t * second_pull[axis]) + t**3 * end[axis]

    return [(along(0, step / _STEPS), along(1, step / _STEPS)) for step in range(_STEPS + 1)]


def star(centre: Point, radius: float, points: int = 5, waist: float = 0.46) -> Path:
    """Return a star with a point upwards. `waist` is how far out its inner corners lie, as a share of the radius."""
    corners = [(radians(180 * step / points), radius * (waist if step % 2 else 1)) for step in range(2 * points)]
    return [(centre[0] + reach * sin(angle), centre[1] - reach * cos(angle)) for angle, reach in corners]


def mirrored(right_half: Path) -> Path:
    return right_half + [(SIZE - x, y) for x, y in reversed(right_half)]


def placed(path: Path, corner: Point, size: float) -> Path:
    """Scale a shape to `size`, and move its top left to `corner`."""
    return [(corner[0] + x * size / SIZE, corner[1] + y * size / SIZE) for x, y in path]
