"""A position is a decision reduced to what its odds depend on. Cards are point values here, with an ace as 1."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from blackjack.cards import ACE, DECK, POINTS, TEN, Total, total_of_points
from blackjack.rules import CLASSIC, INSURANCE_MOVES, Move, Rules
from blackjack.seat import Hand, Seat
from blackjack.text.sentence import Sentence
from blackjack.view import RoundView

VALUES = range(ACE, TEN + 1)
_IN_A_DECK = Counter(POINTS[card] for card in DECK)
_POINTS_IN_A_DECK = sum(_IN_A_DECK.elements())
_POINTS_TO_FINISH = 26  # a ten for the player, and 16 for the dealer
PLURALS = (
    # Translators, for each: Several cards of one value, as {cards} after a number in the next four sentences.
    *(Sentence("aces"), Sentence("twos"), Sentence("threes"), Sentence("fours"), Sentence("fives")),
    *(Sentence("sixes"), Sentence("sevens"), Sentence("eights"), Sentence("nines"), Sentence("ten-value cards")),
)


class ImpossibleHand(ValueError):
    """Cards that no shoe could deal. The message is a whole sentence, fit to show to a player."""


class Position(NamedTuple):
    rules: Rules
    hand: tuple[int, ...]  # sorted
    upcard: int
    moves: tuple[Move, ...]
    seen: tuple[int, ...] = ()  # every other card on the table, sorted
    # The next three matter only to splits. Otherwise they keep their defaults, so equal decisions compare equal.
    max_hands: int = 1  # how many hands this one may become
    spare_bets: int = 0  # how many more bets the seat can pay, up to the most that it could use
    waiting: tuple[tuple[int, int], ...] = ()  # the seat's later open hands, as (split card, second card)
    shoe: tuple[int, ...] = ()  # for a partly dealt shoe: its count of each value before the round, aces first

    @property
    def is_blackjack(self) -> bool:
        # A split hand of 21 stands by itself, so it never comes to a decision.
        return self.hand == (ACE, TEN)

    def unseen(self) -> list[int]:
        """Count the cards of each value, ace first, that are in the shoe or the hole.

        A shoe that runs out goes on with a new one, whose cards are counted once the first is nearly gone.
        """
        decks, out = self.rules.decks, (*self.hand, self.upcard, *self.seen)
        if self.shoe:
            return [count - out.count(value) for value, count in zip(VALUES, self.shoe, strict=True)]
        shoes = (sum(out) + _POINTS_TO_FINISH) // (decks * _POINTS_IN_A_DECK) + 1
        return shoe_without(shoes * decks, out)


def shoe_without(decks: int, cards: Sequence[int]) -> list[int]:
    return [decks * _IN_A_DECK[value] - cards.count(value) for value in VALUES]


def ample_bets(max_hands: int) -> int:
    """Return how many further bets it takes to split to this many hands and double them all."""
    return 2 * max_hands - 1


def playing_rules(rules: Rules) -> Rules:
    """Reset the bet limits, which change no odds, so that tables with other limits share cache entries."""
    if rules.min_bet == CLASSIC.min_bet and rules.max_bet == CLASSIC.max_bet:
        return rules
    return _with_usual_limits(rules)


@lru_cache(256)
def _with_usual_limits(rules: Rules) -> Rules:
    return replace(rules, min_bet=CLASSIC.min_bet, max_bet=CLASSIC.max_bet)


def position_of(view: RoundView, seat: int) -> Position:
    """Return the decision that a seat faces now."""
    moves = view.legal(seat)
    if not moves:
        raise ValueError(f"seat {seat + 1} has no decision to make")
    player = view.seats[seat]
    hand = player.hands[player.deciding]
    values = sorted([POINTS[card] for card in hand.cards])
    seen = sorted([POINTS[card] for other in view.seats for held in other.hands for card in held.cards])
    for value in values:
        seen.remove(value)
    position = Position(playing_rules(view.rules), tuple(values), POINTS[view.dealer[0]], moves, tuple(seen))
    if Move.SPLIT not in moves and Move.DOUBLE not in moves:
        return position
    later = [held.cards for held in player.hands[player.deciding + 1 :] if not held.closed]
    if Move.SPLIT not in moves and not later:
        return position
    max_hands = view.rules.max_hands - len(player.hands) + 1
    return position._replace(
        max_hands=max_hands,
        spare_bets=min(player.spare // hand.bet, ample_bets(max_hands) + len(later)),
        waiting=tuple([(POINTS[first], POINTS[second]) for first, second in later]),
    )


def position_from(rules: Rules, hand: Sequence[int], upcard: int, moves: Sequence[Move] | None = None) -> Position:
    """Return the decision for a hand off the top of a full shoe, after the peek, with chips for any move."""
    values = tuple(sorted(hand))
    _check_cards(rules.decks, values, upcard)
    legal = _legal_moves(rules, values, upcard)
    chosen = legal if moves is None else tuple(moves)
    insurable = rules.may_insure(upcard) and len(values) == 2
    if not chosen:
        raise ImpossibleHand("A decision needs at least one move.")
    for move in chosen:
        if move not in legal and not (insurable and set(chosen) == set(INSURANCE_MOVES)):
            raise ImpossibleHand(f"That hand cannot {move} at this table.")
    position = Position(playing_rules(rules), values, upcard, chosen)
    if Move.SPLIT in chosen:
        return position._replace(max_hands=rules.max_hands, spare_bets=ample_bets(rules.max_hands))
    return position


def hands_of(total: Total, size: int | None = None) -> list[tuple[int, ...]]:
    """List the hands of `size` cards with this total. The default is two, or three for 21 to avoid a blackjack."""
    hands = combinations_with_replacement(VALUES, size or (3 if total.points == 21 else 2))
    return [hand for hand in hands if total_of_points(hand) == total]


def from_shoe(position: Position, shoe: Sequence[int]) -> Position:
    """Return the same decision, dealt from a shoe that held so many cards of each value before the round."""
    check_supply(shoe, (*position.hand, *position.seen), position.upcard)
    dealt = position._replace(shoe=tuple(shoe))
    hole_cards = [value for value, count in zip(VALUES, dealt.unseen(), strict=True) if count]
    peeked = position.rules.hole_card and Move.INSURE not in position.moves
    if peeked and all({value, position.upcard} == {ACE, TEN} for value in hole_cards):
        raise ImpossibleHand("Every card that is left gives the dealer a blackjack, so there is no decision to make.")
    return dealt


def _shortages(shoe: Sequence[int], cards: Sequence[int], upcard: int | None) -> list[tuple[int, int]]:
    """List each value that the shoe has too few of, with the number that is needed."""
    wanted = Counter(cards if upcard is None else (*cards, upcard))
    return [(value, count) for value, count in wanted.items() if count > shoe[value - 1]]


def check_supply(shoe: Sequence[int], cards: Sequence[int], upcard: int | None = None) -> None:
    for value, count in _shortages(shoe, cards, upcard):
        counting, most = ", counting the dealer's upcard" if value == upcard else "", shoe[value - 1]
        plural = PLURALS[value - 1]
        named = plural if count > 1 else plural.removesuffix("es" if value == 6 else "s")
        raise ImpossibleHand(
            f"That takes {count} {named}{counting}, but the shoe holds {f'only {most}' if most else 'none'}."
        )


def check_dealt(decks: int, cards: Sequence[int]) -> None:
    """Raise ImpossibleHand unless a shoe could deal these values in order, going on with a new one when empty."""
    size = decks * len(DECK)
    for start in range(0, len(cards), size):
        _check_decks(decks, cards[start : start + size], None)


def _check_cards(decks: int, hand: tuple[int, ...], upcard: int) -> None:
    for value in (*hand, upcard):
        if value not in VALUES:
            raise ImpossibleHand(f"No card has the value {value}: values run from 1, the ace, to 10.")
    if len(hand) < 2:
        raise ImpossibleHand(Sentence("A hand needs at least two cards."))
    _check_decks(decks, hand, upcard)
    if sum(hand) > 21:
        raise ImpossibleHand(Sentence("That hand is already bust: it totals {total}.", total=sum(hand)))


def _check_decks(decks: int, hand: Sequence[int], upcard: int | None) -> None:
    full = shoe_without(decks, ())
    for value, count in _shortages(full, hand, upcard):
        template = {
            (False, False): Sentence("That takes {count} {cards}, but one deck holds only {most}."),
            (False, True): Sentence(
                "That takes {count} {cards}, counting the dealer's upcard, but one deck holds only {most}."
            ),
            (True, False): Sentence("That takes {count} {cards}, but {decks} decks hold only {most}."),
            (True, True): Sentence(
                "That takes {count} {cards}, counting the dealer's upcard, but {decks} decks hold only {most}."
            ),
        }[decks > 1, value == upcard]
        raise ImpossibleHand(
            Sentence(template, count=count, cards=PLURALS[value - 1], decks=decks, most=full[value - 1])
        )


def _legal_moves(rules: Rules, hand: tuple[int, ...], upcard: int) -> tuple[Move, ...]:
    if total_of_points(hand).points == 21:
        return (Move.STAND,)  # the engine does that by itself, and never asks
    held = Hand(tuple([DECK[value - 1] for value in hand]), rules.min_bet)
    seat = Seat(held.bet, balance=2 * held.bet, hands=(held,))
    return RoundView(rules, (DECK[upcard - 1],), (seat,), turn=0, insuring=False).legal()
