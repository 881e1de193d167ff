"""Plain SQL that runs on SQLite and PostgreSQL alike, one module for each thing stored."""

from db.database import Database, Transaction

__all__ = ["Database", "Transaction"]
