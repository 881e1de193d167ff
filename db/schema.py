"""Numbered migrations. A released one is never edited: add the next number."""

import logging
import re
from importlib.resources import files

from db.database import Database, DatabaseError, Session, Unreadable

log = logging.getLogger(__name__)

_MIGRATION_LOCK = 0

TABLES = (
    "players",
    "ledger",
    "tickets",
    "rounds",
    "seats",
    "shared_tables",
    "table_bets",
    "tournaments",
    "stacks",
    "servers",
    "saved_rules",
    "standings",
    "titles",
    "report_cards",
    "habits",
    "trainees",
    "drills",
    "counters",
    "count_steps",
    "dailies",
    "daily_runs",
    "daily_standings",
    "erasures",
    "mark_scopes",
    "marks",
)


def migrations() -> dict[int, str]:
    scripts = [script for script in (files("db") / "migrations").iterdir() if script.name.endswith(".sql")]
    return dict(sorted((int(script.name.partition("_")[0]), script.read_text("utf-8")) for script in scripts))


async def version_of(tx: Session) -> int:
    """0 for a new database, which this gives its table of migrations."""
    await tx.define("CREATE TABLE IF NOT EXISTS migrations (version BIGINT PRIMARY KEY)")
    return await tx.value("SELECT MAX(version) FROM migrations") or 0


async def migrate(database: Database, *, create: bool = True) -> None:
    """All pending migrations in one transaction, under a lock, so processes that start together migrate once."""
    scripts = migrations()
    async with database.session(write=True) as tx:
        await tx.lock(_MIGRATION_LOCK)
        version = await version_of(tx)
        if version == 0 and not create:
            raise DatabaseError("that is not a blackjack-bot database")
        if version > max(scripts):
            raise Unreadable(
                f"it was written by a newer version of blackjack-bot (schema {version}, and this one knows "
                f"{max(scripts)}), so upgrade the bot"
            )
        pending = [number for number in scripts if number > version]
        for number in pending:
            for statement in re.sub(r"--.*", "", scripts[number]).split(";"):
                if statement.strip():
                    await tx.define(statement)
            await tx.run("INSERT INTO migrations (version) VALUES ($1)", number)
    for number in pending:
        log.info("Applied migration %d", number)
