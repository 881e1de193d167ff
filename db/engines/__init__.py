"""The SQLite and PostgreSQL engines, which both implement the interface in db/database.py."""
