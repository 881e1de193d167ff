"""A connection is as protected as its address asks, or is refused. Each test meets a real server."""

import os
import ssl
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path
from types import SimpleNamespace

import pytest

from db.connection import connect
from db.database import DatabaseError
from db.engines import postgres_security
from tools.postgres import find_pgbouncer, running_server

PASSWORD = "hunter2@#/"
ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
UNTRUSTED = "certificate verify failed"
USE_THIS = r"(?i)use postgresql://USER:PASSWORD@\S+\?sslmode=verify-full"
LOGINS = """
local all all trust
host all postgres 127.0.0.1/32 trust
host all bot 127.0.0.1/32 scram-sha-256
host all cleartext 127.0.0.1/32 password
hostssl all certified 127.0.0.1/32 cert
"""
VERIFYING = (
    *("sslmode=verify-full", "sslMode=VERIFY-FULL", "ssl_mode=verify_full", "ssl-mode=VerifyFull", "ssl=verify-full"),
    *("ssl", "ssl=", "ssl=1", "ssl&application_name=a", "application_name=a&ssl", "sslaccept=strict"),
    *("sslrootcert=system", "sslmode=require&sslrootcert=system", "sslmode=require&sslaccept=strict"),
    *("sslmode=verify-full&sslmode=disable", "sslmode=disable&sslmode=verify-full", "sslmode=prefer&ssl=verify-full"),
)
ENCRYPTING = (
    *("sslmode=require", "SSLMODE=Require", "sslmode=no-verify", "ssl=true", "ssl=require", "requiressl=1"),
    *("sslmode=disable&ssl=true", "sslmode=require&sslmode=prefer", "sslmode=require&sslaccept=accept_invalid_certs"),
    *("channel_binding=require", "channelBinding=require", "sslmode=require&channel_binding=require"),
    *("sslmode=disable&channel_binding=require", "ssl_min_protocol_version=TLSv1.2"),
)


@pytest.fixture(scope="module")
def files():
    """Two authorities. `ca` signs the server and a client, and only one of its two lists revokes the server."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def openssl(command):
            subprocess.run(["openssl", *command.split()], cwd=folder, check=True, capture_output=True)

        new = "req -x509 -newkey rsa:2048 -nodes -keyout {0}.key -out {0}.crt -subj /CN={0}"
        signed = " -CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1"
        for command in (new.format("ca"), new.format("other"), (new + signed).format("server")):
            openssl(command)
        openssl((new + signed).format("certified"))
        (folder / "index").touch()
        (folder / "empty").mkdir()
        (folder / "sockets").mkdir()
        (folder / "sockets").chmod(0o777)
        (folder / "ca.conf").write_text("[ca]\ndefault_ca=ca\ndatabase=index\ndefault_md=sha256\ndefault_crl_days=1\n")
        for job in ("-gencrl -out clean.crl", "-revoke server.crt", "-gencrl -out revoked.crl"):
            openssl(f"ca -config ca.conf -cert ca.crt -keyfile ca.key {job}")
        (folder / "users").write_text(f'"bot" "{PASSWORD}"\n')
        for path in (folder, folder / "server.key"):
            path.chmod(0o755)  # PgBouncer may run as another user
        yield folder


@pytest.fixture(scope="module")
def server(postgres_server, files):
    """It offers TLS 1.2, and takes plain text too, so only the client can insist."""
    with running_server() as server:
        settings = "ssl = on\nssl_ca_file = 'ca.crt'\nssl_max_protocol_version = 'TLSv1.2'\n"
        settings += f"unix_socket_directories = '{files}/sockets'\n"
        copied = {name: (files / name).read_text() for name in ("server.crt", "server.key", "ca.crt")}
        server.configure({"postgresql.auto.conf": settings, "pg_hba.conf": LOGINS, **copied})
        server.run_sql(
            "; ".join(f"CREATE USER {user} PASSWORD '{PASSWORD}'" for user in ("bot", "cleartext", "certified"))
        )
        yield server


@pytest.fixture(autouse=True)
def bare_environment(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in [name for name in os.environ if name.startswith(("PG", "SSL_CERT_"))]:
        monkeypatch.delenv(name)


def address(port, options="", scheme="postgresql", user="bot"):
    return f"{scheme}://{user}:{PASSWORD}@127.0.0.1:{port}/postgres?{options}"


async def ask(url, sql=ENCRYPTED):
    database = await connect(url, float, create=False)
    try:
        return await database.read(lambda tx: tx.value(sql))
    finally:
        await database.close()


async def assert_refused(url, cause):
    with pytest.raises(DatabaseError, match=cause) as refused:
        await ask(url)
    assert "hunter2" not in "".join(traceback.format_exception(refused.value))


@pytest.mark.parametrize(
    ("scheme", "options"),
    [
        *[("postgresql", options) for options in VERIFYING],
        *[("jdbc:postgresql", options) for options in ("ssl=true", "ssl", "ssl=TRUE&sslmode=prefer")],
        ("postgresql+asyncpg", "ssl=True"),
    ],
)
async def test_the_server_is_checked_against_the_systems_certificates(server, files, monkeypatch, scheme, options):
    await assert_refused(address(server.port, options, scheme), f"{UNTRUSTED}.*{USE_THIS[4:]}&sslrootcert=FILE")
    monkeypatch.setenv("SSL_CERT_FILE", str(files / "ca.crt"))
    assert await ask(address(server.port, options, scheme))
    misnamed = address(server.port, f"{options}&host=db.invalid&hostaddr=127.0.0.1", scheme)
    await assert_refused(misnamed, "does not match host name")


async def test_the_systems_certificates_are_where_python_finds_them(server, files, monkeypatch):
    paths = ssl.get_default_verify_paths()._replace(cafile=str(files / "ca.crt"))
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: paths)
    monkeypatch.setenv("SSL_CERT_FILE", "")  # so that it is put back afterwards
    monkeypatch.delenv("SSL_CERT_FILE")
    assert await ask(address(server.port, "sslmode=verify-full"))


async def test_on_windows_the_systems_certificates_are_exported(server, files, monkeypatch):
    store = ssl.create_default_context(cafile=files / "ca.crt")
    monkeypatch.setattr(ssl, "create_default_context", lambda: store)
    monkeypatch.setattr(postgres_security, "sys", SimpleNamespace(platform="win32"))
    assert await ask(address(server.port, "sslmode=verify-full"))


@pytest.mark.parametrize(
    ("scheme", "options"),
    [
        *[("postgresql", options) for options in ENCRYPTING],
        ("jdbc:postgresql", "ssl=true&sslmode=require"),
        ("jdbc:postgresql", "ssl=true&sslfactory=org.postgresql.ssl.NonValidatingFactory"),
    ],
)
async def test_tls_is_used_and_a_server_without_it_is_refused(server, postgres_server, scheme, options):
    assert await ask(address(server.port, options, scheme))
    await assert_refused(address(postgres_server.port, options, scheme, "postgres"), "does not support SSL")


async def test_tls_is_preferred_unless_it_is_turned_off(server, files, monkeypatch):
    assert await ask(address(server.port))
    monkeypatch.setenv("PGSSLROOTCERT", str(files / "other.crt"))
    for options in ("sslmode=disable", "ssl=false", "ssl=0"):
        assert not await ask(address(server.port, options))


@pytest.mark.parametrize("mode", ["", "sslmode=prefer", "sslmode=require", "sslmode=verify-ca", "sslmode=verify-full"])
async def test_a_named_root_and_revocation_list_are_enforced(server, files, mode):
    url = address(server.port, f"{mode}&sslrootcert={files}")
    assert await ask(f"{url}/ca.crt")
    assert await ask(f"{url}/ca.crt&sslcrl={files}/clean.crl")
    for rest, cause in (
        ("other.crt", UNTRUSTED),
        ("missing.crt", "missing or cannot be read"),
        (f"ca.crt&sslrootcert={files}/other.crt", "twice"),
        (f"ca.crt&sslcrl={files}/revoked.crl", UNTRUSTED),
        (f"ca.crt&sslcrl={files}/missing.crl", "missing or cannot be read"),
        (f"ca.crt&sslcrl={files}/ca.conf", "not a revocation list"),
        (f"ca.crt&sslcrldir={files}/empty", UNTRUSTED),
    ):
        await assert_refused(f"{url}/{rest}", cause)


async def test_a_root_in_the_home_folder_comes_before_the_systems(server, files, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(files / "ca.crt"))
    (tmp_path / ".postgresql").mkdir()
    (tmp_path / ".postgresql/root.crt").write_text((files / "other.crt").read_text())
    await assert_refused(address(server.port, "sslmode=verify-full"), UNTRUSTED)
    assert await ask(address(server.port, "sslrootcert=system"))


async def test_a_client_certificate_logs_in(server, files):
    await assert_refused(address(server.port, "sslmode=require", user="certified"), "client certificate")
    assert await ask(
        address(server.port, f"sslcert={files}/certified.crt&sslkey={files}/certified.key", user="certified")
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("channel_binding=require", USE_THIS),
        ("channelBinding=REQUIRE&channel_binding=disable", USE_THIS),
        ("require_auth=scram-sha-256", "requested a cleartext password"),
        ("requireAuth=scram-sha-256", "requested a cleartext password"),
        ("require_auth=scram-sha-256&require_auth=password", "twice"),
        ("ssl_min_protocol_version=TLSv1.3", "protocol version"),
        ("ssl_min_protocol_version=TLSv1_3&ssl_min_protocol_version=TLSv1.2", "protocol version"),
        ("sslcertmode=require", "without a valid SSL certificate"),
        ("sslmode=verify-ca", "root certificate file"),
        ("sslmode=", "must be one of"),
        ("sslmode=verify", "must be one of"),
        ("channel_binding=required", "must be one of"),
        ("sslcrl={files}/revoked.crl", "needs sslrootcert"),
        ("sslcert={files}/ca.crt", r"use \S+\?sslrootcert=FILE"),
        *[
            (options, USE_THIS)
            for options in (
                *("gssencmode=require", "gssEncMode=require&gssencmode=disable", "requirepeer=postgres"),
                *("sslfactory=com.example.Pinned", "sslhostnameverifier=com.example.Strict", "sslaccept=strcit"),
                *("sslidentity=me.p12", "rejectUnauthorized=true", "tls=true", "useSSL=true", "encrypt=true"),
                *("sslmdoe=require", "slmode=on", "chanel_bindng=require", "my.mode=verify-full", "sslrootcrt=a"),
                *("application_name=a?sslmode=require", "application_name=a;sslmode=require", "schema=public?ssl"),
                "application_name=a&amp;sslmode=require",
            )
        ],
    ],
)
async def test_what_cannot_be_honoured_is_refused(server, files, options, cause):
    assert await ask(address(server.port, user="cleartext"))
    await assert_refused(address(server.port, options.format(files=files), user="cleartext"), cause)


@pytest.mark.parametrize("options", ["", "sslmode=require", "ssl=true"])
@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [
        ("PGSSLMODE", "verify-full", UNTRUSTED),
        ("PGSSLMODE", "Verify_Full", UNTRUSTED),
        ("PGSSLROOTCERT", "system", UNTRUSTED),
        ("PGSSLROOTCERT", "{files}/other.crt", UNTRUSTED),
        ("PGSSLROOTCERT", "{files}/missing.crt", "missing"),
        ("PGSSLCRL", "{files}/revoked.crl", "needs sslrootcert"),
        ("PGSSLMINPROTOCOLVERSION", "TLSv1.3", "protocol version"),
        ("PGCHANNELBINDING", "require", USE_THIS),
        ("PGREQUIREAUTH", "scram-sha-256", "requested a cleartext password"),
        ("PGGSSENCMODE", "require", USE_THIS),
        ("PGREQUIREPEER", "postgres", USE_THIS),
    ],
)
async def test_the_environment_can_ask_too(server, files, monkeypatch, options, variable, value, cause):
    monkeypatch.setenv(variable, value.format(files=files))
    await assert_refused(address(server.port, options, user="cleartext"), cause)


@pytest.mark.parametrize("mode", ["disable", "require"])
async def test_the_environment_cannot_weaken_an_address(server, monkeypatch, mode):
    monkeypatch.setenv("PGSSLMODE", mode)
    await assert_refused(address(server.port, "ssl=true", "jdbc:postgresql"), UNTRUSTED)


async def test_pgrequiressl_refuses_plain_text(postgres_server, monkeypatch):
    monkeypatch.setenv("PGREQUIRESSL", "1")
    await assert_refused(address(postgres_server.port, user="postgres"), "does not support SSL")


async def test_a_service_file_can_ask_too(server, files, tmp_path):
    services = [
        f"[{name}]\nhost=127.0.0.1\nport={server.port}\nsslmode=verify-full\nsslrootcert={files}/{name}.crt\n"
        for name in ("ca", "other")
    ]
    (tmp_path / ".pg_service.conf").write_text("".join(services))
    assert await ask("service=ca user=postgres")
    await assert_refused("service=other user=postgres sslmode=prefer", UNTRUSTED)


async def test_a_unix_socket_has_a_peer_and_no_tls(server, files):
    url = f"host={files}/sockets port={server.port} user=postgres"
    owner = (files / f"sockets/.s.PGSQL.{server.port}").owner()
    assert await ask(f"{url} requirepeer={owner}", "SELECT 1") == 1
    await assert_refused(f"{url} requirepeer=someone", "actual peer")
    await assert_refused(f"{url} sslmode=require", "has no TLS")


@pytest.mark.skipif(not (find_pgbouncer() or os.getenv("REQUIRE_POSTGRES")), reason="PgBouncer is not installed")
async def test_tls_and_a_password_through_pgbouncer(server, files):
    with server.pgbouncer(
        "auth_type = scram-sha-256",
        f"auth_file = {files}/users",
        "client_tls_sslmode = require",
        f"client_tls_key_file = {files}/server.key",
        f"client_tls_cert_file = {files}/server.crt",
    ) as port:
        for options in ("sslmode=require", f"sslmode=verify-full&sslrootcert={files}/ca.crt"):
            assert await ask(address(port, options), "SELECT 1") == 1
        await assert_refused(address(port, "sslmode=verify-full"), UNTRUSTED)


_WITH_A_CLOSED_HOME = """
import asyncio, encodings.idna, os, sys
from db.engines.postgres import Postgres

async def main():
    if os.geteuid() == 0:  # who could enter any folder
        os.setuid(65534)
    assert not os.access(os.environ["HOME"], os.X_OK)
    database = await Postgres.open(sys.argv[1], float)
    print(await database.read(lambda tx: tx.value(sys.argv[2])))
    await database.close()

asyncio.run(main())
"""


@pytest.mark.parametrize("options", ["", "sslmode=require", "sslmode=verify-full", "sslrootcert={files}/ca.crt"])
def test_a_home_folder_that_systemd_has_closed_is_no_obstacle(server, files, tmp_path, options):
    (home := tmp_path / "home").mkdir(mode=0)
    done = subprocess.run(
        [sys.executable, "-c", _WITH_A_CLOSED_HOME, address(server.port, options.format(files=files)), ENCRYPTED],
        env=os.environ | {"HOME": str(home), "SSL_CERT_FILE": str(files / "ca.crt")},
        cwd=Path(__file__).parents[3],
        capture_output=True,
        text=True,
    )
    home.rmdir()
    assert (done.stdout, done.stderr) == ("True\n", "")
