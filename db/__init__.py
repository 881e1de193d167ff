"""Plain SQL that runs on SQLite and PostgreSQL alike, one module for each thing stored."""
