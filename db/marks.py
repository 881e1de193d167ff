"""What has to outlive a player's data, kept without their ID: a hash of it, under a key that goes with its scope."""

import hmac
import secrets
from enum import StrEnum
from typing import NamedTuple

from db.database import Transaction, unsigned

_IN_SCOPE = "WHERE kind = $1 AND ref = $2"


class Kind(StrEnum):
    DAILY = "daily"  # has had their try at a day
    HIDDEN = "hidden"  # from a server's rankings
    REMOVED = "removed"  # from a table
    ENTERED = "entered"  # a tournament
    OPENED = "opened"  # a tournament


class Scope(NamedTuple):
    kind: Kind
    ref: int


def _digest(secret: bytes, player_id: int) -> bytes:
    return hmac.digest(secret, b"%d" % player_id, "sha256")


async def _secret(tx: Transaction, scope: Scope) -> bytes | None:
    secret: bytes | None = await tx.value(f"SELECT secret FROM mark_scopes {_IN_SCOPE}", *scope)
    return secret


async def add(tx: Transaction, scope: Scope, player_id: int, *, until: int | None = None) -> bool:
    """False if they were marked already. The first mark makes the scope, and says when it expires."""
    secret = await tx.value(
        "INSERT INTO mark_scopes (kind, ref, secret, expires) VALUES ($1, $2, $3, $4) "
        # Changing nothing still returns the secret that stands, and holds its row against a drop.
        "ON CONFLICT (kind, ref) DO UPDATE SET secret = mark_scopes.secret RETURNING secret",
        *scope,
        secrets.token_bytes(32),
        until,
    )
    sql = "INSERT INTO marks (kind, ref, digest) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING"
    return bool(await tx.run(sql, *scope, _digest(secret, player_id)))


async def has(tx: Transaction, scope: Scope, player_id: int) -> bool:
    if (secret := await _secret(tx, scope)) is None:
        return False
    return bool(await tx.row(f"SELECT 1 FROM marks {_IN_SCOPE} AND digest = $3", *scope, _digest(secret, player_id)))


async def remove(tx: Transaction, scope: Scope, player_id: int) -> None:
    if secret := await _secret(tx, scope):
        await tx.run(f"DELETE FROM marks {_IN_SCOPE} AND digest = $3", *scope, _digest(secret, player_id))


async def drop(tx: Transaction, scope: Scope) -> None:
    for table in ("mark_scopes", "marks"):
        await tx.run(f"DELETE FROM {table} {_IN_SCOPE}", *scope)


async def expired(tx: Transaction) -> list[Scope]:
    rows = await tx.rows("SELECT kind, ref FROM mark_scopes WHERE expires <= $1", int(tx.now))
    return [Scope(Kind(kind), unsigned(ref)) for kind, ref in rows]
