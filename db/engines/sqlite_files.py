"""Creates and checks a SQLite database's files: who owns them, who can read them and whether they can be written."""

import glob
import os
import sqlite3
import stat
from contextlib import closing, suppress
from pathlib import Path

from db.database import DatabaseError

OLDEST_SQLITE = (3, 35)  # the first with RETURNING
_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def with_journals(path: Path) -> dict[str, Path]:
    """Return the database's files that exist, by the suffix that each adds to its name."""
    files = {suffix: Path(f"{path.resolve()}{suffix}") for suffix in ("", "-wal", "-shm")}
    return {suffix: file for suffix, file in files.items() if file.exists()}


def lock_files(path: Path) -> list[Path]:
    path = path.resolve()
    return list(path.parent.glob(f"{glob.escape(path.name)}-*.lock"))


def read_only_options(path: Path) -> str:
    """Return the URI options under which reading leaves every file as it is, and makes no new one."""
    if "-wal" in with_journals(path):  # the journal of a running or killed bot
        return "mode=ro"
    # A reader makes a journal, and only one that may write can remove it again.
    return "mode=rw" if os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK) else "immutable=1"


def create(path: Path) -> None:
    """Make an empty file that only its owner can read, unless there is a file already."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
        keep_owner(path, like=path.parent)


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise DatabaseError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and the bot needs {'.'.join(map(str, OLDEST_SQLITE))} "
            "or later. Use a newer system or Python build, the Docker image, or PostgreSQL"
        )


def require_writable(path: Path) -> None:
    """Raise unless this user can write to the database's files, and make new ones beside them."""
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise DatabaseError(f"{path} cannot be written, as {folder} is not a folder that this user can write to")
    if path.is_dir():
        raise DatabaseError(f"{path} is a folder. Name a file in it")
    for file in (*with_journals(path).values(), *lock_files(path)):
        with suppress(FileNotFoundError):  # a journal goes when another process closes the database
            # The mode is read too, because access() lets root write to anything.
            if not file.stat().st_mode & 0o222 or not os.access(file, os.W_OK):
                raise DatabaseError(
                    f"{file} is read-only for this user. Give {path.name}* to the bot's user with chown, and run "
                    "chmod u+w on them"
                )


def is_private(path: Path) -> bool:
    """Return whether only the owner can read the database's files. Windows has no such mode."""
    return os.name == "nt" or not any(file.stat().st_mode & _OTHERS for file in with_journals(path).values())


def make_private(path: Path) -> None:
    """Let only the owner use the database's files, as they hold seeds that are still secret."""
    for file in with_journals(path).values():
        with suppress(FileNotFoundError):
            if (mode := file.stat().st_mode) & _OTHERS:
                try:
                    file.chmod(mode & stat.S_IRWXU)
                except PermissionError:
                    if mode & stat.S_IROTH:  # its owner may have shared it with a group on purpose
                        raise DatabaseError(
                            f"every user here can read {file}, which holds secret seeds, and this one may not change "
                            "that. Give it to the bot's user with chown"
                        ) from None


def keep_owner(made: Path, like: Path) -> None:
    """As root, give a new file to the owner of `like`, so that a command under sudo does not lock the bot out."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        with suppress(OSError):  # some file systems have no owners
            os.chown(made, like.stat().st_uid, like.stat().st_gid, follow_symlinks=False)


def is_open_elsewhere(path: Path, seconds: float) -> bool:
    """Return whether another connection stays open for `seconds`. Under WAL, each one holds a shared lock."""
    try:
        with closing(sqlite3.connect(path, timeout=seconds, isolation_level=None)) as connection:
            connection.execute("PRAGMA locking_mode=EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
    return False
