"""A throwaway PostgreSQL server, and a PgBouncer for it, on the loopback interface."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path


def find_binaries() -> Path | None:
    on_path = shutil.which("initdb")
    found = [
        *([Path(on_path).resolve()] if on_path else []),
        *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True),
        *Path(sys.prefix).glob("postgres/bin/initdb"),
    ]
    return found[0].parent if found else None


def find_pgbouncer() -> str | None:
    return shutil.which("pgbouncer", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Server:
    def __init__(self, binaries: Path, home: Path, settings: Sequence[str] = ()) -> None:
        self._binaries = binaries
        self._home = home
        self._user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
        self.port = free_port()
        if self._user:
            shutil.chown(home, self._user)
        self._run("initdb", "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        (home / "data" / "postgresql.auto.conf").write_text("\n".join(["unix_socket_directories = ''", *settings, ""]))

    def _run(self, program: str, *args: str) -> None:
        subprocess.run(
            [self._binaries / program, *args], cwd=self._home, user=self._user, check=True, stdout=subprocess.DEVNULL
        )

    def configure(self, files: Mapping[str, str]) -> None:
        """Write files, such as pg_hba.conf or server.key, into the data folder, and restart."""
        self.stop()
        for name, text in files.items():
            path = self._home / "data" / name
            path.write_text(text)
            path.chmod(0o600)
            if self._user:
                shutil.chown(path, self._user)
        self.start()

    def start(self) -> None:
        options = f"-p {self.port} -c listen_addresses=127.0.0.1"
        self._run("pg_ctl", "-D", "data", "-l", "server.log", "-o", options, "-w", "start")

    def stop(self) -> None:
        """As abruptly as a crash."""
        if (self._home / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop")

    def run_sql(self, sql: str) -> None:
        self._run("psql", "-X", "-h", "127.0.0.1", "-p", str(self.port), "-U", "postgres", "-c", sql)

    def new_database(self) -> str:
        """The URL of an empty database."""
        name = f"test_{uuid.uuid4().hex}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "postgres", name)
        return self.url(name)

    def url(self, database: str) -> str:
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    @contextmanager
    def pgbouncer(self, *settings: str) -> Iterator[int]:
        """Its port. It pools by transaction, and gives each a different server connection from the last."""
        if (program := find_pgbouncer()) is None:
            raise FileNotFoundError("pgbouncer was not found: run tools/install-postgres.sh")
        port = free_port()
        config = self._home / f"pgbouncer-{port}.ini"
        lines = (
            "[databases]",
            f"* = host=127.0.0.1 port={self.port} user=postgres",
            "[pgbouncer]",
            "listen_addr = 127.0.0.1",
            f"listen_port = {port}",
            "unix_socket_dir =",
            "auth_type = any",
            "pool_mode = transaction",
            "default_pool_size = 3",
            "server_round_robin = 1",
            *settings,
        )
        config.write_text("\n".join(lines) + "\n")
        with subprocess.Popen([program, "--quiet", config], user=self._user) as process:
            try:
                while not _listens(port):
                    if process.poll() is not None:
                        raise RuntimeError("pgbouncer did not start")
                    time.sleep(0.02)
                yield port
            finally:
                process.kill()


@contextmanager
def running_server(*settings: str) -> Iterator[Server]:
    if (binaries := find_binaries()) is None:
        raise FileNotFoundError("PostgreSQL's initdb was not found: run tools/install-postgres.sh")
    with tempfile.TemporaryDirectory(prefix="blackjack-postgres-") as home:
        server = Server(binaries, Path(home), settings)
        try:
            server.start()
            yield server
        finally:
            server.stop()
