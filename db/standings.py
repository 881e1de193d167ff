"""A server's rankings: by week, net chips, skill, titles and the daily ten. They outlast a player's reset."""

from typing import NamedTuple

from db import tombstones
from db.database import Transaction, unsigned

PERSONAL = {
    "standings": "guild_id, net, skill, week, bets_won, hidden",
    "daily_standings": "day, guild_id, score, loss, hidden",
}
PLACES = 10
COUNTED_PLACES = 5_000  # finding a place means counting everyone ahead, so it stops somewhere

BET = 10  # every payout is a whole number of tenths of the first bet, so bets won are exact
DAY_SECONDS = 86_400
WEEK_SECONDS = 7 * DAY_SECONDS
SINCE_MONDAY = 3 * DAY_SECONDS  # Unix time began on a Thursday

_NAME = "COALESCE((SELECT name FROM players WHERE id = player_id), '')"
_COUNTED = (
    "COALESCE(s.net, (SELECT SUM(l.amount) FROM ledger l "
    "WHERE l.player_id = s.player_id AND l.ref = s.round_id AND l.kind = 'stake'))"
)
# Selects what each player has won in each server and week, worked out from the rounds.
BY_WEEK = (
    f"SELECT s.player_id, r.guild_id, (r.dealt_at + {SINCE_MONDAY}) / {WEEK_SECONDS} AS week, "
    f"CAST(SUM({_COUNTED}) AS BIGINT) AS net, CAST(SUM({_COUNTED} * {BET} / NULLIF(s.bet, 0)) AS BIGINT) AS won "
    "FROM seats s JOIN rounds r ON r.id = s.round_id WHERE s.player_id IS NOT NULL AND r.guild_id IS NOT NULL "
    "AND r.ranked = 1 AND s.ranked = 1 AND (s.net IS NOT NULL OR s.upfront = 1) GROUP BY 1, 2, 3"
)


class Board(NamedTuple):
    """The pieces of SQL that make one ranking."""

    table: str
    where: str  # picks the rows that are ranked. $1 is the server
    order: str  # the figures that decide a place
    ahead: str  # picks the rows ahead of given figures, which follow the arguments of `where`
    details: tuple[str, ...] = ()  # columns that are only shown


NET = Board("standings", "guild_id = $1", order="net DESC", ahead="net > $2")
SKILL = Board("standings", "guild_id = $1 AND skill IS NOT NULL", order="skill", ahead="skill < $2")
WEEK = Board("standings", "guild_id = $1 AND week = $2", order="bets_won DESC", ahead="bets_won > $3")
DAILY = Board(
    "daily_standings",
    "guild_id = $1 AND day = $2",
    order="score DESC, loss",
    ahead="score >= $3 AND (score > $3 OR loss < $4)",
)
TITLES = Board(
    "titles",
    "guild_id = $1",
    order="most_chips + best_play DESC",
    ahead="most_chips + best_play > $2",
    details=("most_chips", "best_play"),
)


class Standing(NamedTuple):
    player_id: int
    name: str  # empty if none is stored
    figures: tuple[float, ...]
    hidden: bool = False
    place: int | None = None  # None if hidden, or past COUNTED_PLACES
    details: tuple[int, ...] = ()


class Ranking(NamedTuple):
    top: list[Standing]
    own: Standing | None


def _hidden_in(guild_id: int) -> tombstones.Scope:
    return tombstones.Scope(tombstones.TombstoneKind.HIDDEN, guild_id)


async def is_hidden(tx: Transaction, player_id: int, guild_id: int) -> bool:
    return await tombstones.has(tx, _hidden_in(guild_id), player_id)


async def hidden_count(tx: Transaction, guild_id: int) -> int:
    """Count a server's hidden players, including those with no score and so no row."""
    return await tombstones.count(tx, _hidden_in(guild_id))


def week_of(unix_seconds: float) -> int:
    return int(unix_seconds + SINCE_MONDAY) // WEEK_SECONDS


def week_ends_at(week: int) -> int:
    return (week + 1) * WEEK_SECONDS - SINCE_MONDAY


async def add_net(
    tx: Transaction, player_id: int, guild_id: int, net: int, *, bet: int, dealt_at: int, listed: bool = False
) -> None:
    """Add what a ranked round won or lost. Say `listed` if the player is known to have a row, to save a round trip.

    It belongs to the week of its deal, so a good hand cannot be saved for the next.
    """
    values = (player_id, guild_id, net, week_of(dealt_at), net * BET // bet)
    update = (
        "UPDATE standings SET net = net + $3, week = CASE WHEN week < $4 THEN $4 ELSE week END, "
        "bets_won = CASE WHEN week = $4 THEN bets_won + $5 WHEN week < $4 THEN $5 ELSE bets_won END "
        "WHERE player_id = $1 AND guild_id = $2"
    )
    if listed:
        await tx.write(update, *values)
    elif not await tx.run(update, *values):
        sql = "INSERT INTO standings (player_id, guild_id, net, week, bets_won, hidden) VALUES ($1, $2, $3, $4, $5, $6)"
        await tx.write(sql, *values, await is_hidden(tx, player_id, guild_id))


async def recount(tx: Transaction, player_id: int, guild_id: int) -> None:
    """Recompute a player's net chips and week from their rounds, after one was made void."""
    theirs = "WHERE player_id = $1 AND guild_id = $2"
    weeks = await tx.rows(f"SELECT week, net, won FROM ({BY_WEEK}) weeks {theirs} ORDER BY week", player_id, guild_id)
    if not weeks:
        await tx.write(f"DELETE FROM standings {theirs}", player_id, guild_id)
        return
    week, _, won = weeks[-1]
    sql = f"UPDATE standings SET net = $3, week = $4, bets_won = $5 {theirs}"
    await tx.write(sql, player_id, guild_id, sum(row[1] for row in weeks), week, won)


async def set_skill(tx: Transaction, player_id: int, skill: float) -> None:
    """Copy a player's average loss to their row in each server, so that a ranking is one short index scan."""
    await tx.write("UPDATE standings SET skill = $2 WHERE player_id = $1", player_id, skill)


async def enter_daily(tx: Transaction, player_id: int, guild_id: int, day: int, *, score: int, loss: float) -> None:
    hidden = await is_hidden(tx, player_id, guild_id)
    key = {"player_id": player_id, "day": day, "guild_id": guild_id}
    await tx.put("daily_standings", key, {"score": score, "loss": round(loss, 4), "hidden": hidden})


async def set_hidden(tx: Transaction, player_id: int, guild_id: int, hidden: bool) -> None:
    await tx.lock(player_id)
    await (tombstones.add if hidden else tombstones.remove)(tx, _hidden_in(guild_id), player_id)
    for table in (NET.table, DAILY.table, TITLES.table):
        sql = f"UPDATE {table} SET hidden = $3 WHERE player_id = $1 AND guild_id = $2"
        await tx.write(sql, player_id, guild_id, hidden)


async def _select(tx: Transaction, board: Board, clause: str, *args: int) -> list[Standing]:
    columns = ", ".join(("player_id", _NAME, "hidden", *board.details, board.order.replace(" DESC", "")))
    rows = await tx.rows(f"SELECT {columns} FROM {board.table} WHERE {board.where} AND {clause}", *args)
    split = len(board.details)
    return [
        Standing(unsigned(player_id), name, tuple(rest[split:]), bool(hidden), details=tuple(rest[:split]))
        for player_id, name, hidden, *rest in rows
    ]


async def ranking(tx: Transaction, board: Board, player_id: int, *where: int) -> Ranking:
    """Return a board's top and a player's place. `where` is the server, then any day or week."""
    rows = await _select(tx, board, f"hidden = 0 ORDER BY {board.order}, player_id LIMIT {PLACES}", *where)
    figures = [row.figures for row in rows]
    top = [row._replace(place=figures.index(row.figures) + 1) for row in rows]
    own = next((row for row in top if row.player_id == player_id), None)
    return Ranking(top, own or await _further_down(tx, board, player_id, *where))


async def _further_down(tx: Transaction, board: Board, player_id: int, *where: int) -> Standing | None:
    own = next(iter(await _select(tx, board, f"player_id = ${len(where) + 1}", *where, player_id)), None)
    if own is None or own.hidden:
        return own
    ahead = f"SELECT 1 FROM {board.table} WHERE {board.where} AND hidden = 0 AND {board.ahead}"
    return own._replace(place=await place_behind(tx, ahead, *where, *own.figures))


async def place_behind(tx: Transaction, ahead: str, *args: float) -> int | None:
    """Return the place that comes after the rows that a query selects, or None past COUNTED_PLACES."""
    count: int = await tx.value(f"SELECT COUNT(*) FROM ({ahead} LIMIT {COUNTED_PLACES}) ahead", *args)
    return count + 1 if count < COUNTED_PLACES else None


async def hidden_from(tx: Transaction, board: Board, *where: int) -> list[Standing]:
    return await _select(tx, board, f"hidden = 1 ORDER BY {board.order}, player_id", *where)


def today(tx: Transaction) -> int:
    return int(tx.now // DAY_SECONDS)
