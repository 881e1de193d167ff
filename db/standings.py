"""A server's rankings. They outlive a fresh start."""

from typing import NamedTuple

from db.database import Transaction, unsigned

PLACES = 10
_SELECT = "SELECT player_id, net, skill FROM standings WHERE guild_id = $1"


class Standing(NamedTuple):
    player_id: int
    net: int
    skill: float | None


async def add_net(tx: Transaction, player_id: int, guild_id: int, net: int) -> None:
    await tx.run(
        "INSERT INTO standings (player_id, guild_id, net) VALUES ($1, $2, $3) "
        "ON CONFLICT (player_id, guild_id) DO UPDATE SET net = standings.net + excluded.net",
        player_id, guild_id, net,
    )  # fmt: skip


async def set_skill(tx: Transaction, player_id: int, skill: float) -> None:
    """Copied to each of the player's servers, so that a ranking is one short index scan."""
    await tx.run("UPDATE standings SET skill = $2 WHERE player_id = $1", player_id, skill)


async def _select(tx: Transaction, clause: str, *args: int) -> list[Standing]:
    return [Standing(unsigned(player_id), *rest) for player_id, *rest in await tx.rows(f"{_SELECT} {clause}", *args)]


async def by_net(tx: Transaction, guild_id: int) -> list[Standing]:
    return await _select(tx, f"ORDER BY net DESC, player_id LIMIT {PLACES}", guild_id)


async def by_skill(tx: Transaction, guild_id: int) -> list[Standing]:
    return await _select(tx, f"AND skill IS NOT NULL ORDER BY skill, player_id LIMIT {PLACES}", guild_id)


async def of_player(tx: Transaction, guild_id: int, player_id: int) -> Standing | None:
    return next(iter(await _select(tx, "AND player_id = $2", guild_id, player_id)), None)
