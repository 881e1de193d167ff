"""A round and its shoe as the library shows them: in chips, and with nothing that a player could not see."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from blackjack.arguments import read_shoe
from blackjack.cards import DECK, Card, Total, total
from blackjack.chips import as_number, is_integer
from blackjack.counting import hi_lo
from blackjack.counting.penetration import cut_card
from blackjack.payout import Result
from blackjack.round import Round, Wager
from blackjack.rules import CLASSIC, Move
from blackjack.seat import Seat
from blackjack.shoe import ShuffledShoe


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Shoe:
    """A shoe that lasts from round to round. Give it to `deal`, then go on with the finished game's `shoe`.

    It never changes, so dealing from it twice gives the same cards.
    """

    _lasting: hi_lo.LastingShoe  # after the last finished round
    _playing: Round | None  # a round that has been dealt from it since, and is not over

    def __init__(
        self,
        decks: int = CLASSIC.decks,
        *,
        penetration: float | str | None = None,
        cards: str | Sequence[str] | None = None,
        seed: int | str | bytes | None = None,
        phrase: str = "",
    ) -> None:
        decks = CLASSIC.overridden(decks=decks).decks  # read and checked as the rule is
        order = read_shoe(decks, cards, seed, phrase)
        self._hold(hi_lo.LastingShoe(order, decks, cut=cut_card(decks, penetration)))

    def _hold(self, lasting: hi_lo.LastingShoe, playing: Round | None = None) -> "Shoe":
        if isinstance(lasting.shuffled, ShuffledShoe):
            lasting.shuffled.shuffle_all()
        object.__setattr__(self, "_lasting", lasting)
        object.__setattr__(self, "_playing", playing)
        return self

    @property
    def decks(self) -> int:
        return self._lasting.decks

    @property
    def seen(self) -> tuple[Card, ...]:
        """Return every card shown since the shuffle, which leaves out a hole card until it is turned."""
        return (*self._lasting.cards_dealt(), *(hi_lo.face_up(self._playing.view) if self._playing else ()))

    @property
    def cards_left(self) -> int:
        """Return how many cards are unseen. If a round used up the shoe, they are those of the one it went on with."""
        size, shown = self.decks * len(DECK), len(self.seen)
        return size - shown if shown <= size else -shown % size

    @property
    def running_count(self) -> int:
        """Return the Hi-Lo count of the cards seen."""
        return hi_lo.running_count(self.seen)

    @property
    def true_count(self) -> int:
        """Return the running count divided by the decks left, taken to the nearest half, and rounded down."""
        return hi_lo.true_count(self.running_count, self.cards_left)

    @property
    def is_cut(self) -> bool:
        """Tell whether the cut card is out, so that the next round needs a shuffle."""
        return (self._lasting.after(self._playing) if self._playing else self._lasting).is_cut

    def shuffled(self) -> "Shoe":
        """Return a full shoe with the same decks and cut. Its order follows from this one's seed, if it has one."""
        old = self._lasting
        seed = old.shuffled.next_seed() if isinstance(old.shuffled, ShuffledShoe) else None
        order = read_shoe(old.decks, None, seed, "")
        return object.__new__(Shoe)._hold(hi_lo.LastingShoe(order, old.decks, cut=old.cut))

    def _for_next_round(self) -> hi_lo.LastingShoe:
        if self._playing:
            raise ValueError("this shoe is in the middle of a round: finish it, and deal from the finished game's shoe")
        if self.is_cut:  # shuffling unasked would deal a bet that was sized for the old count
            raise ValueError("the cut card is out: deal from shoe.shuffled()")
        return self._lasting

    def __repr__(self) -> str:
        cards = f"{self.cards_left} of {self.decks * len(DECK)} cards left"
        return f"<Shoe {cards}, running {self.running_count:+}, true {self.true_count:+}{', cut' * self.is_cut}>"


class GameHand(NamedTuple):
    cards: tuple[Card, ...]
    total: Total
    bet: float
    result: Result | None  # None until it is known


class GameSeat(NamedTuple):
    hands: tuple[GameHand, ...]
    insurance: float
    net: float | None  # None until the round is over


@dataclass(frozen=True, slots=True, repr=False)
class Game:
    round: Round  # the engine's own, in tenths

    @property
    def finished(self) -> bool:
        return self.round.view.finished

    @property
    def turn(self) -> int | None:
        return self.round.view.turn

    @property
    def hand_in_turn(self) -> int | None:
        """Return which of the seat's hands the next move is for, from 0, or None once the round is over."""
        return None if self.turn is None else self.round.view.seats[self.turn].deciding

    @property
    def legal(self) -> tuple[str, ...]:
        return tuple([move.value for move in self.round.view.legal()])

    @property
    def dealer(self) -> tuple[Card, ...]:
        return self.round.view.dealer

    @property
    def seats(self) -> tuple[GameSeat, ...]:
        return tuple(map(self._in_chips, self.round.view.seats))

    @property
    def shoe(self) -> Shoe:
        """Return the shoe as it stands now. The next round can be dealt from it once this one is over."""
        start = self.round.shoe
        if not isinstance(start, hi_lo.LastingShoe):
            decks = self.round.view.rules.decks
            start = hi_lo.LastingShoe(start, decks, cut=cut_card(decks))
        shoe = object.__new__(Shoe)
        return shoe._hold(start.after(self.round)) if self.finished else shoe._hold(start, self.round)

    def play(self, move: Move | str, seat: int | None = None) -> "Game":
        """Return the game after a move, by default of the seat whose turn it is. This game is unchanged."""
        if seat is not None and not is_integer(seat):
            raise ValueError(f"a seat is a number from 0, not {seat!r:.20}")
        return Game(self.round.play(move, seat))

    def record(self) -> dict[str, Any]:
        """Return a record for `replay`. It lists every card dealt, the hole card included."""
        from blackjack.record import write_rules, write_seat

        view = self.round.view
        return write_rules(view.rules) | {
            "cards": self.round.cards_dealt(),
            "seats": [write_seat(Wager(seat.bet, seat.balance), seat.moves) for seat in view.seats],
        }

    def _in_chips(self, seat: Seat) -> GameSeat:
        view = self.round.view
        hands = [GameHand(hand.cards, total(hand.cards), as_number(hand.bet), view.result(hand)) for hand in seat.hands]
        outcome = view.outcome(seat)
        return GameSeat(tuple(hands), as_number(seat.insurance), as_number(outcome.net) if outcome else None)

    def __repr__(self) -> str:
        seats = "; ".join(" | ".join(" ".join(hand.cards) for hand in seat.hands) for seat in self.seats)
        nets = ", ".join(f"{seat.net:+}" for seat in self.seats if seat.net is not None)
        return f"<Game {seats} against {' '.join(self.dealer)}: {nets or ', '.join(self.legal)}>"
