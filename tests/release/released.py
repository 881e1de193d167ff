"""The database that release 1.0.0 wrote, and the presses with which it finished what is open there."""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

_DATA = Path(__file__).parent / "data"
PLAY = json.loads((_DATA / "play.json").read_text("utf-8"))
SURFACE = json.loads((_DATA / "surface.json").read_text("utf-8"))


def write_database(path):
    """Returns the presses. A daily can be finished only on its day, so that day becomes today in both."""
    today = int(time.time() // 86_400)
    with closing(sqlite3.connect(path)) as raw, raw:
        raw.executescript((_DATA / "database.sql").read_text("utf-8"))
        for table in ("dailies", "daily_runs"):
            raw.execute(f"UPDATE {table} SET day = ?", [today])
    presses = json.dumps(PLAY["presses"])
    for action in ("daily", "share"):
        presses = presses.replace(f'"{action}:{PLAY["day"]}', f'"{action}:{today}')
    return json.loads(presses)
