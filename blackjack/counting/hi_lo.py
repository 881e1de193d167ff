"""The Hi-Lo count, and a shoe that lasts from round to round."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from blackjack.cards import ACE, DECK, POINTS, TEN, Card
from blackjack.round import Round
from blackjack.shoe import Shoe
from blackjack.solver.position import shoe_without
from blackjack.view import RoundView

TAGS = {ACE: -1, 2: 1, 3: 1, 4: 1, 5: 1, 6: 1, 7: 0, 8: 0, 9: 0, TEN: -1}  # by a card's points
HALF_DECK = len(DECK) // 2
FEWEST_TO_DEAL = 26
MAX_UNITS = 8


def tag(card: Card) -> int:
    return TAGS[POINTS[card]]


def running_count(cards: Iterable[Card]) -> int:
    return sum(map(tag, cards))


def half_decks(unseen: int) -> int:
    """Round a number of cards to the nearest half deck, and to at least one. Midway rounds up."""
    return max(1, (unseen + HALF_DECK // 2) // HALF_DECK)


def true_count(running: int, unseen: int) -> int:
    """Divide the running count by the unseen decks, taken to the nearest half, and round down."""
    return 2 * running // half_decks(unseen)


def fewest_to_deal(decks: int) -> int:
    """Return the fewest cards with which a round may start: over a quarter of the shoe, and enough to finish."""
    return max(decks * len(DECK) // 4 + 1, FEWEST_TO_DEAL)


def usual_cut(decks: int) -> int:
    """Return how many cards are dealt before a shuffle, unless another penetration is asked for."""
    return decks * len(DECK) - fewest_to_deal(decks) + 1


def units_for(true: int) -> int:
    """Return the bet that is taught: one unit up to +1, then 2, 4, 6 and 8 at +2, +3, +4 and +5."""
    return min(max(2 * (true - 1), 1), MAX_UNITS)


def face_up(view: RoundView) -> list[Card]:
    """List every card of a round that can be seen, which leaves out the hole card until it is turned."""
    return [*(card for seat in view.seats for hand in seat.hands for card in hand.cards), *view.dealer]


@dataclass(frozen=True, slots=True)
class LastingShoe:
    """A shoe between rounds. Deal from it as from any other, then go on with the one that `after` gives."""

    shuffled: Shoe = field(repr=False)
    decks: int
    dealt: int = 0
    running: int = 0
    cut: int | None = None  # how many cards are dealt before a shuffle, if not the usual number

    def card(self, index: int) -> Card:
        return self.shuffled.card(self.dealt + index)

    def after(self, finished: Round) -> "LastingShoe":
        return replace(self, dealt=self.dealt + finished.dealt, running=self.count_during(finished.view)[0])

    @property
    def unseen(self) -> int:
        return max(0, self.decks * len(DECK) - self.dealt)

    @property
    def true_count(self) -> int:
        return true_count(self.running, self.unseen)

    @property
    def is_cut(self) -> bool:
        """Tell whether no further round may start: by default, three quarters are dealt or too few cards are left."""
        return self.dealt >= (self.cut or usual_cut(self.decks))

    def count_during(self, view: RoundView) -> tuple[int, int]:
        """Return the running count and the number of unseen cards, during a round dealt from this shoe."""
        cards = face_up(view)
        return self.running + running_count(cards), max(0, self.unseen - len(cards))

    def cards_dealt(self) -> list[Card]:
        """Return the cards of the rounds so far, in the order dealt."""
        return [self.shuffled.card(index) for index in range(self.dealt)]

    def left(self) -> tuple[int, ...]:
        """Count the unseen cards of each value, from aces to tens."""
        gone = [POINTS[card] for card in self.cards_dealt()]
        return tuple(max(0, count) for count in shoe_without(self.decks, gone))
