"""Each entrant's tournament chips, and the standings that they make."""

from enum import IntEnum
from typing import NamedTuple

from blackjack.chips import CHIP
from db import ledger, standings, tournaments
from db.database import Row, Transaction, unsigned
from db.grades import UNGRADED
from db.ledger import Entry
from db.standings import Board, Ranking
from db.titles import Title
from db.tournaments import Tournament

PERSONAL = {
    "stacks": "tournament_id, balance, played, shown, last_bet, open_round, decisions, loss, most_chips, best_play, tier"
}
STARTING_STACK = 1_000 * CHIP
MIN_BET = 10 * CHIP
MAX_BET = 500 * CHIP

# Every ranking of a tournament reads `shown`, never `balance`, so none can give a late stack away.
_BOARD = Board(
    table="(SELECT tournament_id, player_id, shown, shown_played, tier, 0 AS hidden FROM stacks) stacks",
    entered="tournament_id = $1",
    figures="shown, tier",
    order="tier, shown DESC",
    ahead="(tier < $3 OR (tier = $3 AND shown > $2))",
    details=("shown_played",),
)
_THEIRS = "WHERE tournament_id = $1 AND player_id = $2"


class Tier(IntEnum):
    """Each is placed behind the one before, whatever its chips. Only the first can win a title."""

    CONTENDER = 0
    UNFINISHED = 1  # at the end, they had chips and hands left
    UNRANKED = 2  # from when they entered


class Stack(NamedTuple):
    player_id: int
    balance: int = STARTING_STACK
    played: int = 0
    shown: int = STARTING_STACK
    last_bet: int = 0
    open_round: int | None = None
    last_round: int | None = None
    decisions: int = 0
    loss: float = 0.0
    settled: int = 0
    tier: Tier = Tier.CONTENDER

    @property
    def play(self) -> float | None:
        """Value given up for each early decision, as a share of the bet. Rounded as it is shown."""
        return round(self.loss / self.decisions, 4) if self.decisions else None


class Holder(NamedTuple):
    name: str
    stack: Stack


_COLUMNS = ", ".join(f"s.{name}" for name in Stack._fields)
_WITH_TOURNAMENT = (
    f"SELECT {_COLUMNS}, {', '.join(f't.{name}' for name in tournaments.COLUMNS)} "
    f"FROM stacks s JOIN tournaments t ON t.id = s.tournament_id {_THEIRS}"
)


def score(balance: int) -> int:
    return balance if balance >= MIN_BET else 0


def _stack(row: Row) -> Stack:
    stack = Stack(*row[: len(Stack._fields)])
    return stack._replace(player_id=unsigned(stack.player_id), tier=Tier(stack.tier))


async def find(tx: Transaction, tournament_id: int, player_id: int) -> tuple[Tournament, Stack] | None:
    row = await tx.row(_WITH_TOURNAMENT, tournament_id, player_id)
    return (tournaments.from_row(row[len(Stack._fields) :]), _stack(row)) if row else None


async def everyone(tx: Transaction, tournament_id: int) -> list[Stack]:
    return [
        _stack(row) for row in await tx.rows(f"SELECT {_COLUMNS} FROM stacks s WHERE tournament_id = $1", tournament_id)
    ]


async def count(tx: Transaction, tournament_id: int) -> int:
    return int(await tx.value("SELECT COUNT(*) FROM stacks WHERE tournament_id = $1", tournament_id))


async def unsettled(tx: Transaction, tournament_id: int) -> list[int]:
    rows = await tx.rows("SELECT player_id FROM stacks WHERE tournament_id = $1 AND settled = 0", tournament_id)
    return [unsigned(player_id) for (player_id,) in rows]


async def enter(tx: Transaction, tournament_id: int, player_id: int, tier: Tier) -> None:
    sql = "INSERT INTO stacks (tournament_id, player_id, balance, shown, tier) VALUES ($1, $2, 0, $3, $4)"
    await tx.write(sql, tournament_id, player_id, STARTING_STACK, int(tier))
    await ledger.post(tx, player_id, Entry.ENTER, tournament_id, 0, STARTING_STACK, tournament_id)


async def enter_round(tx: Transaction, tournament_id: int, player_id: int, round_id: int, bet: int) -> None:
    sql = f"UPDATE stacks SET open_round = $3, last_round = $3, last_bet = $4 {_THEIRS}"
    await tx.write(sql, tournament_id, player_id, round_id, bet)


async def leave_round(tx: Transaction, tournament_id: int, player_id: int, balance: int, *, early: bool) -> None:
    leave = "UPDATE stacks SET open_round = NULL, played = played + 1"
    if early:
        sql = f"{leave}, shown = $3, shown_played = played + 1 {_THEIRS}"
        await tx.write(sql, tournament_id, player_id, score(balance))
    else:
        await tx.write(f"{leave} {_THEIRS}", tournament_id, player_id)


async def add_decisions(tx: Transaction, tournament_id: int, player_id: int, losses: list[float]) -> None:
    sql = f"UPDATE stacks SET decisions = decisions + $3, loss = loss + $4 {_THEIRS}"
    await tx.write(sql, tournament_id, player_id, len(losses), float(sum(losses)))


async def settle(tx: Transaction, tournament_id: int, stack: Stack, charge: int) -> None:
    if charge:
        await ledger.post(tx, stack.player_id, Entry.FORFEIT, tournament_id, 0, -charge, tournament_id)
    sql = f"UPDATE stacks SET settled = 1, shown = $3, shown_played = played, tier = $4 {_THEIRS}"
    await tx.write(sql, tournament_id, stack.player_id, score(stack.balance - charge), int(stack.tier))


async def ranking(tx: Transaction, tournament_id: int, player_id: int = 0) -> Ranking:
    return await standings.ranking(tx, _BOARD, player_id, tournament_id)


async def place(tx: Transaction, tournament_id: int, stack: Stack, balance: int) -> int | None:
    """Where a player's true stack would stand among the others as they are shown. None past COUNTED_PLACES."""
    others = "SELECT 1 FROM stacks WHERE tournament_id = $1 AND player_id <> $2"
    ahead = f"{others} AND tier < $4 UNION ALL {others} AND tier = $4 AND shown > $3"  # each is one run of the index
    return await standings.place_behind(tx, ahead, tournament_id, stack.player_id, score(balance), int(stack.tier))


async def unplayed_hands(tx: Transaction, tournament: Tournament) -> bool:
    """Whether anyone who still had chips left some."""
    sql = "SELECT 1 FROM stacks WHERE tournament_id = $1 AND played < $2 AND shown > 0 LIMIT 1"
    return await tx.row(sql, tournament.id, tournament.hands) is not None


async def take_titles_back(tx: Transaction, tournament_id: int) -> None:
    await tx.write("UPDATE stacks SET most_chips = 0, best_play = 0 WHERE tournament_id = $1", tournament_id)


async def give_title(tx: Transaction, tournament_id: int, player_id: int, title: Title) -> None:
    await tx.write(f"UPDATE stacks SET {title} = 1 {_THEIRS}", tournament_id, player_id)


async def holders(tx: Transaction, tournament_id: int, title: Title) -> list[Holder]:
    sql = (
        f"SELECT {_COLUMNS}, p.name FROM stacks s JOIN players p ON p.id = s.player_id "
        f"WHERE tournament_id = $1 AND s.{title} = 1 ORDER BY s.shown DESC, s.player_id"
    )
    return [Holder(row[-1], _stack(row)) for row in await tx.rows(sql, tournament_id)]


async def ungraded(tx: Transaction, tournament_id: int, limit: int) -> list[tuple[int, int]]:
    """Return the tournament's ungraded seats, each as (player, round)."""
    rows = await tx.rows(f"{UNGRADED} AND tournament_id = $1 AND player_id IS NOT NULL LIMIT $2", tournament_id, limit)
    return [(unsigned(player_id), round_id) for player_id, round_id in rows]
