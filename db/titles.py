"""The tournament titles that a player has won in each server. They outlast the tournament and a player's reset."""

from enum import StrEnum
from typing import NamedTuple

from db import Transaction, standings

PERSONAL = {"titles": "guild_id, most_chips, best_play, hidden"}


class Title(StrEnum):
    MOST_CHIPS = "most_chips"
    BEST_PLAY = "best_play"


class Titles(NamedTuple):
    most_chips: int = 0
    best_play: int = 0


async def award(tx: Transaction, player_id: int, guild_id: int, title: Title) -> None:
    """Give a title, unless the player has deleted their data. It locks the player, so give several in order of ID."""
    await tx.lock(player_id)
    sql = (
        "INSERT INTO titles (player_id, guild_id, most_chips, best_play, hidden) "
        "SELECT id, $2, $3, $4, $5 FROM players WHERE id = $1 "
        f"ON CONFLICT (player_id, guild_id) DO UPDATE SET {title} = titles.{title} + 1"
    )
    hidden = await standings.is_hidden(tx, player_id, guild_id)
    await tx.run(sql, player_id, guild_id, title is Title.MOST_CHIPS, title is Title.BEST_PLAY, hidden)


async def revoke(tx: Transaction, player_id: int, guild_id: int, title: Title) -> None:
    """Take a title back. It locks the player, as `award` does."""
    await tx.lock(player_id)
    theirs = "WHERE player_id = $1 AND guild_id = $2"
    await tx.write(f"UPDATE titles SET {title} = {title} - 1 {theirs}", player_id, guild_id)
    await tx.write(f"DELETE FROM titles {theirs} AND most_chips + best_play = 0", player_id, guild_id)


async def held_by(tx: Transaction, player_id: int) -> Titles:
    """Count a player's titles in all servers."""
    rows = await tx.rows("SELECT most_chips, best_play FROM titles WHERE player_id = $1", player_id)
    return Titles(most_chips=sum(row[0] for row in rows), best_play=sum(row[1] for row in rows))
