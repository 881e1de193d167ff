"""SQLite URLs as people write them."""

import pytest

from db.connection import open_database, sqlite_path, sqlite_url
from db.database import DatabaseError
from tests.release.released import write_database


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("sqlite:///~nobodyx/a.db", "~nobodyx is not the home folder"),
        ("sqlite:///a.db?timeout=5", r"remove \?timeout="),
        ("sqlite:///a.db?mode=ro&uri=true", r"remove \?mode="),
        ("sqlite:///:memory:", "must be"),
        ("sqlite://a.db", "must be"),
    ],
)
async def test_a_bad_sqlite_url_is_refused_and_makes_no_file(url, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(DatabaseError, match=cause):
        async with open_database(url):
            pass
    assert not list(tmp_path.iterdir())


async def test_a_sqlite_file_that_was_named_with_its_options_still_opens(tmp_path):
    write_database(file := tmp_path / "a.db?timeout=5")
    async with open_database(sqlite_url(file)) as database:
        assert await database.read(lambda tx: tx.value("SELECT COUNT(*) FROM shared_tables")) == 4
    assert sqlite_path(f"sqlite+aiosqlite:///{tmp_path}/why?.db") == tmp_path / "why?.db"
