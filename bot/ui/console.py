"""A round as text for a terminal."""

from blackjack.cards import Card, card_text
from blackjack.chips import chips, signed_chips
from blackjack.view import RoundView
from bot.language import ENGLISH
from bot.ui import hands
from bot.ui.rules import full_table_line


def cards_text(cards: tuple[Card, ...]) -> str:
    return " ".join(map(card_text, cards))


def _figures(staked: int, returned: int) -> str:
    return f"Return {chips(returned)}, net {signed_chips(returned - staked)}"


def round_text(view: RoundView) -> str:
    lines = [
        full_table_line(ENGLISH, view.rules),
        f"  Dealer: {cards_text(view.dealer)} ({hands.dealer_total(ENGLISH, view)})",
    ]
    for number, seat in enumerate(view.seats, 1):
        outcome = view.outcome(seat)
        net = f", net {signed_chips(outcome.net)}" if outcome else ""
        lines.append(f"  Seat {number}: {', '.join(seat.moves) or 'no moves'}{net}")
        for index, hand in enumerate(seat.hands):
            line = f"    {cards_text(hand.cards)} ({hands.hand_total(ENGLISH, hand)}), bet {chips(hand.bet)}"
            if outcome:
                result = outcome.hands[index]
                line += f"{hands.result_tag(ENGLISH, result.result)}. {hands.why(ENGLISH, result, view.dealer)}"
                line += f". {_figures(result.bet, result.returned)}"
            lines.append(f"{line}.")
        if outcome and (price := outcome.insurance):
            ending = "paid 2:1" if outcome.insurance_returned else "lost"
            lines.append(f"    Insurance of {chips(price)} {ending}. {_figures(price, outcome.insurance_returned)}.")
    if not view.finished:
        lines.append(f"  Unfinished: seat {view.mover + 1} may {', '.join(view.legal())}.")
    return "\n".join(lines)
