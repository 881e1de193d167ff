"""Reads a SQLite database from outside, to see whether it has changed."""

import sqlite3
from contextlib import closing


def dump(file):
    """Every row, whatever the order in which it was written."""
    with closing(sqlite3.connect(file)) as raw:
        return sorted(line for line in raw.iterdump() if line.startswith("INSERT"))
