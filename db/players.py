"""A player's wallet, next seed, open stake and running statistics."""

import secrets
from dataclasses import dataclass, field
from typing import NamedTuple

from blackjack.cards import is_natural
from blackjack.chips import STARTING_BALANCE
from blackjack.payout import Outcome
from blackjack.shoe import new_seed
from db import ledger
from db.database import Transaction


class Tally(NamedTuple):
    """Since the latest fresh start. A round is won or lost by its net, and a push leaves a streak standing."""

    rounds: int = 0
    wins: int = 0
    pushes: int = 0
    blackjacks: int = 0
    net: int = 0
    peak: int = STARTING_BALANCE
    streak: int = 0
    best_streak: int = 0
    worst_streak: int = 0

    def after(self, outcome: Outcome, balance: int) -> "Tally":
        net, streak = outcome.net, self.streak
        if net:
            streak = max(streak, 0) + 1 if net > 0 else min(streak, 0) - 1
        return Tally(
            self.rounds + 1,
            self.wins + (net > 0),
            self.pushes + (net == 0),
            self.blackjacks + (len(outcome.hands) == 1 and is_natural(outcome.hands[0].cards)),
            self.net + net,
            max(self.peak, balance),
            streak,
            max(self.best_streak, streak),
            max(self.worst_streak, -streak),
        )


@dataclass(slots=True)
class Player:
    id: int
    balance: int = STARTING_BALANCE
    era: int = 0  # 0 for someone of whom nothing is stored
    next_seed: bytes = field(default=b"", repr=False)
    phrase: str = ""
    last_bet: int = 0
    open_round: int | None = None
    open_table: int | None = None
    last_solo: int | None = None
    history_after: int = 0
    tally: Tally = field(default_factory=Tally)


_SELECT = (
    "SELECT balance, era, next_seed, phrase, last_bet, open_round, open_table, last_solo, history_after, "
    f"{', '.join(Tally._fields)} FROM players WHERE id = $1"
)
_SET_TALLY = ", ".join(f"{name} = ${number}" for number, name in enumerate(Tally._fields, 2))


def _new_era() -> int:
    return 1 + secrets.randbits(53)


async def find(tx: Transaction, player_id: int) -> Player:
    """A stranger reads as a new player, and nothing is stored about them."""
    row = await tx.row(_SELECT, player_id)
    if row is None:
        return Player(player_id)
    balance, era, next_seed, phrase, last_bet, open_round, open_table, last_solo, history_after, *tally = row
    return Player(
        player_id, balance, era, next_seed, phrase, last_bet, open_round, open_table, last_solo, history_after,
        Tally(*tally),
    )  # fmt: skip


async def claim(tx: Transaction, player_id: int) -> Player:
    """Lock a player for this transaction, and open their wallet if they are new."""
    await tx.lock(player_id)
    player = await find(tx, player_id)
    if not player.era:
        player.era, player.next_seed = _new_era(), new_seed()
        sql = "INSERT INTO players (id, balance, era, next_seed, peak) VALUES ($1, 0, $2, $3, $4)"
        await tx.run(sql, player_id, player.era, player.next_seed, STARTING_BALANCE)
        await ledger.post(tx, player_id, ledger.Entry.START, player.era, 0, STARTING_BALANCE)
    return player


async def enter_solo_round(tx: Transaction, player_id: int, round_id: int, bet: int) -> None:
    sql = "UPDATE players SET open_round = $2, last_solo = $2, last_bet = $3, next_seed = $4 WHERE id = $1"
    await tx.run(sql, player_id, round_id, bet, new_seed())


async def set_table(tx: Transaction, player_id: int, table_id: int | None, round_id: int | None = None) -> None:
    await tx.run("UPDATE players SET open_table = $2, open_round = $3 WHERE id = $1", player_id, table_id, round_id)


async def leave_round(tx: Transaction, player_id: int, tally: Tally) -> None:
    sql = f"UPDATE players SET open_round = NULL, open_table = NULL, {_SET_TALLY} WHERE id = $1"
    await tx.run(sql, player_id, *tally)


async def set_phrase(tx: Transaction, player_id: int, phrase: str) -> None:
    await tx.run("UPDATE players SET phrase = $2 WHERE id = $1", player_id, phrase)


async def start_afresh(tx: Transaction, player: Player) -> None:
    era = _new_era()
    await ledger.post(tx, player.id, ledger.Entry.START, era, 0, STARTING_BALANCE - player.balance)
    await tx.run(f"UPDATE players SET {_SET_TALLY} WHERE id = $1", player.id, *Tally())
    await tx.run(
        "UPDATE players SET era = $2, last_bet = 0, "
        "history_after = (SELECT COALESCE(MAX(round_id), 0) FROM seats WHERE player_id = $1) WHERE id = $1",
        player.id, era,
    )  # fmt: skip


async def ticket_is_spent(tx: Transaction, player_id: int, ticket: int) -> bool:
    return await tx.row("SELECT 1 FROM tickets WHERE player_id = $1 AND ticket = $2", player_id, ticket) is not None


async def spend_ticket(tx: Transaction, player_id: int, ticket: int) -> bool:
    """False if it was spent before."""
    sql = "INSERT INTO tickets (player_id, ticket) VALUES ($1, $2) ON CONFLICT DO NOTHING"
    return bool(await tx.run(sql, player_id, ticket))
