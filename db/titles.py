"""The tournament titles that a player has won in each server. They outlive the tournament and a fresh start."""

from enum import StrEnum
from typing import NamedTuple

from db import standings
from db.database import Transaction

PERSONAL = {"titles": "guild_id, most_chips, best_play, hidden"}


class Title(StrEnum):
    MOST_CHIPS = "most_chips"
    BEST_PLAY = "best_play"


class Titles(NamedTuple):
    most_chips: int = 0
    best_play: int = 0


async def award(tx: Transaction, player_id: int, guild_id: int, title: Title) -> None:
    """Locks the player, so award several in order of ID. Someone who has deleted their data gets nothing."""
    await tx.lock(player_id)
    sql = (
        "INSERT INTO titles (player_id, guild_id, most_chips, best_play, hidden) "
        "SELECT id, $2, $3, $4, $5 FROM players WHERE id = $1 "
        f"ON CONFLICT (player_id, guild_id) DO UPDATE SET {title} = titles.{title} + 1"
    )
    hidden = await standings.is_hidden(tx, player_id, guild_id)
    await tx.run(sql, player_id, guild_id, title is Title.MOST_CHIPS, title is Title.BEST_PLAY, hidden)


async def revoke(tx: Transaction, player_id: int, guild_id: int, title: Title) -> None:
    """Locks the player, as `award` does."""
    await tx.lock(player_id)
    theirs = "WHERE player_id = $1 AND guild_id = $2"
    await tx.write(f"UPDATE titles SET {title} = {title} - 1 {theirs}", player_id, guild_id)
    await tx.write(f"DELETE FROM titles {theirs} AND most_chips + best_play = 0", player_id, guild_id)


async def held_by(tx: Transaction, player_id: int) -> Titles:
    """In every server."""
    rows = await tx.rows("SELECT most_chips, best_play FROM titles WHERE player_id = $1", player_id)
    return Titles(most_chips=sum(row[0] for row in rows), best_play=sum(row[1] for row in rows))
