"""Tombstones: facts about a player that must outlast the deletion of their data, such as "has played today's daily".

A tombstone holds no ID, only a keyed hash of it. The key belongs to its scope, and goes when the scope does.
"""

import hmac
import secrets
from enum import StrEnum
from typing import NamedTuple

from db.database import Row, Transaction, unsigned

_IN_SCOPE = "WHERE kind = $1 AND ref = $2"


class TombstoneKind(StrEnum):
    DAILY = "daily"  # has had their try at a day
    HIDDEN = "hidden"  # from a server's rankings
    REMOVED = "removed"  # from a table
    REMOVED_BY_MANAGER = "removed-by-manager"
    ENTERED = "entered"  # a tournament
    OPENED = "opened"  # a tournament
    DELETED = "deleted"  # their data, lately
    TITLE_OPENER = "title-opener"  # of a member's tournament that gave titles in a server today
    TITLE_FINISHER = "title-finisher"  # in one
    RESTARTED = "restarted"  # dropped their own tournament today, after playing in it alone
    BREAK = "break"  # has locked themselves out of betting


class Scope(NamedTuple):
    """One set of tombstones: a kind, and the day, server, table or tournament that they are about."""

    kind: TombstoneKind
    ref: int


DELETIONS = Scope(TombstoneKind.DELETED, 0)
BREAKS = Scope(TombstoneKind.BREAK, 0)


def _digest(secret: bytes, player_id: int) -> bytes:
    return hmac.digest(secret, b"%d" % player_id, "sha256")


async def _secret(tx: Transaction, scope: Scope) -> bytes | None:
    secret: bytes | None = await tx.value(f"SELECT secret FROM mark_scopes {_IN_SCOPE}", *scope)
    return secret


async def add(tx: Transaction, scope: Scope, player_id: int, *, until: int | None = None) -> None:
    """Add a player's tombstone, for good or `until` a time. A scope lasts as long as its latest tombstone."""
    secret = await tx.value(
        "INSERT INTO mark_scopes (kind, ref, secret, expires) VALUES ($1, $2, $3, $4) "
        # This also returns the secret that stands, and holds its row against a drop.
        "ON CONFLICT (kind, ref) DO UPDATE SET expires = "
        "CASE WHEN excluded.expires > mark_scopes.expires THEN excluded.expires ELSE mark_scopes.expires END "
        "RETURNING secret",
        *scope,
        secrets.token_bytes(32),
        until,
    )
    key = {"kind": scope.kind.value, "ref": scope.ref, "digest": _digest(secret, player_id)}
    await tx.put("marks", key, {"expires": until})


async def _find(tx: Transaction, scope: Scope, player_id: int) -> Row | None:
    if (secret := await _secret(tx, scope)) is None:
        return None
    sql = f"SELECT expires FROM marks {_IN_SCOPE} AND digest = $3 AND (expires IS NULL OR expires > $4)"
    return await tx.row(sql, *scope, _digest(secret, player_id), int(tx.now))


async def has(tx: Transaction, scope: Scope, player_id: int) -> bool:
    return await _find(tx, scope, player_id) is not None


async def lasts_until(tx: Transaction, scope: Scope, player_id: int) -> int:
    """Return when a player's tombstone expires, or 0 if they have none that does."""
    row = await _find(tx, scope, player_id)
    return (row[0] or 0) if row else 0


async def count(tx: Transaction, scope: Scope) -> int:
    return int(await tx.value(f"SELECT COUNT(*) FROM marks {_IN_SCOPE}", *scope))


async def remove(tx: Transaction, scope: Scope, player_id: int) -> None:
    if secret := await _secret(tx, scope):
        await tx.run(f"DELETE FROM marks {_IN_SCOPE} AND digest = $3", *scope, _digest(secret, player_id))


async def drop(tx: Transaction, scope: Scope) -> None:
    for table in ("mark_scopes", "marks"):
        await tx.run(f"DELETE FROM {table} {_IN_SCOPE}", *scope)


async def copy_if_newer(source: Transaction, target: Transaction, scope: Scope) -> None:
    """Replace a scope of expiring tombstones with another database's, if that one was added to later."""
    select = f"SELECT secret, expires FROM mark_scopes {_IN_SCOPE}"
    theirs, ours = await source.row(select, *scope), await target.row(select, *scope)
    if theirs is None or (ours is not None and ours[1] > theirs[1]):
        return
    await drop(target, scope)
    key = {"kind": scope.kind.value, "ref": scope.ref}
    await target.put("mark_scopes", key, {"secret": theirs[0], "expires": theirs[1]})
    for digest, expires in await source.rows(f"SELECT digest, expires FROM marks {_IN_SCOPE}", *scope):
        await target.put("marks", key | {"digest": digest}, {"expires": expires})


async def expired(tx: Transaction) -> list[Scope]:
    """Return the scopes that have something for `drop_expired` to delete."""
    lapsed = "SELECT kind, ref FROM {} WHERE expires <= $1"
    rows = await tx.rows(f"{lapsed.format('mark_scopes')} UNION {lapsed.format('marks')}", int(tx.now))
    return [Scope(TombstoneKind(kind), unsigned(ref)) for kind, ref in rows]


async def drop_expired(tx: Transaction, scope: Scope) -> None:
    if await tx.run(f"DELETE FROM mark_scopes {_IN_SCOPE} AND expires <= $3", *scope, int(tx.now)):
        await drop(tx, scope)
    else:
        await tx.run(f"DELETE FROM marks {_IN_SCOPE} AND expires <= $3", *scope, int(tx.now))
