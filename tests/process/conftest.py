import pytest

from db.connection import sqlite_url
from tools.loopback.process import BotProcess
from tools.loopback.server import Loopback


@pytest.fixture
async def discord():
    async with Loopback() as stand_in:
        yield stand_in


@pytest.fixture
def file(tmp_path):
    return tmp_path / "blackjack.db"


@pytest.fixture
def url(file):
    return sqlite_url(file)


@pytest.fixture
def start(discord, tmp_path, url):
    """Starts the real process, on SQLite unless told otherwise."""
    started = []

    def start_bot(**settings):
        (home := tmp_path / f"process-{len(started)}").mkdir()
        started.append(BotProcess(discord, home, **{"DATABASE_URL": url, "RATE_LIMIT": "0", **settings}))
        return started[-1]

    yield start_bot
    for bot in started:
        bot.kill()
        assert " ERROR " not in bot.log
