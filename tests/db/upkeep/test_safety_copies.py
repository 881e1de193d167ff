"""When the copies from before an upgrade or a restore are removed."""

import time

from db.connection import sqlite_url
from db.upkeep import safety_copies


def test_safety_copies_go_when_their_day_comes_and_other_files_stay(tmp_path, monkeypatch):
    url, now = sqlite_url(tmp_path / "blackjack.db"), time.time()
    upgrade, restore = (safety_copies.new_path(url, before) for before in ("upgrade", "restore"))
    kept = {"before-restore-1700000000000.db", f"kept-{upgrade.name}", f"{restore.name}.kept"}
    for name in (upgrade.name, restore.name, f"{restore.name}-wal", *kept):
        (tmp_path / name).touch()
    (tmp_path / f"{upgrade.name}-partial-x_1" / "partial.db").mkdir(parents=True)
    left = []
    for days in (safety_copies.KEPT_DAYS - 2, safety_copies.KEPT_DAYS + 0.01):
        monkeypatch.setattr(time, "time", lambda days=days: now + days * 86_400)
        safety_copies.remove_expired(url)
        left.append({path.name for path in tmp_path.iterdir()})
    assert (len(left[0]), left[1]) == (7, kept)
