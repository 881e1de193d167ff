"""Cards, totals, results and move buttons, as every screen shows them."""

from collections.abc import Callable, Iterable, Mapping

from blackjack.cards import DECK, Card, card_text, is_natural, total
from blackjack.chips import chips, signed_chips
from blackjack.payout import HandOutcome, Outcome, Result
from blackjack.rules import INSURANCE_MOVES, Move, Rules
from blackjack.seat import Hand
from blackjack.view import RoundView
from bot.ui.kit import MAX_TEXT, Component, Style, button, row, text_length

Faces = Mapping[Card | None, str]  # the markup of each card, and of the back under None

TEXT_FACES: Faces = {None: "`??`"} | {card: f"`{card_text(card)}`" for card in DECK}

MOVE_LABELS = {
    Move.HIT: "Hit",
    Move.STAND: "Stand",
    Move.DOUBLE: "Double",
    Move.SPLIT: "Split",
    Move.SURRENDER: "Surrender",
    Move.INSURE: "Take insurance",
    Move.DECLINE: "No insurance",
}
_MOVE_STYLES = {Move.HIT: Style.GO, Move.STAND: Style.PRIMARY, Move.INSURE: Style.PRIMARY, Move.DECLINE: Style.PRIMARY}
_RESULT_WORDS = {Result.WIN: "won", Result.PUSH: "push", Result.LOSE: "lost", Result.SURRENDER: "surrendered"}
_MAIN_MOVES = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT)


def spread(cards: Iterable[Card | None], faces: Faces) -> str:
    return " ".join([faces[card] for card in cards])


def fitted(build: Callable[[Faces], list[Component | None]], faces: Faces) -> list[Component | None]:
    """With text cards if the emojis, which are five times as long, would not fit one message."""
    parts = build(faces)
    return parts if sum(text_length(part) for part in parts if part) <= MAX_TEXT else build(TEXT_FACES)


def table_name(name: str) -> str:
    return name.capitalize()


def soft_17_rule(rules: Rules) -> str:
    return f"dealer {'hits' if rules.hit_soft_17 else 'stands on'} soft 17"


def table_line(rules: Rules) -> str:
    return f"{table_name(rules.name)} · {soft_17_rule(rules)}"


def limits(rules: Rules) -> str:
    return f"{chips(rules.min_bet)} to {chips(rules.max_bet)}"


def total_words(cards: tuple[Card, ...], *, blackjack: bool = False) -> str:
    if blackjack:
        return "blackjack"
    value = total(cards)
    return f"{value}, bust" if value.points > 21 else str(value)


def hand_total(hand: Hand) -> str:
    return total_words(hand.cards, blackjack=hand.is_blackjack)


def dealer_total(view: RoundView) -> str:
    if view.finished:
        return total_words(view.dealer, blackjack=is_natural(view.dealer))
    return "shows an ace" if view.dealer[0][0] == "A" else f"shows {total(view.dealer)}"


def dealer_cards(view: RoundView, faces: Faces) -> str:
    return spread(view.dealer if view.finished else (*view.dealer, None), faces)


def why(hand: HandOutcome, dealer: tuple[Card, ...]) -> str:
    ours, theirs = total(hand.cards).points, total(dealer).points
    match hand.result:
        case Result.BLACKJACK:
            return "Blackjack pays 3:2."
        case Result.BUST:
            return f"Lost: bust with {ours}."
        case Result.SURRENDER:
            return "Surrendered: half the bet comes back."
        case Result.WIN:
            return f"Won: the dealer bust with {theirs}." if theirs > 21 else f"Won: {ours} beats {theirs}."
        case Result.PUSH:
            return "Push: you both have blackjack." if is_natural(dealer) else f"Push: you both have {ours}."
        case Result.LOSE:
            return "Lost: the dealer has blackjack." if is_natural(dealer) else f"Lost: {theirs} beats {ours}."


def result_tag(result: Result | None) -> str:
    """To follow a total, which already says bust or blackjack."""
    return f" · {_RESULT_WORDS[result]}" if result in _RESULT_WORDS else ""


def return_and_net(returned: int, net: int) -> str:
    return f"Return {chips(returned)}, net {signed_chips(net)}."


def insurance_result(outcome: Outcome) -> str | None:
    if not outcome.insurance:
        return None
    verdict = "paid 2:1" if outcome.insurance_returned else "lost"
    figures = return_and_net(outcome.insurance_returned, outcome.insurance_returned - outcome.insurance)
    return f"Insurance of {chips(outcome.insurance)} {verdict}. {figures}"


def move_button(move: Move, custom_id: str, *, enabled: bool = True) -> Component:
    return button(MOVE_LABELS[move], custom_id, _MOVE_STYLES.get(move, Style.PLAIN), enabled=enabled)


def move_rows(view: RoundView, id_of: Callable[[Move], str], hint_id: str | None) -> list[Component | None]:
    """A move that the table lacks is absent, and one that is not open now is disabled."""
    legal = view.legal()

    def buttons(moves: Iterable[Move]) -> list[Component]:
        return [move_button(move, id_of(move), enabled=move in legal) for move in moves if view.rules.offers(move)]

    return [
        row(*buttons(INSURANCE_MOVES)) if view.insuring else None,
        row(*buttons(_MAIN_MOVES)),
        row(*buttons((Move.SURRENDER,)), button("Hint", hint_id) if hint_id else None),
    ]
