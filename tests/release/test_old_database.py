"""Today's process on the database that release 1.0.0 left in the middle of everything."""

import pytest

from db.connection import open_database, sqlite_url
from db.upkeep import transfer
from tests.process.steps import assert_whole, value
from tests.release import surface
from tests.release.presses import controls, keep_message, press_of, send, stored
from tests.release.released import PLAY, SURFACE, write_database
from tools.loopback.payloads import Place
from tools.loopback.process import BotProcess
from tools.loopback.server import Loopback, User


@pytest.fixture
def presses(tmp_path):
    return write_database(tmp_path / "released.db")


@pytest.fixture
async def discord(presses):
    async with Loopback() as stand_in:
        for press in presses:
            keep_message(stand_in, press)
        yield stand_in


@pytest.fixture
async def url(database_url, presses, tmp_path):
    released = sqlite_url(tmp_path / "released.db")
    if database_url.startswith("sqlite"):
        return released
    async with open_database(released) as old, open_database(database_url) as new:
        await transfer.copy(old, new)
    return database_url


@pytest.fixture
async def bot(discord, url, tmp_path):
    async with BotProcess(discord, tmp_path, DATABASE_URL=url, RATE_LIMIT="0") as process:
        yield process
    assert " ERROR " not in process.log
    await assert_whole(url)


async def test_the_released_buttons_finish_everything_with_the_released_results(discord, bot, url, presses):
    unknown = await send(discord, presses[0] | {"data": {"custom_id": "never-an-action"}})
    for press in presses:
        answer = await send(discord, press)
        assert answer is None or answer.text != unknown.text, press
    assert await bot.terminate() == 0
    assert await stored(url) == PLAY["stored"]
    assert await value(url, "SELECT COUNT(*) FROM seats WHERE net IS NULL") == 0
    assert surface.line_breaks(SURFACE["slash"], surface.slash(discord.rest.application.commands.values())) == []


async def use(user, message, prefix, *endings):
    """Presses the first control with such an id. False if there is none."""
    message = user.discord.current(message)
    found = [custom_id for custom_id in controls(message, prefix) if custom_id.endswith(endings)]
    return bool(found) and await send(user.discord, press_of(user, message, found[0]))


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_an_old_player_plays_a_new_solo_round_and_a_new_table(discord, bot, url):
    idle = "FROM players WHERE open_round IS NULL AND open_table IS NULL AND rounds > 0 ORDER BY id LIMIT 1"
    user = User(discord, await value(url, f"SELECT id {idle}"), Place(0, 5))
    before = await value(url, f"SELECT rounds {idle}")
    solo = await user.slash("deal", bet=10)
    while await use(user, solo, "move:", ":stand", ":decline"):
        pass
    table = await user.slash("table")
    for ending in (":chip:100", ":place:0", ":deal:0"):
        assert await use(user, table, "tbet:", ending)
    while await use(user, table, "tmove:", ":stand", ":decline"):
        pass
    assert await value(url, "SELECT rounds FROM players WHERE id = $1", user.id) == before + 2
