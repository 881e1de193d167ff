"""Cards, totals, results and move buttons, as every screen shows them."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache

from blackjack.cards import ACE, DECK, Card, Total, card_text, is_natural, total
from blackjack.payout import HandOutcome, Result
from blackjack.rules import AFTER_HOURS, CASINO, CLASSIC, EUROPEAN, SINGLE_DECK, Move, Rules
from blackjack.seat import Hand, Seat
from blackjack.view import RoundView
from bot.language import Language, label_phrase, phrase
from bot.ui.components import MAX_TEXT, Component, Style, button, sentences, text_length

Faces = Mapping[Card | None, str]  # the markup of each card, and of the back under None

TEXT_FACES: Faces = {None: "`??`"} | {card: f"`{card_text(card)}`" for card in DECK}
_BARE_FACES: Faces = {card: face.strip("`") for card, face in TEXT_FACES.items()}  # leave room for a wordy language

MOVE_LABELS = {
    # Translators, for each: The five moves share a row of buttons, and sentences quote them.
    Move.HIT: label_phrase("Hit"),
    Move.STAND: label_phrase("Stand"),
    Move.DOUBLE: label_phrase("Double"),
    Move.SPLIT: label_phrase("Split"),
    Move.SURRENDER: label_phrase("Surrender"),
    # Translators, for each: An answer to the offer of insurance.
    Move.INSURE: label_phrase("Take insurance"),
    Move.DECLINE: label_phrase("No insurance"),
}
MOVE_WORDS = {
    # Translators, for each: A move's bare name, as an item of a list.
    Move.HIT: phrase("hit", context="move"),
    Move.STAND: phrase("stand", context="move"),
    Move.DOUBLE: phrase("double", context="move"),
    Move.SPLIT: phrase("split", context="move"),
    Move.SURRENDER: phrase("surrender", context="move"),
    Move.INSURE: phrase("insurance", context="move"),
}
TABLE_NAMES = {
    # Translators, for each: A table's name, which stands alone and as {table} in sentences.
    CLASSIC.name: phrase("Classic", context="table"),
    AFTER_HOURS.name: phrase("After-hours", context="table"),
    CASINO.name: phrase("Casino", context="table"),
    EUROPEAN.name: phrase("European", context="table"),
    SINGLE_DECK.name: phrase("Single-deck", context="table"),
}
_MOVE_STYLES = {Move.HIT: Style.GO, Move.STAND: Style.PRIMARY, Move.INSURE: Style.PRIMARY, Move.DECLINE: Style.PRIMARY}
_RESULT_WORDS = {
    # Translators, for each: How a hand ended, as a tag after its cards.
    Result.WIN: phrase("won", context="result"),
    Result.PUSH: phrase("push", context="result"),
    Result.LOSE: phrase("lost", context="result"),
    Result.SURRENDER: phrase("surrendered", context="result"),
}


def spread(cards: Iterable[Card | None], faces: Faces) -> str:
    """Write cards in a row. None is a face-down card."""
    return " ".join([faces[card] for card in cards])


def fitted(build: Callable[[Faces], list[Component | None]], faces: Faces) -> list[Component | None]:
    """Build a screen's parts with the best cards that fit one message. Emojis are five times as long as text."""
    for each in (faces, TEXT_FACES, _BARE_FACES):
        parts = build(each)
        if sum(text_length(part) for part in parts if part) <= MAX_TEXT:
            break
    return parts


def move_name(say: Language, move: Move) -> str:
    return say(MOVE_LABELS[move])


def rules_name(say: Language, rules: Rules) -> str:
    return say(TABLE_NAMES[preset.name]) if (preset := rules.preset) else say("Custom", context="table")


def soft_17_rule(say: Language, rules: Rules) -> str:
    return say("dealer hits soft 17") if rules.hit_soft_17 else say("dealer stands on soft 17")


@lru_cache(256)
def table_line(say: Language, rules: Rules) -> str:
    return f"{rules_name(say, rules)} · {soft_17_rule(say, rules)}"


def span(say: Language, low: object, high: object) -> str:
    # Translators: A range of bets, totals or cards. It goes into many sentences, so a dash may be best: 10-500.
    return say("{low} to {high}", low=low, high=high)


def captioned(say: Language, caption: str, words: str) -> str:
    # Translators: Only punctuation, as in "Hard 17: always stand".
    return say("{caption}: {words}", caption=caption, words=words)


def with_full_stop(say: Language, words: str) -> str:
    # Translators: Only the mark that ends a sentence.
    return say("{words}.", words=words)


def limits(say: Language, rules: Rules) -> str:
    return span(say, say.chips(rules.min_bet), say.chips(rules.max_bet))


def upcard_words(say: Language, value: int) -> str:
    # Translators: The dealer's card, as {upcard}. It always follows "against", so inflect it for that.
    return say("an ace") if value == ACE else str(value)


def points(say: Language, value: Total) -> str:
    return say("soft {points}", points=value.points) if value.soft else str(value.points)


def total_words(say: Language, cards: tuple[Card, ...], *, blackjack: bool = False) -> str:
    if blackjack:
        return say("blackjack")
    value = total(cards)
    return say("{points}, bust", points=value.points) if value.points > 21 else points(say, value)


def hand_total(say: Language, hand: Hand) -> str:
    return total_words(say, hand.cards, blackjack=hand.is_blackjack)


def dealer_total(say: Language, view: RoundView) -> str:
    if view.finished:
        return total_words(say, view.dealer, blackjack=is_natural(view.dealer))
    # Translators: It follows "Dealer".
    return say("shows an ace") if view.dealer[0][0] == "A" else say("shows {points}", points=total(view.dealer).points)


def dealer_cards(view: RoundView, faces: Faces) -> str:
    return spread(view.dealer, faces) if view.finished else dealer_showing(view.rules, view.dealer[0], faces)


def dealer_showing(rules: Rules, upcard: Card, faces: Faces) -> str:
    return spread((upcard, None) if rules.hole_card else (upcard,), faces)


def why(say: Language, hand: HandOutcome, dealer: tuple[Card, ...]) -> str:
    """Say what decided a hand, such as "20 beats 18"."""
    ours, theirs = total(hand.cards).points, total(dealer).points
    # Translators, for each: Why a hand was won or lost. It shares a phone's line with the balance: keep it short.
    match hand.result:
        case Result.BLACKJACK:
            paid = Fraction(hand.net, hand.bet)
            return say("Blackjack pays {odds}", odds=f"{paid.numerator}:{paid.denominator}")
        case Result.BUST:
            return say("Bust with {points}", points=ours)
        case Result.SURRENDER:
            return say("Surrendered")
        case Result.PUSH:
            return say("You both have {total}", total=say("blackjack") if is_natural(dealer) else ours)
        case Result.LOSE if is_natural(dealer):
            return say("Dealer's blackjack")
        case Result.WIN if theirs > 21:
            return say("The dealer busts")
    return say("{higher} beats {lower}", higher=max(ours, theirs), lower=min(ours, theirs))


def result_word(say: Language, result: Result) -> str:
    """Say in one word whether a split hand won."""
    return say(_RESULT_WORDS[Result.LOSE if result is Result.BUST else result])


def result_tag(say: Language, result: Result | None) -> str:
    """Return a suffix such as " · won". It is empty for a bust or a blackjack, which the total already names."""
    return f" · {say(_RESULT_WORDS[result])}" if result in _RESULT_WORDS else ""


def is_even_money(rules: Rules, seat: Seat) -> bool:
    """Say whether insuring wins the bet whatever the dealer holds."""
    return seat.hands[0].is_blackjack and rules.blackjack_pays.on(seat.bet) - seat.insurance_price == seat.bet


def insurance_offer(say: Language, rules: Rules, seat: Seat) -> str:
    price, bet = say.chips(seat.insurance_price), say.chips(seat.bet)
    if rules.hole_card:
        offer = say("**Insurance?** It costs {price} and pays 2:1 if the dealer has blackjack.", price=price)
    else:
        offer = say("**Insurance?** It costs {price} and pays 2:1 if the dealer makes blackjack.", price=price)
    if is_even_money(rules, seat):
        return sentences(offer, say("With your blackjack that is even money: you win {bet} either way.", bet=bet))
    if seat.hands[0].is_blackjack:
        otherwise = say.chips(rules.blackjack_pays.on(seat.bet) - seat.insurance_price)
        return sentences(
            offer,
            say("Insured, your blackjack wins {bet} if so, and {otherwise} if not.", bet=bet, otherwise=otherwise),
        )
    return offer


def insurance_is_open(view: RoundView) -> bool:
    """Say whether insurance bets are still undecided. With no hole card they are, to the end of the round."""
    return view.insuring or not (view.finished or view.rules.hole_card)


def insurance_in_play(say: Language, view: RoundView, seat: Seat) -> str | None:
    """Say where a seat's insurance stands in an unfinished round. Return None if it took none."""
    if not seat.insurance:
        return None
    if insurance_is_open(view):
        return say(
            "Your insurance of {insurance} waits for the dealer's second card.", insurance=say.chips(seat.insurance)
        )
    return say(
        "The dealer has no blackjack, so your insurance of {insurance} is lost.", insurance=say.chips(seat.insurance)
    )


def move_button(
    say: Language, move: Move, custom_id: str, *, enabled: bool = True, best: Move | None = None
) -> Component:
    """Make a move's button. If the `best` move is given, only that one is in colour."""
    styles = {best: Style.GO} if best else _MOVE_STYLES
    return button(move_name(say, move), custom_id, styles.get(move, Style.PLAIN), enabled=enabled)
