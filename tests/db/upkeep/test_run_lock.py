"""One owner for each shard of a database."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from db.connection import open_as_is, sqlite_url
from db.database import InUse, Unavailable
from db.upkeep import run_lock
from db.upkeep.run_lock import EVERY_SHARD, Shard, hold
from tests.support import needs_pgbouncer
from tools.loopback.server import until

_HOLDERS = (
    "FROM pg_locks l JOIN pg_database d ON d.oid = l.database WHERE objsubid = 2 AND datname = current_database()"
)


def test_shards_overlap_exactly_when_some_server_is_on_both():
    shards = [Shard(number, count) for count in range(1, 9) for number in range(count)]
    for one in shards:
        for other in shards:
            shared = any(all(server % each.out_of == each.number for each in (one, other)) for server in range(64))
            assert one.overlaps(other) == shared


@pytest.fixture(params=["sqlite", "postgres", pytest.param("pooled", marks=needs_pgbouncer)])
def url(request, tmp_path):
    if request.param == "sqlite":
        yield sqlite_url(tmp_path / "black [jack].db")
        return
    server = request.getfixturevalue("postgres_server")
    if request.param == "postgres":
        yield server.new_database()
        return
    with server.pgbouncer() as port:
        yield server.new_database().replace(f":{server.port}/", f":{port}/")


async def test_a_shard_has_one_owner_and_is_free_again_afterwards(url, quick_locks):
    async with hold(url, [Shard(0, 4), Shard(1, 4)]):
        for wanted in (EVERY_SHARD, [Shard(2, 4), Shard(1, 4)], [Shard(1, 2)], [Shard(2, 3)]):
            with pytest.raises(InUse, match=r"running on it, as shard [01] of 4"):
                async with hold(url, wanted):
                    pass
        async with hold(url, [Shard(2, 4), Shard(3, 4)]):
            pass
    async with hold(url):
        with pytest.raises(InUse, match="Stop that one first"):
            async with hold(url, [Shard(2, 4)]):
                pass


async def test_of_two_that_start_together_exactly_one_runs(url, monkeypatch):
    monkeypatch.setattr(run_lock, "POSTGRES_WAIT_SECONDS", 2)
    tried = asyncio.Barrier(2)

    async def runs(shards):
        async with AsyncExitStack() as stack:
            try:
                await stack.enter_async_context(hold(url, shards))
            except InUse:
                return False
            else:
                return True
            finally:
                await tried.wait()

    assert sorted(await asyncio.gather(runs(EVERY_SHARD), runs([Shard(0, 2)]))) == [False, True]


async def test_another_name_for_a_file_is_the_same_database(tmp_path, quick_locks):
    (tmp_path / "link.db").symlink_to(tmp_path / "real.db")
    async with hold(sqlite_url(tmp_path / "real.db")), hold(sqlite_url(tmp_path / "other.db")):
        with pytest.raises(InUse):
            async with hold(sqlite_url(tmp_path / "link.db")):
                pass


async def test_bots_in_different_schemas_or_databases_do_not_block_each_other(postgres_server):
    url = postgres_server.new_database()
    async with open_as_is(url) as database:
        await database.write(lambda tx: tx.run("CREATE SCHEMA second"))
        async with hold(url), hold(f"{url}?schema=second"), hold(postgres_server.new_database()):
            assert await database.read(lambda tx: tx.value(f"SELECT COUNT(*) {_HOLDERS}")) == 2


async def test_a_lock_that_is_lost_with_its_connection_is_taken_again(postgres_server):
    url = postgres_server.new_database()
    async with open_as_is(url) as database, hold(url), asyncio.timeout(30):
        first = await database.read(lambda tx: tx.value(f"SELECT pid {_HOLDERS}"))
        await database.write(lambda tx: tx.value(f"SELECT pg_terminate_backend({first})"))
        while await database.read(lambda tx: tx.value(f"SELECT pid {_HOLDERS}")) in (None, first):  # noqa: ASYNC110
            await asyncio.sleep(0.1)


async def test_an_owner_that_falls_silent_is_succeeded_and_stops_when_it_wakes(postgres_server, monkeypatch):
    url, holding = postgres_server.new_database(), asyncio.Event()
    monkeypatch.setattr(run_lock, "POSTGRES_WAIT_SECONDS", 2)
    monkeypatch.setattr(run_lock, "SILENCE_SECONDS", 0.2)  # less than the time between its checks

    async def serve():
        async with hold(url):
            holding.set()
            await asyncio.Future()

    silent = asyncio.create_task(serve())
    await holding.wait()
    monkeypatch.setattr(run_lock, "SILENCE_SECONDS", 60)
    async with hold(url), asyncio.timeout(30):
        with pytest.raises(InUse):
            await silent


async def test_a_lock_file_that_is_deleted_is_taken_again(tmp_path, quick_locks):
    async with hold(url := sqlite_url(tmp_path / "blackjack.db")):
        [file] = tmp_path.iterdir()
        file.unlink()
        await until(file.exists, 30)
        with pytest.raises(InUse):
            async with hold(url):
                pass


@needs_pgbouncer
async def test_a_pooler_with_one_connection_is_named(postgres_server, monkeypatch):
    monkeypatch.setattr("db.engines.postgres.TIMEOUT_SECONDS", 2)
    with postgres_server.pgbouncer("max_db_connections = 1") as port:
        url = postgres_server.new_database().replace(f":{postgres_server.port}/", f":{port}/")
        with pytest.raises(Unavailable, match="more server connections"):
            async with hold(f"{url}?pgbouncer=true"):
                pass
