"""Today's process on the database that each release left in the middle of everything."""

import random
import sqlite3
import time
from contextlib import closing

import pytest

from db.connection import open_database, sqlite_url
from db.upkeep import transfer
from tests.process.steps import assert_whole, until_stored, value
from tests.release import metrics, surface
from tests.release.driver import Driver
from tests.release.presses import action_of, keep_message, send, stored
from tests.release.released import VERSIONS, recorded, write_database
from tests.release.rows import BACKGROUND_WORK, NO_LONGER_STORED
from tools.loopback.payloads import Place
from tools.loopback.process import BotProcess
from tools.loopback.server import Loopback, User
from tools.players import play_tournament
from tools.postgres import free_port

pytestmark = pytest.mark.parametrize("version", VERSIONS)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "released.db"


@pytest.fixture
def presses(file, version):
    return write_database(file, version)


@pytest.fixture
async def discord(presses):
    async with Loopback() as stand_in:
        for press in presses:
            keep_message(stand_in, press)
        yield stand_in


@pytest.fixture
async def url(database_url, presses, file):
    if database_url.startswith("sqlite"):
        return sqlite_url(file)
    async with open_database(sqlite_url(file)) as old, open_database(database_url) as new:
        await transfer.copy(old, new)
    return database_url


@pytest.fixture
def metrics_port():
    return free_port()


@pytest.fixture
async def bot(discord, url, metrics_port, tmp_path):
    settings = {"DATABASE_URL": url, "RATE_LIMIT": "0", "METRICS_PORT": str(metrics_port)}
    async with BotProcess(discord, tmp_path, **settings) as process:
        yield process
    assert " ERROR " not in process.log
    await assert_whole(url)


async def background_work_done(url):
    await until_stored(url, f"SELECT COUNT(*) = 0 FROM ({BACKGROUND_WORK}) work")


async def test_an_upgrade_keeps_every_row_and_value(file, presses):
    with closing(sqlite3.connect(file)) as raw:
        columns = (
            "SELECT t.name, GROUP_CONCAT(c.name) FROM sqlite_master t, pragma_table_info(t.name) c "
            "WHERE t.type = 'table' AND t.name NOT IN ('migrations', 'sqlite_sequence') GROUP BY t.name"
        )
        queries = [f"SELECT {names} FROM {table}" for table, names in raw.execute(columns)]
        before = {query: set(raw.execute(query)) for query in queries}
    async with open_database(sqlite_url(file)) as database, database.session() as tx:
        assert {query: set(await tx.rows(query)) for query in queries} == before


async def test_the_released_buttons_finish_everything_with_the_released_results(
    version, discord, bot, url, presses, metrics_port
):
    await background_work_done(url)
    for press in presses:
        await send(discord, press)
        if action_of(press) in ("trun", "control"):  # which can end a tournament or close a table
            await background_work_done(url)
    await metrics.assert_refused_only_as_marked(metrics_port, presses)
    assert await bot.terminate() == 0
    then, now = recorded(version, "play")["stored"], await stored(url)
    gone = NO_LONGER_STORED.get(version, {})
    assert {name: now[name] for name in then} == {
        name: [row for row in rows if row != gone.get(name)] for name, rows in then.items()
    }
    assert await value(url, "SELECT COUNT(*) FROM seats WHERE net IS NULL") == 0


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_slash_commands_and_metrics_keep_their_names(version, discord, bot, metrics_port):
    held = recorded(version, "surface")
    await discord.new_user().slash("balance")
    await discord.new_user().slash("balance")  # by now the first has been counted
    assert surface.line_breaks(held["slash"], surface.slash(discord.rest.application.commands.values())) == []
    assert surface.line_breaks(held["metrics"], surface.metrics(await metrics.samples(metrics_port))) == []


async def test_an_old_player_plays_a_new_solo_round_a_table_and_a_tournament(discord, bot, url):
    idle = "FROM players WHERE open_round IS NULL AND open_table IS NULL AND rounds > 1 AND balance > 500 ORDER BY id"
    driver, user = Driver(discord), User(discord, await value(url, f"SELECT id {idle} LIMIT 1"), Place(0, 7))
    rounds = "SELECT rounds FROM players WHERE id = $1"
    before = await value(url, rounds, user.id)

    await driver.finish(user, await user.slash("deal", bet=10))
    assert await value(url, rounds, user.id) == before + 1

    await driver.bet(user, table := await user.slash("table"))
    await driver.finish(user, await driver.press(user, table, "tbet:", ":deal:0"))
    assert await value(url, rounds, user.id) == before + 2

    started = time.time()
    panel = board = await user.slash("tournament", hands=5)
    assert await play_tournament(user, board, 5, random.Random(0))
    for control in ("panel", "askend", "end"):
        panel = await driver.press(user, panel, "trun:", f":{control}")
    await background_work_done(url)
    ended = "SELECT id FROM tournaments WHERE stage = 'over' AND starts_at >= $2"
    played = f"SELECT played FROM stacks WHERE player_id = $1 AND settled = 1 AND tournament_id IN ({ended})"
    assert await value(url, played, user.id, started) == 5
