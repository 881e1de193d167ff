"""The commands that run the bot and look after its database. What needs numpy or discord.py is imported late."""

import re
import sys
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

import click
from tqdm import tqdm

from bot.host.cli.event_loop import NewLoop, run_job
from bot.settings import database_advice, load_settings
from db.connection import POSTGRES_ADDRESS, sqlite_path, sqlite_url
from db.database import DatabaseError, Progress
from db.upkeep import backups, startup
from db.upkeep.restore import restore as restore_backup
from db.upkeep.safety_copies import KEPT_DAYS

T = TypeVar("T")
_PROBLEMS_SHOWN = 50


def _run(job: Coroutine[Any, Any, T], url_name: str, new_loop: NewLoop | None = None) -> T:
    """Run a job, and turn its failure into a message. `url_name` says where the database's address came from."""
    try:
        return run_job(job, new_loop)
    except DatabaseError as error:
        raise click.ClickException(database_advice(error, url_name)) from None
    except OSError as error:
        raise click.ClickException(str(error)) from None


@contextmanager
def _progress(doing: str, unit: str) -> Iterator[Progress]:
    with tqdm(desc=doing, unit=f" {unit}", unit_scale=True, leave=False) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield advance


def _audit(url: str, url_name: str) -> None:
    from bot.host import audit

    async def job() -> audit.Audit:
        async with backups.open_to_read(url) as database:
            with _progress("Auditing", "rounds") as progress:
                return await audit.audit(database, progress)

    found = _run(job(), url_name)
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
    settings = load_settings()
    from bot.host import runner

    _run(runner.run(settings), settings.with_origin("DATABASE_URL"), runner.new_loop)


@click.command()
@click.option("--port", type=click.IntRange(1, 65_535), help="By default, any free port.")
@click.option("--browser/--no-browser", default=True, help="Open the page.")
@click.option("--database", metavar="URL", help="By default, a temporary one.")
@click.option("--language", metavar="LOCALE", default="en-US", help="The players' language, such as de or pt-BR.")
def demo(port: int | None, browser: bool, database: str | None, language: str) -> None:
    """Play the real bot in a local browser, with no token."""
    if not find_spec("simcord"):
        raise click.ClickException('The demo needs its extra: run pip install ".[demo]" in the checkout, or make demo.')
    from bot.host.demo import run_demo
    from bot.language.catalogue import language_named

    try:
        chosen = language_named(language)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--language") from None
    _run(run_demo(port, browser, database, chosen), "--database")


@click.command()
def audit() -> None:
    """Check every balance against the ledger, and replay every round."""
    settings = load_settings()
    _audit(settings.database_url, settings.with_origin("DATABASE_URL"))


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Save a snapshot of the database to FILE. The bot may keep running."""
    if file.exists():
        raise click.ClickException(f"{file} exists already. Choose a new name, so that no backup is overwritten.")
    settings = load_settings()
    with _progress("Saving", "rows") as progress:
        _run(backups.save(settings.database_url, file, progress), settings.with_origin("DATABASE_URL"))
    click.echo(f"Saved {file}. It holds seeds that are still secret, so keep it private.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Replace the database with the backup in FILE. Stop the bot first."""
    from bot.host.restoring import prepare

    settings = load_settings()
    url, url_name = settings.database_url, settings.with_origin("DATABASE_URL")
    with _progress("Restoring", "rows") as progress:
        done = _run(restore_backup(file, url, prepare, progress), f"FILE and {url_name}")
    if done.replaced:
        click.echo(f"What the database held before is saved in {done.replaced}.")
        click.echo(f"It holds players' data, so a bot that uses that folder removes it in {KEPT_DAYS} days.")
    click.echo(f"Restored {file} into {sqlite_path(url) or 'PostgreSQL'}, with a new seed for every next shuffle.")
    click.echo(f"Unfinished rounds that are now void, with their stakes returned: {done.voided:,}.")
    click.echo(f"Players who have deleted their data since that backup, and stay deleted: {done.kept_deleted:,}.")
    if not done.knows_deletions:
        click.echo(
            "Warning: the replaced database cannot be read, or does not know every player in that backup. Any others "
            "who have deleted their data since are stored again, and can delete it anew with /privacy."
        )
    _audit(url, url_name)


@click.command("copy-db")
@click.argument("source", metavar="FROM")
@click.argument("target", metavar="TO")
def copy_db(source: str, target: str) -> None:
    """Copy the database at one URL into the empty one at another, then audit it. Stop the bot first."""
    source, target = _as_url(source), _as_url(target)
    with _progress("Copying", "rows") as progress:
        _run(startup.copy_database(source, target, progress), "FROM and TO")
    _audit(target, "TO")


def _as_url(url_or_file: str) -> str:
    is_url = "://" in url_or_file or POSTGRES_ADDRESS.match(url_or_file)
    return url_or_file if is_url else sqlite_url(Path(url_or_file))


def _channel_id(text: str) -> int:
    found = re.fullmatch(r"(?:<#|https://\S+/channels/[0-9]+/)?([0-9]{17,20})(?:>|/[0-9]*)?", text.strip())
    if not found or int(found[1]) >= 1 << 64:
        raise ValueError("give a channel's ID or link: in Discord, right-click the channel and choose Copy Link")
    return int(found[1])


@click.command()
@click.option("--channel", type=_channel_id, metavar="ID", help="Also post, edit and delete every screen there.")
def doctor(channel: int | None) -> None:
    """Check the settings, database and Discord application. The bot may keep running."""
    from bot.host.doctor.report import examine

    sys.exit(not run_job(examine(channel)))


COMMANDS = (run, doctor, demo, audit, backup, restore, copy_db)
