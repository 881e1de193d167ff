"""Lays out a round's cards and move buttons, for one seat or several."""

from collections.abc import Callable, Sequence

from blackjack.cards import POINTS
from blackjack.payout import Outcome, early_result
from blackjack.rules import INSURANCE_MOVES, PLAYING_MOVES, Move
from blackjack.seat import Seat
from blackjack.view import RoundView
from bot.language import Language
from bot.ui import hands
from bot.ui.components import Component, button, divider, dotted, picture, row, text
from bot.ui.hands import TEXT_FACES, Faces
from bot.ui.pictures.table import table_png
from db.looks import Look

MoveIds = Callable[[Move], str]

_PICTURE = "table.png"


def move_row(say: Language, view: RoundView, id_of: MoveIds, best: Move | None = None) -> Component | None:
    """Make the move buttons. A move that the table lacks is absent, and one that is not open now is disabled."""
    legal, offered = view.legal(), filter(view.rules.offers, INSURANCE_MOVES if view.insuring else PLAYING_MOVES)
    return row(*[hands.move_button(say, move, id_of(move), enabled=move in legal, best=best) for move in offered])


def move_rows(
    say: Language,
    view: RoundView,
    id_of: MoveIds,
    rules_id: str,
    hint_id: str | None,
    *more: Component,
    best: Move | None = None,
) -> list[Component | None]:
    hint = button(say.label("Hint"), hint_id, enabled=best is None) if hint_id else None
    return [move_row(say, view, id_of, best), row(button(say.label("Rules"), rules_id), hint, *more)]


def lesson(say: Language, *, hints: bool) -> str:
    """Return the one line that tells a new player how to play."""
    if hints:
        return say("-# Hit or Stand to beat the dealer without passing 21. Hint says which is best.")
    return say("-# Hit or Stand to beat the dealer without passing 21.")


def could_not_insure(view: RoundView, seat: Seat) -> bool:
    """Say whether insurance was on offer, and this seat had too few chips to be asked."""
    asked = seat.owes_insurance_answer or (bool(seat.moves) and seat.moves[0] in INSURANCE_MOVES)
    return view.rules.may_insure(POINTS[view.dealer[0]]) and not asked


def dealer(say: Language, view: RoundView, faces: Faces) -> Component:
    return text(dotted(say("**Dealer**"), hands.dealer_total(say, view)), f"# {hands.dealer_cards(view, faces)}")


def lone_seat(say: Language, view: RoundView, outcome: Outcome | None, faces: Faces) -> list[Component]:
    """Lay out each hand of a round's only seat, as large as Discord draws a card."""
    seat, parts = view.seats[0], []
    for index, hand in enumerate(seat.hands):
        marker = "▶ " if not outcome and index == seat.active else ""
        caption = f"{marker}**{_hand_name(say, seat, index)}** · **{hands.hand_total(say, hand)}**"
        bet = say("bet {bet}", bet=say.chips(hand.bet))
        ending = hands.result_tag(say, outcome.hands[index].result) if outcome and len(seat.hands) > 1 else ""
        parts += [divider(), text(f"{caption} · {bet}{ending}", f"# {hands.spread(hand.cards, faces)}")]
    return [*parts, divider()]


def table_picture(say: Language, view: RoundView, look: Look) -> tuple[Component, tuple[tuple[str, bytes]]]:
    """Draw a round's only seat. Return the component that shows it, and the files of its screen."""
    description = dotted(*in_words(say, view)).replace("`", "")
    return picture(_PICTURE, description), ((_PICTURE, table_png(view, look, say)),)


def in_words(say: Language, view: RoundView) -> tuple[str, str]:
    """Write the dealer's cards on one line, and those of a round's only seat on another."""
    seat, held = view.seats[0], []
    for index, hand in enumerate(seat.hands):
        marker = "▶ " if len(seat.hands) > 1 and not view.finished and index == seat.active else ""
        cards = hands.spread(hand.cards, TEXT_FACES)
        held.append(f"{marker}{_hand_name(say, seat, index)} {cards} {hands.hand_total(say, hand)}")
    dealers = say("Dealer {cards}", cards=hands.dealer_cards(view, TEXT_FACES))
    return f"{dealers} {hands.dealer_total(say, view)}" if view.finished else dealers, dotted(*held)


def _hand_name(say: Language, seat: Seat, index: int) -> str:
    return say("Hand {number}", number=index + 1) if len(seat.hands) > 1 else say("Your hand")


def seats(say: Language, view: RoundView, captions: Sequence[Sequence[str]], faces: Faces) -> list[Component]:
    """Lay out every seat of a round. Each caption starts with the seat's name, and the rest goes in small print."""
    parts = []
    for index, (name, *remarks) in enumerate(captions):
        parts += [divider(), text(*_seat_lines(say, view, index, name, remarks, faces))]
    return [*parts, divider()]


def _seat_lines(say: Language, view: RoundView, index: int, name: str, remarks: list[str], faces: Faces) -> list[str]:
    seat = view.seats[index]
    outcome = view.outcome(seat)
    in_turn = index == view.turn and not view.insuring
    lines = [dotted(name, say("net **{net}**", net=say.signed_chips(outcome.net))) if outcome else name]
    for number, hand in enumerate(seat.hands):
        ending = hands.result_tag(say, outcome.hands[number].result if outcome else early_result(hand))
        marker = "## ▶ " if in_turn and number == seat.active else ""
        cards = hands.spread(hand.cards, faces)
        shown = f"{marker}{cards} **{hands.hand_total(say, hand)}**"
        if outcome:
            lines.append(
                # Translators: What is paid back, stake included. This and its neighbours repeat for up to 28 hands, so
                # keep them short.
                dotted(shown + ending, say("return {returned}", returned=say.chips(outcome.hands[number].returned)))
            )
        else:
            lines.append(dotted(shown, say("bet {bet}", bet=say.chips(hand.bet))) + ending)
    if small_print := [*_insurance_remarks(say, view, seat, outcome), *remarks]:
        lines.append(f"-# {' · '.join(small_print)}")
    return lines


def _insurance_remarks(say: Language, view: RoundView, seat: Seat, outcome: Outcome | None) -> list[str]:
    if seat.insurance and hands.insurance_is_open(view):
        return [say("insurance {insurance}", insurance=say.chips(seat.insurance))]
    if seat.insurance and outcome and outcome.insurance_returned:
        return [say("insurance {insurance}, paid 2:1", insurance=say.chips(seat.insurance))]
    if seat.insurance:
        return [say("insurance {insurance}, lost", insurance=say.chips(seat.insurance))]
    if seat.owes_insurance_answer and hands.is_even_money(view.rules, seat):
        return [say("insurance is even money")]
    return [say("too few chips to insure")] if could_not_insure(view, seat) else []
