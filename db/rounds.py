"""Rounds and their seats. A round is stored as its seed and moves, and its outcome once it is settled."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter

from blackjack.cards import Card
from blackjack.payout import Outcome
from blackjack.round import Round, Wager, deal, replay
from blackjack.rules import Move, Rules
from blackjack.shoe import ShuffledShoe
from db.columns import Played, dump_moves, dump_outcome, dump_rules, load_moves, load_outcome, load_rules
from db.database import Row, Transaction, unsigned_or_none

FORMAT = 1  # stored with each round, so that a later shuffle or order of play can tell these apart

SELECT = (
    "SELECT r.id, r.rules, r.seed, r.phrase, r.guild_id, r.table_id, r.hints, r.private, r.dealt_at, r.step, r.dealer, "
    "s.player_id, s.bet, s.balance, s.moves, s.hint_shown, s.outcome, s.net "
    "FROM rounds r JOIN seats s ON s.round_id = r.id"
)


class Overtaken(RuntimeError):
    """Another move was written first. Services lock the round, so this is a last guard."""


@dataclass(slots=True)
class StoredSeat:
    player_id: int | None
    wager: Wager
    moves: tuple[Played, ...] = ()
    hint_shown: bool = False
    outcome_text: str | None = None
    net: int | None = None

    @property
    def outcome(self) -> Outcome | None:
        return None if self.outcome_text is None else load_outcome(self.outcome_text)


@dataclass(slots=True)
class StoredRound:
    rules: Rules
    seed: bytes = field(repr=False)
    phrase: str
    seats: list[StoredSeat]
    guild_id: int | None
    table_id: int | None = None
    hints: bool = True
    private: bool = False
    id: int = 0
    dealt_at: int = 0
    step: int = 0
    dealer: tuple[Card, ...] | None = None

    @property
    def finished(self) -> bool:
        return self.dealer is not None

    @property
    def moves(self) -> list[list[Move]]:
        return [[played.move for played in seat.moves] for seat in self.seats]

    def seat_of(self, player_id: int) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if seat.player_id == player_id), None)

    def as_dealt(self) -> Round:
        shoe = ShuffledShoe(self.seed, self.phrase, self.rules.decks)
        return deal(self.rules, shoe, [seat.wager for seat in self.seats])

    def as_it_stands(self) -> Round:
        return replay(self.as_dealt(), self.moves)


def from_rows(rows: Sequence[Row]) -> StoredRound:
    """One round from its rows of SELECT, in seat order."""
    round_id, rules, seed, phrase, guild_id, table_id, hints, private, dealt_at, step, dealer = rows[0][:11]
    seats = [
        StoredSeat(unsigned_or_none(player_id), Wager(bet, balance), load_moves(moves), bool(hint), outcome, net)
        for player_id, bet, balance, moves, hint, outcome, net in [row[11:18] for row in rows]
    ]
    return StoredRound(
        load_rules(rules), seed, phrase, seats, unsigned_or_none(guild_id), table_id, bool(hints), bool(private),
        round_id, dealt_at, step, None if dealer is None else tuple(dealer.split()),
    )  # fmt: skip


async def find(tx: Transaction, round_id: int) -> StoredRound | None:
    rows = await tx.rows(f"{SELECT} WHERE r.id = $1 ORDER BY s.seat", round_id)
    return from_rows(rows) if rows else None


async def claim(tx: Transaction, round_id: int) -> StoredRound | None:
    await tx.lock(round_id)
    return await find(tx, round_id)


async def chosen_by(tx: Transaction, id_query: str, *args: object) -> list[StoredRound]:
    """The rounds whose ids a query selects, oldest first."""
    rows = await tx.rows(f"{SELECT} WHERE r.id IN ({id_query}) ORDER BY r.id, s.seat", *args)
    return [from_rows(list(seats)) for _, seats in groupby(rows, itemgetter(0))]


_FINISHED = "SELECT round_id FROM seats WHERE player_id = $1 AND round_id > $2 AND net IS NOT NULL ORDER BY round_id"


async def latest(tx: Transaction, player_id: int, after: int, limit: int, skip: int = 0) -> list[StoredRound]:
    """A player's finished rounds, newest first."""
    return (await chosen_by(tx, f"{_FINISHED} DESC LIMIT $3 OFFSET $4", player_id, after, limit, skip))[::-1]


async def earliest(tx: Transaction, player_id: int, after: int, limit: int) -> list[StoredRound]:
    return await chosen_by(tx, f"{_FINISHED} LIMIT $3", player_id, after, limit)


async def insert(tx: Transaction, stored: StoredRound) -> None:
    stored.dealt_at = int(tx.now)
    stored.id = await tx.value(
        "INSERT INTO rounds (format, rules, seed, phrase, guild_id, table_id, hints, private, dealt_at) "
        "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) RETURNING id",
        FORMAT, dump_rules(stored.rules), stored.seed, stored.phrase, stored.guild_id, stored.table_id,
        stored.hints, stored.private, stored.dealt_at,
    )  # fmt: skip
    for index, seat in enumerate(stored.seats):
        sql = "INSERT INTO seats (round_id, seat, player_id, bet, balance) VALUES ($1, $2, $3, $4, $5)"
        await tx.run(sql, stored.id, index, seat.player_id, *seat.wager)


async def add_move(tx: Transaction, stored: StoredRound, index: int, move: Move, timed_out: bool) -> None:
    if not await tx.run("UPDATE rounds SET step = step + 1 WHERE id = $1 AND step = $2", stored.id, stored.step):
        raise Overtaken(f"round {stored.id} step {stored.step}")
    seat = stored.seats[index]
    stored.step += 1
    seat.moves += (Played(move, seat.hint_shown, timed_out),)
    seat.hint_shown = False
    sql = "UPDATE seats SET moves = $3, hint_shown = 0 WHERE round_id = $1 AND seat = $2"
    await tx.run(sql, stored.id, index, dump_moves(seat.moves))


async def mark_hint(tx: Transaction, round_id: int, seat: int) -> None:
    await tx.run("UPDATE seats SET hint_shown = 1 WHERE round_id = $1 AND seat = $2", round_id, seat)


async def finish(tx: Transaction, stored: StoredRound, dealer: tuple[Card, ...], outcomes: Sequence[Outcome]) -> None:
    stored.dealer = dealer
    await tx.run("UPDATE rounds SET dealer = $2 WHERE id = $1", stored.id, " ".join(dealer))
    for index, (seat, outcome) in enumerate(zip(stored.seats, outcomes, strict=True)):
        seat.outcome_text, seat.net = dump_outcome(outcome), outcome.net
        sql = "UPDATE seats SET outcome = $3, net = $4 WHERE round_id = $1 AND seat = $2"
        await tx.run(sql, stored.id, index, seat.outcome_text, seat.net)
