"""Reads a server's leaderboard, and lets a manager hide players from it."""

from enum import StrEnum
from typing import NamedTuple

from bot.play import Invoker, Refusal, skill
from db import Transaction, grades, players, standings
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


async def _as_shown(tx: Transaction, board: Board, rows: list[Standing]) -> list[Standing]:
    """Turn the average losses by which skill is stored into scores. Other boards' rows stay as they are."""
    if board is not SKILL or not rows:
        return rows
    cards = await grades.report_cards(tx, [row.player_id for row in rows])
    faultless = {player_id for player_id, card in cards.items() if skill.is_faultless(card.losses)}
    return [row._replace(figures=(skill.score(row.figures[0], faultless=row.player_id in faultless),)) for row in rows]


async def _ranking(tx: Transaction, board: Board, player_id: int, guild_id: int) -> Ranking:
    ranking = await standings.ranking(tx, board, player_id, *_where(tx, board, guild_id))
    if board is not SKILL:
        return ranking
    # The top is placed again by score, as one slight error and none at all can be stored as the same average.
    top = standings.placed(sorted(await _as_shown(tx, board, ranking.top), key=lambda row: -row.figures[0]))
    own = [row for row in top if row.player_id == player_id]
    own = own or await _as_shown(tx, board, [ranking.own] if ranking.own else [])
    return Ranking(top, own[0] if own else None)


async def leaderboard(tx: Transaction, guild_id: int, player_id: int, page: Page = Page.WEEK) -> Leaderboard:
    rankings = {board: await _ranking(tx, board, player_id, guild_id) for board in _BOARDS[page]}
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
        for row in (await _ranking(tx, board, manager.player_id, guild_id)).top:
            shown.setdefault(row.player_id, (board, row))
        for row in await _as_shown(tx, board, await standings.hidden_from(tx, board, *_where(tx, board, guild_id))):
            hidden.setdefault(row.player_id, (board, row))
    return RankedPlayers(list(shown.values()), list(hidden.values()), await standings.hidden_count(tx, guild_id))


async def set_hidden(tx: Transaction, manager: Invoker, player_id: int, hidden: bool) -> RankedPlayers:
    await standings.set_hidden(tx, player_id, _managed_server(manager), hidden)
    return await ranked_players(tx, manager)
