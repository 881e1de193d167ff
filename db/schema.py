"""Applies the numbered migrations in db/migrations. A released one is never edited: add the next number."""

import re
from importlib.resources import files

from db.database import Database, DatabaseError, Session, Unreadable

MIGRATIONS_TABLE = "CREATE TABLE IF NOT EXISTS migrations (version BIGINT PRIMARY KEY)"
_MIGRATION_LOCK = 0


def migrations() -> dict[int, str]:
    """Return each migration's SQL, by number and in order."""
    scripts = [script for script in (files("db") / "migrations").iterdir() if script.name.endswith(".sql")]
    return dict(sorted((int(script.name.partition("_")[0]), script.read_text("utf-8")) for script in scripts))


TABLES = tuple(re.findall(r"(?m)^CREATE TABLE (\w+)", "".join(migrations().values())))


def latest_version() -> int:
    return max(migrations())


async def _version(tx: Session) -> int:
    if not await tx.has_table("migrations"):
        return 0
    if await tx.columns("migrations") != ["version"]:
        raise DatabaseError("that is another program's database")
    version: int = await tx.value("SELECT MAX(version) FROM migrations") or 0
    if version > latest_version():
        raise Unreadable(
            f"it was written by a newer version of blackjack-bot (schema {version}, and this one knows "
            f"{latest_version()}), so upgrade the bot"
        )
    return version


async def version_of(database: Database, *, may_be_new: bool = True) -> int:
    """Return the number of a database's last migration, or 0 if it is new. Raise Unreadable if it is too recent."""
    async with database.session() as tx:
        version = await _version(tx)
    if not (version or may_be_new):
        raise DatabaseError("that is not a blackjack-bot database")
    return version


async def migrate(database: Database, *, up_to: int | None = None) -> list[int]:
    """Apply the pending migrations in one transaction, and return their numbers. A lock keeps other processes out."""
    scripts = migrations()
    async with database.session(write=True) as tx:
        await tx.lock(_MIGRATION_LOCK)
        version = await _version(tx)
        await tx.define(MIGRATIONS_TABLE)
        pending = [number for number in scripts if version < number <= (up_to or number)]
        for number in pending:
            for statement in re.sub(r"--.*", "", scripts[number]).split(";"):
                if statement.strip():
                    await tx.define(statement)
            await tx.run("INSERT INTO migrations (version) VALUES ($1)", number)
    return pending
