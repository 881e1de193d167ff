"""Names and removes the copies saved before an upgrade or a restore. They expire, as they hold players' data."""

import logging
import re
import shutil
import time
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Literal

from db.connection import sqlite_path

log = logging.getLogger(__name__)

KEPT_DAYS = 7
# Also matches a copy's journals, and the folder that a killed process was writing it in.
_NAME = re.compile(r"before-(?:upgrade|restore)-\d+-until-(\d{4}-\d\d-\d\d)\.db(?:-wal|-shm|-partial-\w+)?")


def _folder(url: str) -> Path:
    """Return the folder for the copies: that of a SQLite file, or else the working folder."""
    path = sqlite_path(url)
    return path.resolve().parent if path else Path.cwd()


def _today() -> date:
    return datetime.fromtimestamp(time.time(), UTC).date()


def new_path(url: str, before: Literal["upgrade", "restore"]) -> Path:
    """Return the path for a new copy. Its name has the UTC day of its removal, so a host keeps it by renaming it."""
    return _folder(url) / f"before-{before}-{time.time_ns() // 1_000_000}-until-{_today() + timedelta(KEPT_DAYS)}.db"


def remove_expired(url: str) -> None:
    for path in _folder(url).glob("before-*-until-*"):
        if (found := _NAME.fullmatch(path.name)) and found[1] <= _today().isoformat():
            try:
                shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
            except OSError as error:
                log.warning("Could not remove %s, which may hold deleted players: %s", path, error.strerror)
            else:
                log.info("Removed %s, as its time is up", path)
