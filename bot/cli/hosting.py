"""Running the bot and looking after its database."""

import asyncio
import sys
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click
from tqdm import tqdm

from bot.settings import Settings, SettingsError, load_settings
from db.database import DatabaseError, Unavailable, Unreadable

if TYPE_CHECKING:
    from db.audit import Audit, Progress

T = TypeVar("T")
_PROBLEMS_SHOWN = 50


def _settings() -> Settings:
    try:
        return load_settings()
    except SettingsError as error:
        raise click.ClickException(str(error)) from None


def _perform(job: Coroutine[Any, Any, T], url_name: str = "DATABASE_URL") -> T:
    try:
        return asyncio.run(job)
    except SettingsError as error:
        raise click.ClickException(str(error)) from None
    except DatabaseError as error:
        may_pass = isinstance(error, Unavailable) and not isinstance(error, Unreadable)
        fix = ", and that the database can be reached and written to" * may_pass
        raise click.ClickException(f"Cannot use the database: {error}. Check {url_name}{fix}.") from None
    except OSError as error:
        raise click.ClickException(str(error)) from None


@contextmanager
def _progress(doing: str, unit: str) -> Iterator["Progress"]:
    with tqdm(desc=doing, unit=f" {unit}", unit_scale=True, leave=False) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield advance


def _audit(url: str) -> None:
    from db.audit import audit as check
    from db.connection import open_database

    async def job() -> "Audit":
        async with open_database(url, create=False) as database:
            with _progress("Auditing", "rounds") as progress:
                return await check(database, progress)

    found = _perform(job())
    for problem in found.problems[:_PROBLEMS_SHOWN]:
        click.echo(problem)
    checked = f"{found.players:,} players and {found.rounds:,} rounds"
    if found.problems:
        click.echo(f"Audit failed: {len(found.problems):,} problems in {checked}.")
        sys.exit(1)
    click.echo(f"Audit clean: {checked} agree with the ledger and their replays.")


@click.command()
def run() -> None:
    """Run the bot on Discord."""
    settings = _settings()
    from bot import runner

    _perform(runner.run(settings))


@click.command()
@click.option("--port", type=click.IntRange(1, 65_535), help="By default, any free port.")
@click.option("--browser/--no-browser", default=True, help="Open the page.")
@click.option("--database", metavar="URL", help="By default, a temporary one.")
def demo(port: int | None, browser: bool, database: str | None) -> None:
    """Play the real bot in a local browser, with no token."""
    if not find_spec("simcord"):
        raise click.ClickException('The demo needs its extra: run pip install ".[demo]" in the checkout, or make demo.')
    from bot.demo import run_demo

    _perform(run_demo(port, browser, database), "--database")


@click.command()
def audit() -> None:
    """Check every balance against the ledger, and replay every round."""
    _audit(_settings().database_url)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Save a snapshot of the database to FILE. The bot may keep running."""
    from db import backups

    if file.exists():
        raise click.ClickException(f"{file} exists already. Choose a new name, so that no backup is overwritten.")
    with _progress("Saving", "rows") as progress:
        _perform(backups.save(_settings().database_url, file, progress))
    click.echo(f"Saved {file}. It holds seeds that are still secret, so keep it private.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Replace the database with the backup in FILE. Stop the bot first."""
    from db import backups

    url = _settings().database_url
    with _progress("Restoring", "rows") as progress:
        replaced = _perform(backups.restore(file, url, progress), "FILE and DATABASE_URL")
    if replaced:
        click.echo(f"What the database held before is saved in {replaced}.")
    click.echo(f"Restored {file}, with a new next seed for every player and table.")
    click.echo("Players who deleted their data after that backup was made are stored again.")
    _audit(url)


@click.command("copy-db")
@click.argument("source", metavar="FROM")
@click.argument("target", metavar="TO")
def copy_db(source: str, target: str) -> None:
    """Copy the database at one URL into the empty one at another, then audit it. Stop the bot first."""
    from db import transfer
    from db.connection import open_database, sqlite_url

    source, target = (url if "://" in url else sqlite_url(Path(url)) for url in (source, target))

    async def job() -> None:
        async with open_database(source, create=False) as old, open_database(target) as new:
            with _progress("Copying", "rows") as progress:
                await transfer.copy(old, new, progress)

    _perform(job(), "FROM and TO")
    _audit(target)


COMMANDS = (run, demo, audit, backup, restore, copy_db)
