import logging
import os
from contextlib import closing
from random import Random
from types import SimpleNamespace

import discord
import pytest
import simcord
from hypothesis import settings
from threadpoolctl import threadpool_limits

from bot.chat import discord_clock
from bot.host.demo.simulator import idle_sleeps
from bot.language.catalogue import available
from bot.workers import Worker
from db.connection import open_database, sqlite_url
from db.engines import sqlite
from tests import openapi
from tests.cogs.tournaments.hall import Hall
from tests.e2e.casino import Casino, new_bot
from tests.support import Clock, Shoes, assert_audit_clean
from tests.templates import PostgresTemplate, SQLiteTemplate
from tools import postgres

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
threadpool_limits(1)


@pytest.fixture(autouse=True)
def seeded_chance(monkeypatch):
    """The same shuffles, drills and ids in every run. A test must pass under any TEST_SEED."""
    chance = Random(os.getenv("TEST_SEED", "0"))
    seeded_secrets = SimpleNamespace(token_bytes=chance.randbytes, randbits=chance.getrandbits)
    services = [
        f"cogs.{name}"
        for name in ("tables.service.managing", "tournaments.service.opening", "tournaments.service.ending")
    ]
    for module in ("blackjack.shoe", "db.players", *services):
        monkeypatch.setattr(f"{module}.secrets", seeded_secrets)
    monkeypatch.setattr("cogs.training.service.drills.chance", chance)
    monkeypatch.setattr("cogs.counting.service._random", chance)
    return chance


@pytest.fixture(autouse=True)
def nothing_solved_yet(monkeypatch):
    """No earlier test decides whether a round is graded at once."""
    monkeypatch.setattr("bot.play.grader.solved_edges", {})


@pytest.fixture(autouse=True)
def no_wait_for_the_disk(monkeypatch):
    """Only a power cut could tell. The bots of tests/process do wait."""
    others = [pragma for pragma in sqlite._PRAGMAS if not pragma.startswith("synchronous")]
    monkeypatch.setattr(sqlite, "_PRAGMAS", ("synchronous=OFF", *others))


@pytest.fixture(scope="session")
def postgres_server():
    if postgres.find_binaries() is None and not os.getenv("REQUIRE_POSTGRES"):
        pytest.skip("PostgreSQL is not installed")
    # These guard against a power cut and against bloat, neither of which a test lives to see.
    with postgres.running_server("fsync = off", "full_page_writes = off", "autovacuum = off") as server:
        yield server


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    return SQLiteTemplate(tmp_path_factory.mktemp("template") / "blackjack.db")


@pytest.fixture(scope="session")
def postgres_template(postgres_server):
    with closing(PostgresTemplate(postgres_server)) as template:
        yield template


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path, monkeypatch):
    """An empty database of each kind. For `database`, which would migrate it at once, a copy of a migrated one."""
    monkeypatch.chdir(tmp_path)  # where a restore of PostgreSQL saves what it replaces
    migrated, file = "database" in request.fixturenames, tmp_path / "blackjack.db"
    if request.param == "sqlite":
        yield request.getfixturevalue("sqlite_template").copy(file) if migrated else sqlite_url(file)
    else:
        with request.getfixturevalue("postgres_template").copy(migrated=migrated) as url:
            yield url


@pytest.fixture
def quick_locks(monkeypatch):
    """Whoever finds a database in use gives up at once."""
    monkeypatch.setattr("db.upkeep.run_lock.FILE_WAIT_SECONDS", 0)
    monkeypatch.setattr("db.upkeep.run_lock.POSTGRES_WAIT_SECONDS", 0.5)  # for the server to see a connection close
    monkeypatch.setattr("db.upkeep.startup.WATCH_SECONDS", 0.5)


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


@pytest.fixture(autouse=True)
def requests_fit_discords_description():
    if not (file := os.getenv("DISCORD_OPENAPI")):
        yield
        return
    with openapi.recorded_requests() as requests:
        yield
    assert [problem for request in requests if (problem := openapi.load(file).problem(*request))] == []


@pytest.fixture(params=available())
def say(request):
    """Each language."""
    return available()[request.param]


@pytest.fixture
def idle_background():
    with idle_sleeps():
        yield


@pytest.fixture
async def casino(tmp_path, sqlite_template, shoes, idle_background, monkeypatch):
    """The real bot in a simulated server. Every test ends with an audit."""
    for wait in ("bot.chat.pictures.DRAWN_BY", "cogs.solo.showing.GRADING_SECONDS"):
        monkeypatch.setattr(wait, 60)  # or a busy machine would leave out a picture or a grade
    url = sqlite_template.copy(tmp_path / "blackjack.db")
    async with open_database(url, clock=discord_clock.clock) as database:
        # Not simcord.run, which must be left in the context that entered it, as a fixture's teardown is not.
        env = simcord.Env(new_bot(database), settle_timeout=120)
        await env.start()
        casino = Casino(env, url, shoes)
        async with casino.reopened:
            yield casino
            await env.shutdown()
        env.bot.workers.close()
        env.raise_errors()
        await assert_audit_clean(database)


@pytest.fixture
def moderator(casino):
    role = casino.guild.create_role("moderators", permissions=discord.Permissions(manage_messages=True))
    return casino.guild.add_member(casino.env.create_user("moderator"), roles=[role])


@pytest.fixture
async def hall(database, clock, shoes):
    worker = Worker("grading")
    yield Hall(database, clock, shoes, worker)
    worker.close()
    await assert_audit_clean(database)
