"""A player's break from betting. It is a tombstone, so deleting their data does not end it."""

from bot.play import Refusal
from db import Transaction, tombstones


async def ends_at(tx: Transaction, player_id: int) -> int:
    """Return when the player's break ends, or 0 if they are not on one."""
    return await tombstones.lasts_until(tx, tombstones.BREAKS.kind, player_id)


async def require_none(tx: Transaction, player_id: int) -> None:
    """Refuse a new bet from a player who is on a break."""
    if until := await ends_at(tx, player_id):
        raise Refusal(
            "You are on a break from betting, which ends {when}. `/train` and `/daily` are still open.", when=until
        )


async def start(tx: Transaction, player_id: int, seconds: int) -> int:
    """Start a break, and return when it ends. One that is running can only get longer."""
    await tx.lock(player_id)
    until = max(int(tx.now) + seconds, await ends_at(tx, player_id))
    await tombstones.add(tx, tombstones.BREAKS, player_id, until=until)
    return until
