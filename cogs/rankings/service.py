"""Reads a server's leaderboard, and lets a manager hide players from it."""

from enum import StrEnum
from typing import NamedTuple

from bot.play import Invoker, Refusal
from db import Transaction, players, standings
from db.standings import DAILY, NET, SKILL, TITLES, WEEK, Board, Ranking, Standing, today


class Page(StrEnum):
    WEEK = "week"
    ALL_TIME = "all"
    TITLES = "titles"


_BOARDS = {Page.WEEK: (WEEK,), Page.ALL_TIME: (NET, SKILL), Page.TITLES: (TITLES,)}


class Leaderboard(NamedTuple):
    page: Page
    asker_id: int
    rankings: dict[Board, Ranking]
    week_ends_at: int
    unranked_until: int | None = None  # when an asker who deleted their data is ranked again


class RankedPlayers(NamedTuple):
    """A server's leading and hidden players, each listed once, with the first board that has them."""

    shown: list[tuple[Board, Standing]]
    hidden: list[tuple[Board, Standing]]
    hidden_count: int  # includes those with no score, whose IDs are not stored


def _where(tx: Transaction, board: Board, guild_id: int) -> list[int]:
    """Return the values that pick this server's present rows of a board."""
    return {WEEK: [guild_id, standings.week_of(tx.now)], DAILY: [guild_id, today(tx)]}.get(board, [guild_id])


async def leaderboard(tx: Transaction, guild_id: int, player_id: int, page: Page = Page.WEEK) -> Leaderboard:
    boards = _BOARDS[page]
    rankings = {each: await standings.ranking(tx, each, player_id, *_where(tx, each, guild_id)) for each in boards}
    unranked_until = (await players.find(tx, player_id)).back_in_rankings(tx.now)
    return Leaderboard(page, player_id, rankings, standings.week_ends_at(standings.week_of(tx.now)), unranked_until)


def _managed_server(invoker: Invoker) -> int:
    if invoker.guild_id is None or not invoker.manager:
        raise Refusal("Only members with Manage Server or Manage Messages can change who is ranked.")
    return invoker.guild_id


async def ranked_players(tx: Transaction, manager: Invoker) -> RankedPlayers:
    guild_id = _managed_server(manager)
    shown: dict[int, tuple[Board, Standing]] = {}
    hidden: dict[int, tuple[Board, Standing]] = {}
    for board in (NET, SKILL, WEEK, TITLES, DAILY):
        where = _where(tx, board, guild_id)
        for row in (await standings.ranking(tx, board, manager.player_id, *where)).top:
            shown.setdefault(row.player_id, (board, row))
        for row in await standings.hidden_from(tx, board, *where):
            hidden.setdefault(row.player_id, (board, row))
    return RankedPlayers(list(shown.values()), list(hidden.values()), await standings.hidden_count(tx, guild_id))


async def set_hidden(tx: Transaction, manager: Invoker, player_id: int, hidden: bool) -> RankedPlayers:
    await standings.set_hidden(tx, player_id, _managed_server(manager), hidden)
    return await ranked_players(tx, manager)
