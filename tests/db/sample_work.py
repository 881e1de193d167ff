"""Small transactions for tests of the engines."""

from db import players


async def join(tx, player_id, fail=False):
    await players.lock_or_create(tx, player_id)
    if fail:
        raise KeyError(player_id)


async def everyone(tx):
    return [row[0] for row in await tx.rows("SELECT id FROM players ORDER BY id")]
