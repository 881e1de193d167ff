"""Databases that are migrated once in each process and then copied, which takes a fraction of the time."""

import asyncio
import shutil
from contextlib import contextmanager
from uuid import uuid4

import psycopg

from db.connection import open_database, sqlite_url


def _migrate(url):
    async def open_and_close():
        async with open_database(url):
            pass

    # Given a factory, it leaves the test's own event loop in place.
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(open_and_close())


class SQLiteTemplate:
    def __init__(self, file):
        self._file = file
        _migrate(sqlite_url(file))

    def copy(self, file):
        """Its URL."""
        shutil.copy(self._file, file)
        return sqlite_url(file)


class PostgresTemplate:
    def __init__(self, server):
        self._server = server
        self._admin = psycopg.connect(server.url("postgres"), autocommit=True)
        self._admin.execute("CREATE DATABASE migrated")
        _migrate(server.url("migrated"))

    @contextmanager
    def copy(self, *, migrated=True):
        """Its URL. It is dropped afterwards, as hundreds would be gigabytes to write out and then delete."""
        name = f"test_{uuid4().hex}"
        self._admin.execute(f"CREATE DATABASE {name} TEMPLATE {'migrated' if migrated else 'template1'}")
        yield self._server.url(name)
        self._admin.execute(f"DROP DATABASE {name} WITH (FORCE)")

    def close(self):
        self._admin.close()
