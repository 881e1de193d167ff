from contextlib import closing

import pytest

from bot.workers import Workers
from db.connection import open_database, sqlite_url
from tests.cogs.training.learners import Student
from tests.support import assert_audit_clean


@pytest.fixture
async def student(database, clock):
    """On each kind of database."""
    with closing(Workers()) as workers:
        yield Student(database, workers, clock)
    await assert_audit_clean(database)


@pytest.fixture
async def quick_student(tmp_path, clock):
    """On SQLite alone, for the long runs."""
    async with open_database(sqlite_url(tmp_path / "course.db"), clock=clock) as database:
        with closing(Workers()) as workers:
            yield Student(database, workers, clock)
        await assert_audit_clean(database)
