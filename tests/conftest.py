import logging
import os
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

from db.connection import open_database, sqlite_url
from tests.support import Clock, Shoes
from tools import postgres

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
threadpool_limits(1)


@pytest.fixture(autouse=True)
def seeded_chance(monkeypatch):
    """The same shuffles, drills and ids in every run. A test must pass under any TEST_SEED."""
    chance = Random(os.getenv("TEST_SEED", "0"))
    seeded_secrets = SimpleNamespace(token_bytes=chance.randbytes, randbits=chance.getrandbits)
    for module in ("blackjack.shoe", "blackjack.coach.simulation", "db.players", "bot.services.tables"):
        monkeypatch.setattr(f"{module}.secrets", seeded_secrets)
    monkeypatch.setattr("bot.services.training._random", chance)
    return chance


@pytest.fixture(scope="session")
def postgres_server():
    if postgres.find_binaries() is None and not os.getenv("REQUIRE_POSTGRES"):
        pytest.skip("PostgreSQL is not installed")
    with postgres.running_server() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return sqlite_url(tmp_path / "blackjack.db")
    return request.getfixturevalue("postgres_server").new_database()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def database(database_url, clock):
    async with open_database(database_url, clock=clock) as opened:
        yield opened


@pytest.fixture
def shoes(monkeypatch):
    stacked = Shoes()
    monkeypatch.setattr("db.rounds.ShuffledShoe", stacked.shoe)
    return stacked


@pytest.fixture(autouse=True)
def no_error_is_logged(caplog):
    """The bot answers and logs its faults, which would otherwise pass unseen. Clear caplog to expect one."""
    yield
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []
