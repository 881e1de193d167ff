"""Rounds and advice as text for a terminal."""

from blackjack.cards import Card, card_text
from blackjack.chips import chips, signed_chips
from blackjack.coach.grading import Decision
from blackjack.view import RoundView
from bot.ui import hands
from bot.ui.coach import reason


def _cards(cards: tuple[Card, ...]) -> str:
    return " ".join(map(card_text, cards))


def round_text(view: RoundView) -> str:
    lines = [hands.table_line(view.rules), f"  Dealer: {_cards(view.dealer)} ({hands.dealer_total(view)})"]
    for number, seat in enumerate(view.seats, 1):
        outcome = view.outcome(seat)
        net = f", net {signed_chips(outcome.net)}" if outcome else ""
        lines.append(f"  Seat {number}: {', '.join(seat.moves) or 'no moves'}{net}")
        for index, hand in enumerate(seat.hands):
            line = f"    {_cards(hand.cards)} ({hands.hand_total(hand)}), bet {chips(hand.bet)}."
            if outcome:
                result = outcome.hands[index]
                line += f" {hands.why(result, view.dealer)} {hands.return_and_net(result.returned, result.net)}"
            lines.append(line)
        if outcome and (insurance := hands.insurance_result(outcome)):
            lines.append(f"    {insurance}")
    if view.turn is not None:
        lines.append(f"  Unfinished: seat {view.turn + 1} may {', '.join(view.legal())}.")
    return "\n".join(lines)


def advice_text(decision: Decision) -> str:
    values = sorted(decision.odds.ev.items(), key=lambda item: -item[1])
    return "\n".join(
        [
            f"Best move: {decision.odds.best}",
            reason(decision),
            "Expected value per unit bet:",
            *[f"  {move:<10}{value:+.6f}" for move, value in values],
        ]
    )
