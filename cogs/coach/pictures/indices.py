"""Hi-Lo indices as a picture. It has numbers, symbols and the chart's letters, and so suits any language."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from blackjack.cards import ACE
from blackjack.counting.indices import Play
from blackjack.rules import Move
from blackjack.training.grading import Kind
from bot.ui.chart_layout import LETTERS, rank_label
from bot.ui.components import signed
from bot.ui.pictures.canvas import BACKGROUND, BRIGHT, MUTED, as_palette_png, write
from bot.ui.pictures.grid import COLOURS
from cogs.coach.pictures.chart import WIDTH

_MARGIN, _ROW_HEIGHT, _TEXT_SIZE = 30, 68, 42
_PLACE, _HAND, _UPCARD, _BELOW, _INDEX, _MOVE = 70, 230, 420, 580, 735, 890  # the middle of each column
_TILE_WIDTH, _TILE_HEIGHT = 100, 54
_STRIPE = "#252932"
_TILES = {move: (LETTERS[move], *COLOURS[move]) for move in LETTERS} | {
    Move.INSURE: ("2:1", "#7ddba3", BACKGROUND),
    Move.DECLINE: ("x", *COLOURS[Move.HIT]),
}


def indices_png(plays: Sequence[Play]) -> bytes:
    """Draw a row for each play: the hand, the upcard, the move under the index, the index, and the move from it up."""
    image = Image.new("RGB", (WIDTH, 2 * _MARGIN + (len(plays) + 1) * _ROW_HEIGHT), BACKGROUND)
    draw = ImageDraw.Draw(image)
    y = _MARGIN + _ROW_HEIGHT // 2
    for x, sign in ((_BELOW, "<"), (_INDEX, "Hi-Lo"), (_MOVE, ">")):
        write(image, (x, y), sign, _TEXT_SIZE, MUTED, align="centre", bold=True)
    draw.line((_MOVE - 10, y + 21, _MOVE + 10, y + 21), MUTED, 4)  # the font has no "or equal" sign
    for place, play in enumerate(plays, 1):
        y += _ROW_HEIGHT
        if place % 2:
            draw.rectangle((0, y - _ROW_HEIGHT // 2, WIDTH, y + _ROW_HEIGHT // 2 - 1), _STRIPE)
        write(image, (_PLACE, y), f"{place}.", _TEXT_SIZE - 10, MUTED, align="centre")
        write(image, (_HAND, y), _hand(play), _TEXT_SIZE, BRIGHT, align="centre", bold=True)
        _draw_tile(image, (_UPCARD, y), rank_label(play.upcard), BACKGROUND, BRIGHT, outline=BRIGHT)
        _draw_tile(image, (_BELOW, y), *_TILES[play.below])
        write(image, (_INDEX, y), signed(play.index), _TEXT_SIZE, BRIGHT, align="centre", bold=True)
        _draw_tile(image, (_MOVE, y), *_TILES[play.move])
    return as_palette_png(image)


def _hand(play: Play) -> str:
    kind, value, _ = play.situation
    cards = {Kind.PAIR: (value, value), Kind.SOFT: (ACE, value - 11)}.get(kind)
    if cards:
        return ",".join(map(rank_label, cards))
    return "*" if kind is Kind.INSURANCE else str(value)


def _draw_tile(
    image: Image.Image, at: tuple[int, int], text: str, fill: str, ink: str, outline: str | None = None
) -> None:
    (x, y), half_width, half_height = at, (_TILE_HEIGHT + 10 if outline else _TILE_WIDTH) // 2, _TILE_HEIGHT // 2
    box = (x - half_width, y - half_height, x + half_width, y + half_height)
    ImageDraw.Draw(image).rounded_rectangle(box, 7, fill, outline, width=2)
    write(image, at, text, _TEXT_SIZE - 4, ink, align="centre", bold=True)
