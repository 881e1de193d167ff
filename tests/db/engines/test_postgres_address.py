"""PostgreSQL addresses as people paste them, direct and through a real PgBouncer."""

import asyncio
from urllib.parse import urlsplit

import pytest
from psycopg.conninfo import conninfo_to_dict

from bot.play.invoker import Invoker
from cogs.solo import service as solo
from db import schema
from db.connection import open_database, sqlite_url
from db.database import DatabaseError
from db.engines.postgres_address import parse_address
from db.upkeep import backups, transfer
from tests.release.presses import stored
from tests.release.released import write_database
from tests.support import assert_audit_clean, needs_pgbouncer, restore

PREPARED = "SELECT COUNT(*) FROM pg_prepared_statements"


async def ask(url, sql="SELECT current_database()"):
    async with open_database(url) as database:
        return await database.write(lambda tx: tx.value(sql))


@pytest.fixture(scope="module")
def direct(postgres_server):
    return urlsplit(postgres_server.new_database())


@pytest.fixture(scope="module")
def pooler_port(postgres_server):
    with postgres_server.pgbouncer() as port:
        yield port


@pytest.mark.parametrize("way", ["direct", pytest.param("pooled", marks=needs_pgbouncer)])
async def test_hosted_addresses_connect(request, direct, way):
    port, name = request.getfixturevalue("pooler_port") if way == "pooled" else direct.port, direct.path[1:]
    place = f"postgres:secret@127.0.0.1:{port}/{name}"
    for address in (
        f"postgresql://{place}?sslmode=prefer&channel_binding=prefer&TimeZone=UTC",
        f"psql 'postgresql://{place}?connect_timeout=10&'",
        f' "POSTGRES://{place}?" ',
        f"postgres://{place}?pgbouncer=true&connection_limit=1&schema=public&pool_timeout=0&supa=base-pooler.x",
        f"postgresql+asyncpg://{place}?ssl=false&prepared_statement_cache_size=0",
        f"postgresql+psycopg2://{place}?keepalives=1&keepalives_idle=30&gssencmode=disable&application_name=bot",
        f"postgresql://{place}?target_session_attrs=read-write&connect_timeout=0&client_encoding=utf8",
        f"jdbc:postgresql://127.0.0.1:{port}/{name}?user=postgres&password=a@b&currentSchema=public",
        f"host=127.0.0.1 port={port} dbname={name} user=postgres password='a b' connect_timeout=10",
    ):
        assert await ask(address) == name, address


@pytest.mark.parametrize(
    ("pasted", "read"),
    [
        ("me:p@ss#w/o?rd[1]@host:6543/db", {"password": "p@ss#w/o?rd[1]", "host": "host", "port": "6543"}),
        ("me@server:p%40ss@host", {"user": "me@server", "password": "p@ss", "host": "host"}),
        ("me:100%@host/db", {"password": "100%", "dbname": "db"}),
        ("me:pass@host/d@b", {"password": "pass", "host": "host", "dbname": "d@b"}),
        ("me:pass@[::1]:5432/db", {"host": "::1", "port": "5432"}),
        ("me:pass@one:1,two/db", {"host": "one,two", "port": "1,"}),
        ("host:5432/db?user=me@server/x", {"user": "me@server/x", "host": "host"}),
        ("host:5432/db?ssl&password=a@b", {"password": "a@b", "dbname": "db", "sslmode": "verify-full"}),
        ("/db?host=/run/postgresql", {"host": "/run/postgresql", "dbname": "db"}),
        ("host?database=db&options=endpoint%3Dep-1", {"dbname": "db", "options": "endpoint=ep-1"}),
    ],
)
def test_a_login_and_options_keep_their_meaning(pasted, read):
    assert read.items() <= conninfo_to_dict(parse_address(f"postgres://{pasted}").conninfo).items()


async def test_any_other_option_is_a_setting_of_the_server(direct):
    url = f"{direct.geturl()}?options=-c%20work_mem%3D5MB&my.note=a%20b%5Cc"
    assert await ask(url, "SELECT current_setting('work_mem') || current_setting('my.note')") == "5MBa b\\c"


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("postgresql://postgres:hunter2@{place}?connect_timeout=soon", "connect_timeout"),
        ("postgresql://postgres:hunter2@{place}?pgbouncer=maybe", "true or false"),
        ("postgresql://postgres:hunter2@{place}?sslmode=sure", "sslmode"),
        ("postgresql://postgres:hunter2@{place}?sslmode=require", "SSL"),
        ("postgresql://postgres:hunter2@{place}?colour=red", "colour"),
        ("postgresql://postgres:hunter2@127.0.0.1:port/db", "not of the form"),
        ("postgresql://postgres:hunter2?a=b@{place}", "not of the form"),
        ("postgresql://postgres:a@b?hunter2=c@{place}", "not of the form"),
        ("postgresql://postgres:hunter2%00@{place}", "not of the form"),
        ("postgresql://postgres:hunter2@[::1/db", "not of the form"),
        ("postgresql://postgres:[YOUR-PASSWORD]@{place}", "without the brackets"),
        ("host=127.0.0.1 password='hunter2", "name=value"),
    ],
)
async def test_a_bad_address_is_refused_with_its_cause_and_without_its_password(direct, address, cause):
    with pytest.raises(DatabaseError, match=cause) as refused:
        await ask(address.format(place=f"127.0.0.1:{direct.port}{direct.path}"))
    assert "hunter2" not in str(refused.value)


async def test_connect_timeout_is_kept_to():
    callers = []
    async with await asyncio.start_server(lambda _, caller: callers.append(caller), "127.0.0.1") as mute:
        with pytest.raises(DatabaseError, match="in time"):
            async with asyncio.timeout(6):
                await ask(f"postgresql://me@127.0.0.1:{mute.sockets[0].getsockname()[1]}/db?connect_timeout=1")
        callers[0].close()


async def test_a_schema_in_the_address_holds_the_tables(postgres_server):
    url = postgres_server.new_database()
    await ask(url, 'CREATE SCHEMA "My bot"')
    assert await ask(f"{url}?schema=My%20bot", "SELECT COUNT(*) FROM pg_tables WHERE tablename = 'ledger'") == 2


async def test_a_direct_connection_keeps_its_prepared_statements(direct):
    assert await ask(direct.geturl(), PREPARED) > 0
    assert await ask(f"{direct.geturl()}?pgbouncer=true", PREPARED) == 0
    assert await ask(f"{direct.geturl()}?statement_cache_size=0", PREPARED) == 0


@needs_pgbouncer
async def test_everything_works_through_pgbouncer(postgres_server, pooler_port, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # where a restore keeps what it replaces
    url = postgres_server.new_database().replace(f":{postgres_server.port}/", f":{pooler_port}/")
    write_database(tmp_path / "old.db")
    assert (
        await asyncio.gather(*[ask(url, "SELECT MAX(version) FROM migrations") for _ in range(2)])
        == [max(schema.migrations())] * 2
    )
    async with open_database(sqlite_url(tmp_path / "old.db")) as old, open_database(url) as pooled:
        await transfer.copy(old, pooled)
        await asyncio.gather(*[pooled.write(solo.deal, Invoker(player, 1), "10") for player in range(1, 30)])
        await assert_audit_clean(pooled)
    before = await stored(url)
    await backups.save(url, tmp_path / "saved.db")
    assert await stored(sqlite_url(tmp_path / "saved.db")) == before
    async with open_database(url) as pooled:
        await pooled.write(solo.deal, Invoker(30, 1), "10")
        await restore(tmp_path / "saved.db", url)
        assert await pooled.read(lambda tx: tx.value("SELECT MAX(id) FROM players WHERE id BETWEEN 1 AND 30")) == 29
        await assert_audit_clean(pooled)
    assert await ask(url, PREPARED) == 0
