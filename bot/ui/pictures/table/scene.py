"""Lays a round out on the table."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle
from math import ceil

from PIL import Image

from blackjack.cards import Card, is_natural, total
from blackjack.chips import CHIP
from blackjack.payout import Outcome, Result
from blackjack.seat import Hand, Seat
from blackjack.view import RoundView
from bot.language import Language
from bot.ui.hands import insurance_is_open
from bot.ui.pictures.table import pieces
from bot.ui.pictures.table.faces import LARGE, MEDIUM, SMALL, TINY, CardSize, card_sprite
from bot.ui.pictures.table.pieces import SIGNS, WIDTH, write
from bot.ui.pictures.table.sprites import Ink, encoded
from db.looks import Back, Look

Area = tuple[int, int, int, int]  # left, top, width, height

_MIDDLE = WIDTH // 2
_LEFT, _RIGHT = 74, WIDTH - 74  # the middles of the margins beside the cards
_DEALER, _BANNER_Y, _HAND = (136, 20, 328, 185), 251, (136, 293, 328, 185)
_SPLIT_DEALER, _SPLIT_BANNER_Y, _SPLIT_HANDS = (136, 18, 328, 129), 193, (12, 234, 576, 254)

_CHIP_VALUES = (1, 5, 25, 100, 500, 1_000, 5_000, 25_000, 100_000, 500_000)
_CHIPS = list(zip(_CHIP_VALUES, cycle((Ink.PAPER, Ink.RED, Ink.GREEN, Ink.BLACK, Ink.PURPLE, Ink.ORANGE, Ink.BLUE))))


def table_png(view: RoundView, look: Look, say: Language) -> bytes:
    """Draw the first seat's round. Every picture has the same size."""
    image, seat = pieces.bare_table().copy(), view.seats[0]
    split, outcome = len(seat.hands) > 1, view.outcome(seat)
    dealer, banner_y = (_SPLIT_DEALER, _SPLIT_BANNER_Y) if split else (_DEALER, _BANNER_Y)
    if outcome:
        _draw_outcome(image, outcome, banner_y, say)
    else:
        pieces.motto(look.felt).centre(image, _MIDDLE, banner_y)
    _draw_dealer(image, view, look.back, dealer)
    if seat.insurance or seat.owes_insurance_answer:
        _draw_insurance(image, view, outcome, dealer[1] + dealer[3] // 2, say)
    (_draw_split_hands if split else _draw_only_hand)(image, view, seat, say)
    return encoded(image, look.felt, look.back)


def _draw_dealer(image: Image.Image, view: RoundView, back: Back, area: Area) -> None:
    hidden = view.rules.hole_card and not view.finished
    _draw_cards(image, (*view.dealer, back) if hidden else view.dealer, area)
    points = total(view.dealer).points
    result = Result.BUST if points > 21 else Result.BLACKJACK if is_natural(view.dealer) else None
    _draw_total(image, str(points), result, _LEFT, area[1] + area[3] // 2, 54)


def _draw_only_hand(image: Image.Image, view: RoundView, seat: Seat, say: Language) -> None:
    hand, y = seat.hands[0], _HAND[1] + _HAND[3] // 2
    _draw_cards(image, hand.cards, _HAND)
    _draw_total(image, _total_text(hand, view), view.result(hand), _LEFT, y, 54)
    if hand.bet > seat.bet:
        _draw_stack(image, seat.bet, _RIGHT - 20, y - 18, 68, 6)
        _draw_stack(image, seat.bet, _RIGHT + 20, y + 4, 68, 6)
    else:
        _draw_stack(image, seat.bet, _RIGHT, y, 84, 6)
    write(image, say.chips(hand.bet), _RIGHT, y + 58, 25, 118, Ink.PAPER, Ink.FELT)


def _draw_split_hands(image: Image.Image, view: RoundView, seat: Seat, say: Language) -> None:
    """Draw each hand in a column: its total, its cards and its bet."""
    left, top, width, height = _SPLIT_HANDS
    width //= len(seat.hands)
    for index, hand in enumerate(seat.hands):
        x, in_turn = left + width * index + width // 2, not view.finished and index == seat.active
        if in_turn:
            pieces.spotlight(width, height).centre(image, x, top + height // 2)
        _draw_total(image, _total_text(hand, view), view.result(hand), x, top + 28, 42, in_turn=in_turn)
        _draw_cards(image, hand.cards, (x - width // 2 + 6, top + 52, width - 12, 160))
        amount, y, stacks = say.chips(hand.bet), top + height - 22, hand.bet // seat.bet
        chips_width = 22 + 14 * stacks
        room = min(width - chips_width - 14, 20 * len(amount))
        start = x - (chips_width + room) // 2
        for stack in range(stacks):
            _draw_stack(image, seat.bet, start + 16 + 14 * stack, y + 1, 32, 2)
        ground = Ink.SHADE if in_turn else Ink.FELT
        write(image, amount, start + chips_width + room // 2, y, 18, room, Ink.PAPER, ground)


@lru_cache(256)
def fan(count: int, area: Area) -> tuple[CardSize, list[tuple[int, int]]]:
    """Return the largest size at which every index shows in the area, and each card's top left corner."""
    left, top, width, height = area
    for size in (LARGE, MEDIUM, SMALL, TINY):
        rows = ceil(count / max(1, (width - size.width) // size.index_width + 1))
        if size.width <= width and size.height + (rows - 1) * size.index_height <= height:
            break
    columns = ceil(count / rows)
    across = min(size.width + 6, (width - size.width) // max(1, columns - 1))
    down = min(size.height * 2 // 3, (height - size.height) // max(1, rows - 1))
    left += (width - size.width - across * (columns - 1)) // 2
    top += (height - size.height - down * (rows - 1)) // 2
    return size, [(left + across * (index % columns), top + down * (index // columns)) for index in range(count)]


def _draw_cards(image: Image.Image, cards: Sequence[Card | Back], area: Area) -> None:
    size, corners = fan(len(cards), area)
    for card, corner in zip(cards, corners, strict=True):
        card_sprite(card, size).paste(image, *corner)


def _total_text(hand: Hand, view: RoundView) -> str:
    """Write a total, with both values of a soft one while the hand can still draw."""
    points, soft = total(hand.cards)
    return f"{points - 10}/{points}" if soft and not (hand.closed or view.finished) else str(points)


def _draw_total(
    image: Image.Image, text: str, result: Result | None, x: int, y: int, height: int, *, in_turn: bool = False
) -> None:
    ground, ink = SIGNS[result][:2] if result else (Ink.PAPER, Ink.BLACK) if in_turn else (Ink.SHADE, Ink.PAPER)
    width = 112 if result or len(text) > 2 else height * 8 // 5
    icon = height * 3 // 5 if result else 0
    pieces.plate(ground, width, height, result).centre(image, x, y)
    write(image, text, x - icon // 2, y, height * 3 // 5, width - icon - 18, ink, ground)


def _draw_stack(image: Image.Image, tenths: int, x: int, y: int, width: int, most: int) -> None:
    """Stack the largest few chips of an amount, upwards from a point."""
    inks: list[Ink] = []
    for value, ink in reversed(_CHIPS):
        count, tenths = divmod(tenths, value * CHIP)
        inks += [ink] * min(count, most)
    for level, ink in enumerate(inks[:most]):
        pieces.chip(ink, width).centre(image, x, y - level * (width // 8))


def _draw_insurance(image: Image.Image, view: RoundView, outcome: Outcome | None, y: int, say: Language) -> None:
    """Draw a shield over the price of insurance, or over what it made once that is known."""
    seat = view.seats[0]
    if seat.owes_insurance_answer:
        ground, ink, mark, amount = Ink.GOLD, Ink.BLACK, "?", say.chips(seat.insurance_price)
    elif insurance_is_open(view):
        ground, ink, mark, amount = Ink.BLUE, Ink.PAPER, "", say.chips(seat.insurance)
    else:
        net = (outcome.insurance_returned if outcome else 0) - seat.insurance
        ground, ink = SIGNS[Result.WIN if net > 0 else Result.LOSE][:2]
        amount = say.signed_chips(net)
        mark = amount[0]
    pieces.shield(ground).centre(image, _RIGHT, y - 18)
    write(image, mark, _RIGHT, y - 19, 30, 40, ink, ground)
    write(image, amount, _RIGHT, y + 44, 25, 118, Ink.PAPER, Ink.FELT)


def _draw_outcome(image: Image.Image, outcome: Outcome, y: int, say: Language) -> None:
    result, net = headline(outcome), say.signed_chips(outcome.net)
    sign, room = SIGNS[result], 190 if len(net) < 5 else 360
    pieces.banner(result, room).centre(image, _MIDDLE, y)
    write(image, net, _MIDDLE, y - 2, 44, room, sign.ink, sign.ground)


def headline(outcome: Outcome) -> Result:
    """Return the result that sums up a round. It follows the net, which a split or insurance can turn round."""
    results, net = {hand.result for hand in outcome.hands}, outcome.net
    if net > 0:
        return Result.BLACKJACK if results == {Result.BLACKJACK} else Result.WIN
    if net < 0:
        return results.pop() if results in ({Result.BUST}, {Result.SURRENDER}) else Result.LOSE
    return Result.PUSH
