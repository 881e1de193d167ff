"""A decision, reduced to what its odds depend on. Cards are point values here, with an ace as 1."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from blackjack.cards import ACE, DECK, POINTS, TEN, total_of_points
from blackjack.rules import INSURANCE_MOVES, Move, Rules
from blackjack.view import RoundView

VALUES = range(ACE, TEN + 1)
_IN_A_DECK = Counter(POINTS[card] for card in DECK)
_PLURALS = ("aces", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "ten-value cards")
_DEFAULTS = Rules("defaults")


class ImpossibleHand(ValueError):
    """The message is a whole sentence, fit to show to a player."""


class Position(NamedTuple):
    rules: Rules
    hand: tuple[int, ...]  # sorted
    upcard: int
    moves: tuple[Move, ...]
    seen: tuple[int, ...] = ()  # every other card on the table, sorted
    # These two matter only to a split, and otherwise keep their defaults so that equal decisions stay equal.
    max_hands: int = 1  # how many hands this one may become
    spare_bets: int = 0  # how many more bets the seat can pay, up to the most that it could use

    @property
    def is_blackjack(self) -> bool:
        # A split hand of 21 stands by itself, so it never comes to a decision.
        return self.hand == (ACE, TEN)

    def unseen(self) -> list[int]:
        """How many cards of each value, ace first, are in the shoe or the hole."""
        return shoe_without(self.rules.decks, (*self.hand, self.upcard, *self.seen))


def shoe_without(decks: int, cards: Sequence[int]) -> list[int]:
    return [decks * _IN_A_DECK[value] - cards.count(value) for value in VALUES]


def ample_bets(max_hands: int) -> int:
    """The further bets that it takes to split to this many hands and double them all."""
    return 2 * max_hands - 1


def playing_rules(rules: Rules) -> Rules:
    """The rules with the default bet limits, which change no odds and so should split no cache."""
    if rules.min_bet == _DEFAULTS.min_bet and rules.max_bet == _DEFAULTS.max_bet:
        return rules
    return replace(rules, min_bet=_DEFAULTS.min_bet, max_bet=_DEFAULTS.max_bet)


def position_of(view: RoundView, seat: int) -> Position:
    """The decision that a seat faces now."""
    moves = view.legal(seat)
    if not moves:
        raise ValueError(f"seat {seat + 1} has no decision to make")
    player = view.seats[seat]
    hand = player.hands[player.active or 0]
    values = sorted([POINTS[card] for card in hand.cards])
    seen = sorted([POINTS[card] for other in view.seats for held in other.hands for card in held.cards])
    for value in values:
        seen.remove(value)
    max_hands, spare_bets = 1, 0
    if Move.SPLIT in moves:
        max_hands = view.rules.max_hands - len(player.hands) + 1
        spare_bets = min(player.spare // hand.bet, ample_bets(max_hands))
    upcard = POINTS[view.dealer[0]]
    return Position(playing_rules(view.rules), tuple(values), upcard, moves, tuple(seen), max_hands, spare_bets)


def position_from(rules: Rules, hand: Sequence[int], upcard: int, moves: Sequence[Move] | None = None) -> Position:
    """A hand dealt off the top of a full shoe to a player with ample chips, after the peek."""
    values = tuple(sorted(hand))
    _check_cards(rules.decks, values, upcard)
    legal = _legal_moves(rules, values)
    chosen = legal if moves is None else tuple(moves)
    insurable = rules.insurance and upcard == ACE and len(values) == 2
    if not chosen:
        raise ImpossibleHand("A decision needs at least one move.")
    for move in chosen:
        if move not in legal and not (insurable and set(chosen) == set(INSURANCE_MOVES)):
            raise ImpossibleHand(f"That hand cannot {move} at this table.")
    position = Position(playing_rules(rules), values, upcard, chosen)
    if Move.SPLIT in chosen:
        return position._replace(max_hands=rules.max_hands, spare_bets=ample_bets(rules.max_hands))
    return position


def _check_cards(decks: int, hand: tuple[int, ...], upcard: int) -> None:
    cards = Counter((*hand, upcard))
    for value in cards:
        if value not in VALUES:
            raise ImpossibleHand(f"No card has the value {value}: values run from 1, the ace, to 10.")
    if len(hand) < 2:
        raise ImpossibleHand("A hand needs at least two cards.")
    for value, count in cards.items():
        if count > (most := decks * _IN_A_DECK[value]):
            counting = ", counting the dealer's upcard" if value == upcard else ""
            shoe = "one deck holds" if decks == 1 else f"{decks} decks hold"
            raise ImpossibleHand(f"That takes {count} {_PLURALS[value - 1]}{counting}, but {shoe} only {most}.")
    if sum(hand) > 21:
        raise ImpossibleHand(f"That hand is already bust: it totals {sum(hand)}.")


def _legal_moves(rules: Rules, hand: tuple[int, ...]) -> tuple[Move, ...]:
    if total_of_points(hand).points == 21:
        return (Move.STAND,)
    if len(hand) > 2:
        return (Move.HIT, Move.STAND)
    moves = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
    return tuple(move for move in moves if rules.offers(move) and (move is not Move.SPLIT or hand[0] == hand[1]))
