"""Finds the players in a backup who have since deleted their data from the database that it will replace.

A deletion is recorded by the player's era, a random number that names nobody. That a player is missing from the
replaced database proves nothing, as it may be new, or older than the backup.
"""

from math import inf

from db import tombstones
from db.database import Database, Session, Transaction, unsigned
from db.upkeep.transfer import ID_GAP_AFTER_RESTORE

_RECORDED_FROM_SCHEMA = 9
_RECORDED = "SELECT era FROM deleted_eras"
_DELETED = f"FROM players WHERE id IN (SELECT player_id FROM ledger WHERE kind = 'start' AND ref IN ({_RECORDED}))"
_UNDER_WAY = "SELECT ref FROM ledger WHERE player_id IN (SELECT player_id FROM erasures) AND kind = 'start'"
_LIVING_ERAS = "SELECT l.ref FROM ledger l JOIN players p ON p.id = l.player_id WHERE l.kind = 'start'"
_FIRST_ROUNDS = "SELECT era, (SELECT MIN(round_id) FROM seats WHERE player_id = p.id) FROM players p"


async def carry_over(replaced: Database, backup: Database, backup_version: int) -> bool:
    """Add the replaced database's deletions and breaks to a copy of the backup. Return False if some are unknown."""
    async with replaced.session() as old, backup.session(write=True) as new:
        if not await old.has_table("players"):
            return False
        recorded: set[int] = set()
        for table, sql in (("deleted_eras", _RECORDED), ("erasures", _UNDER_WAY)):
            if await old.has_table(table):
                recorded |= await _eras(old, sql)
        await _record(new, recorded)
        if await old.has_table("marks"):
            for scope in (tombstones.DELETIONS, tombstones.BREAKS):
                await tombstones.carry_over(old, new, scope.kind)
    # In a second transaction, so that damage to the larger tables does not lose the deletions that were just copied.
    async with replaced.session() as old, backup.session(write=True) as new:
        living, last = await _eras(old, _LIVING_ERAS), await new.last_round_id()
        first_rounds = {row[0]: row[1] for row in await new.rows(_FIRST_ROUNDS)}
        missing = first_rounds.keys() - living - await _eras(new, f"SELECT era {_DELETED}")
        if backup_version < _RECORDED_FROM_SCHEMA and not living.isdisjoint(first_rounds):  # they share a history
            # An older release recorded no deletion, but a missing player whose first round it saw must have made one.
            reached = await _last_shared_round(old, new, last)
            await _record(new, inferred := {era for era in missing if (first_rounds[era] or inf) <= reached})
            missing -= inferred
    return not missing


async def _eras(tx: Transaction, sql: str) -> set[int]:
    return {era for (era,) in await tx.rows(sql)}


async def _record(tx: Session, eras: set[int]) -> None:
    await tx.insert_all("deleted_eras", ["era"], [(era,) for era in eras - await _eras(tx, _RECORDED)])


async def _last_shared_round(old: Session, backup: Session, last: int) -> int:
    """Return the ID of the last round up to which the replaced database followed the backup's history."""
    latest = await old.row("SELECT id, seed FROM rounds WHERE id <= $1 ORDER BY id DESC LIMIT 1", last)
    shared, seed = latest or (0, None)
    if seed != await backup.value("SELECT seed FROM rounds WHERE id = $1", shared):
        return 0
    following = await old.value("SELECT MIN(id) FROM rounds WHERE id > $1", last) or await old.last_round_id()
    # The ids between the two were dealt and deleted, unless an earlier restore jumped over them.
    return int(following if following - shared < ID_GAP_AFTER_RESTORE else shared)


async def deleted_players(tx: Transaction) -> list[int]:
    """Return the players in a copy of a backup whose deletion `carry_over` has recorded."""
    return [unsigned(player_id) for (player_id,) in await tx.rows(f"SELECT id {_DELETED}")]
