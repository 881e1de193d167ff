"""A round as the library shows it: in chips, and with nothing that a player could not see."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from blackjack.cards import Card, Total, total
from blackjack.chips import as_number, is_integer
from blackjack.payout import Result
from blackjack.round import Round, Wager
from blackjack.rules import Move
from blackjack.seat import Seat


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
    def legal(self) -> tuple[str, ...]:
        return tuple([move.value for move in self.round.view.legal()])

    @property
    def dealer(self) -> tuple[Card, ...]:
        return self.round.view.dealer

    @property
    def seats(self) -> tuple[GameSeat, ...]:
        return tuple(map(self._in_chips, self.round.view.seats))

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
