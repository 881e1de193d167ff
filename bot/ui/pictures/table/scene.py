"""Lays a round out on the table."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle
from math import ceil

from blackjack.cards import Card, is_natural, total
from blackjack.chips import CHIP
from blackjack.payout import Outcome, Result
from blackjack.seat import Hand, Seat
from blackjack.view import RoundView
from bot.language import Language
from bot.ui.hands import insurance_is_open
from bot.ui.pictures.table import pieces
from bot.ui.pictures.table.faces import SIZES, CardSize, card_sprite
from bot.ui.pictures.table.pieces import SIGNS, WIDTH, write
from bot.ui.pictures.table.sprites import Ink, Sprite, encoded, paste
from db.looks import Back, Look

Area = tuple[int, int, int, int]  # left, top, width, height

_MIDDLE = WIDTH // 2
_LEFT, _RIGHT = 75, WIDTH - 75  # the middles of the margins beside the cards
_DEALER, _BANNER_Y, _HAND = (138, 22, 326, 182), 250, (138, 294, 326, 182)
_SPLIT_DEALER, _SPLIT_BANNER_Y, _SPLIT_HANDS = (138, 20, 326, 126), 191, (12, 231, 576, 257)

_CHIP_VALUES = (1, 5, 25, 100, 500, 1_000, 5_000, 25_000, 100_000, 500_000)
_CHIPS = list(zip(_CHIP_VALUES, cycle((Ink.PAPER, Ink.RED, Ink.GREEN, Ink.BLACK, Ink.BLUE, Ink.ORANGE))))


def table_png(view: RoundView, look: Look, say: Language) -> bytes:
    """Draw the first seat's round. Every picture has the same size."""
    seat = view.seats[0]
    split, outcome = len(seat.hands) > 1, view.outcome(seat)
    dealer, banner_y = (_SPLIT_DEALER, _SPLIT_BANNER_Y) if split else (_DEALER, _BANNER_Y)
    table = pieces.bare_table(banner_y).copy()
    if outcome:
        _draw_outcome(table, outcome, banner_y, say)
    else:
        paste(table, pieces.motto(look.felt), _MIDDLE, banner_y)
    _draw_dealer(table, view, look.back, dealer)
    if seat.insurance or seat.owes_insurance_answer:
        _draw_insurance(table, view, outcome, dealer[1] + dealer[3] // 2, say)
    (_draw_split_hands if split else _draw_only_hand)(table, view, seat, say)
    return encoded(table, look.felt, look.back)


def _draw_dealer(table: Sprite, view: RoundView, back: Back, area: Area) -> None:
    hidden = view.rules.hole_card and not view.finished
    _draw_cards(table, (*view.dealer, back) if hidden else view.dealer, area)
    points = total(view.dealer).points
    result = Result.BUST if points > 21 else Result.BLACKJACK if is_natural(view.dealer) else None
    _draw_total(table, str(points), result, _LEFT, area[1] + area[3] // 2, 54)


def _draw_only_hand(table: Sprite, view: RoundView, seat: Seat, say: Language) -> None:
    hand, y = seat.hands[0], _HAND[1] + _HAND[3] // 2
    _draw_cards(table, hand.cards, _HAND)
    _draw_total(table, _total_text(hand, view), view.result(hand), _LEFT, y, 54)
    if hand.bet > seat.bet:
        _draw_stack(table, seat.bet, _RIGHT - 18, y - 20, 68, 6)
        _draw_stack(table, seat.bet, _RIGHT + 18, y + 4, 68, 6)
    else:
        _draw_stack(table, seat.bet, _RIGHT, y, 84, 6)
    write(table, say.chips(hand.bet), _RIGHT, y + 58, 25, 118, Ink.PAPER, Ink.FELT)


def _draw_split_hands(table: Sprite, view: RoundView, seat: Seat, say: Language) -> None:
    """Draw each hand in a column: its total, its cards and its bet."""
    left, top, width, height = _SPLIT_HANDS
    width //= len(seat.hands)
    for index, hand in enumerate(seat.hands):
        x, in_turn = left + width * index + width // 2, not view.finished and index == seat.active
        if in_turn:
            paste(table, pieces.spotlight(width, height), x, top + height // 2)
        _draw_total(table, _total_text(hand, view), view.result(hand), x, top + 27, 40, in_turn=in_turn)
        _draw_cards(table, hand.cards, (x - width // 2 + 6, top + 50, width - 12, 172))
        amount, y, stacks = say.chips(hand.bet), top + height - 20, hand.bet // seat.bet
        chips_width = 24 + 14 * stacks
        room = min(width - chips_width - 14, ceil(18 * pieces.text_length(amount)))
        start = x - (chips_width + room) // 2
        for stack in range(stacks):
            _draw_stack(table, seat.bet, start + 16 + 14 * stack, y + 1, 32, 2)
        ground = Ink.SHADE if in_turn else Ink.FELT
        write(table, amount, start + chips_width + room // 2, y, 18, room, Ink.PAPER, ground)


@lru_cache(256)
def _fan(count: int, area: Area) -> tuple[CardSize, list[tuple[int, int]]]:
    """Return the largest size at which every index shows in the area, and the middle of each card."""
    left, top, width, height = area
    for size in SIZES:
        rows = ceil(count / max(1, (width - size.width) // size.index_width + 1))
        if size.width <= width and size.height + (rows - 1) * size.index_height <= height:
            break
    # If none fits, the smallest is left, and its rows close up over the suits.
    columns = ceil(count / rows)
    across = min(size.width + 6, (width - size.width) // max(1, columns - 1))
    down = min(size.height * 2 // 3, (height - size.height) // max(1, rows - 1))
    left += (width - across * (columns - 1)) // 2
    top += (height - down * (rows - 1)) // 2 + 2
    # A short last row goes to the right, where it covers the upside-down index of the row above.
    places = [place for place in range(rows * columns) if not 0 <= place - (rows - 1) * columns < -count % columns]
    return size, [(left + across * (place % columns), top + down * (place // columns)) for place in places]


def _draw_cards(table: Sprite, cards: Sequence[Card | Back], area: Area) -> None:
    size, middles = _fan(len(cards), area)
    for card, middle in zip(cards, middles, strict=True):
        paste(table, card_sprite(card, size), *middle)


def _total_text(hand: Hand, view: RoundView) -> str:
    """Write a total, with both values of a soft one while the hand can still draw."""
    points, soft = total(hand.cards)
    return f"{points - 10}/{points}" if soft and not (hand.closed or view.finished) else str(points)


def _draw_total(
    table: Sprite, text: str, result: Result | None, x: int, y: int, height: int, *, in_turn: bool = False
) -> None:
    ground, ink = SIGNS[result][:2] if result else (Ink.PAPER, Ink.BLACK) if in_turn else (Ink.SHADE, Ink.PAPER)
    width = 116 if result or len(text) > 2 else height + 34
    icon = 28 if result else 0
    paste(table, pieces.plate(ground, width, height, result), x, y)
    write(table, text, x - icon // 2, y, height * 5 // 8, width - max(icon + 18, 22), ink, ground)


def _draw_stack(table: Sprite, tenths: int, x: int, y: int, width: int, most: int) -> None:
    """Stack the largest few chips of an amount, upwards from a point."""
    inks: list[Ink] = []
    for value, ink in reversed(_CHIPS):
        count, tenths = divmod(tenths, value * CHIP)
        inks += [ink] * min(count, most)
    for level, ink in enumerate(inks[:most]):
        paste(table, pieces.chip(ink, width), x, y - level * (width // 8))


def _draw_insurance(table: Sprite, view: RoundView, outcome: Outcome | None, y: int, say: Language) -> None:
    """Draw a shield over the price of insurance, or over what it made once that is known."""
    seat = view.seats[0]
    if seat.owes_insurance_answer:
        ground, ink, mark, amount = Ink.GOLD, Ink.BLACK, "?", say.chips(seat.insurance_price)
    elif insurance_is_open(view):
        ground, ink, mark, amount = Ink.BLUE, Ink.PAPER, "✓", say.chips(seat.insurance)
    else:
        net = (outcome.insurance_returned if outcome else 0) - seat.insurance
        ground, ink = SIGNS[Result.WIN if net > 0 else Result.LOSE][:2]
        amount = say.signed_chips(net)
        mark = amount[0]
    paste(table, pieces.shield(ground), _RIGHT, y - 18)
    write(table, mark, _RIGHT, y - 19, 30, 40, ink, ground)
    write(table, amount, _RIGHT, y + 44, 25, 118, Ink.PAPER, Ink.FELT)


def _draw_outcome(table: Sprite, outcome: Outcome, y: int, say: Language) -> None:
    result, net = _headline(outcome), say.signed_chips(outcome.net)
    # Widths come in steps, so that few banners are ever drawn.
    sign, room = SIGNS[result], min(360, 60 * max(3, ceil(pieces.text_length(net) * 44 / 60)))
    paste(table, pieces.banner(result, room), _MIDDLE, y)
    write(table, net, _MIDDLE, y - 1, 44, room, sign.ink, sign.ground)


def _headline(outcome: Outcome) -> Result:
    """Return the result that sums up a round. It follows the net, which a split or insurance can turn round."""
    results, net = {hand.result for hand in outcome.hands}, outcome.net
    if net > 0:
        return Result.BLACKJACK if results == {Result.BLACKJACK} else Result.WIN
    if net < 0:
        return results.pop() if results in ({Result.BUST}, {Result.SURRENDER}) else Result.LOSE
    return Result.PUSH
