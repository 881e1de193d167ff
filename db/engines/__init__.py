"""The two databases, behind the interface in db/database.py."""
