"""The doctor's checks that need no token: the settings, the database and the clock."""

import time
from collections.abc import Iterator
from email.utils import parsedate_to_datetime

import aiohttp
from discord.http import Route

from bot.host.doctor.finding import Finding, Verdict, failed, note, ok
from bot.settings import ENV_FILE, NAMES, Settings, SettingsError, SettingsReport, database_advice
from db.connection import sqlite_path
from db.database import DatabaseError
from db.engines import sqlite_files
from db.schema import latest_version
from db.upkeep import startup

_CLOCK_SLACK_SECONDS = 2


def check_settings(report: SettingsReport) -> Iterator[Finding]:
    settings = report.settings
    yield ok(f"Read {ENV_FILE.absolute()}") if ENV_FILE.is_file() else note(f"There is no {ENV_FILE.absolute()}")
    for name in NAMES:
        if not report.has_problem(name):
            yield ok(_describe(name, settings))
    yield from map(note, report.warnings)
    yield from (Finding(Verdict.FAILED, problem.text) for problem in report.problems)


def _describe(name: str, settings: Settings) -> str:
    value = getattr(settings, name.lower())
    if not value and value != 0:
        return f"{name} is not set"
    # A password can stand in several parts of a PostgreSQL address, or anywhere in a mistyped one.
    secret = name == "DISCORD_TOKEN" or (name == "DATABASE_URL" and not value.startswith("sqlite:///"))
    return f"{name} is {'set (hidden)' if secret else value}, from {settings.origin(name)}"


async def check_database(settings: Settings) -> list[Finding]:
    try:
        path, version = sqlite_path(settings.database_url), await startup.dry_run(settings.database_url)
    except DatabaseError as error:
        raise SettingsError(database_advice(error, settings.with_origin("DATABASE_URL"))) from None
    if version is None:
        return [note(f"The first start will make {path}. If the bot has run before, it used another file.")]
    findings = [ok("It can be written to, and is up to date.")]
    if version < latest_version():
        findings = [note("It can be written to, and the next start will set it up or migrate it.")]
    if path and not sqlite_files.is_private(path):
        findings.append(note("Other users can read it and its secret seeds. The next start keeps it to its owner."))
    return findings


async def check_clock() -> list[Finding]:
    async with aiohttp.ClientSession() as web:
        sent = time.time()
        async with web.get(f"{Route.BASE}/gateway") as response:
            received, date = time.time(), response.headers.get("Date")
    if date is None:
        return [Finding(Verdict.SKIPPED, "Discord's answer had no date.")]
    # The date is cut to a whole second, and was stamped at some moment of the round trip.
    theirs = parsedate_to_datetime(date).timestamp()
    ahead, behind = sent - (theirs + 1), theirs - received
    if max(ahead, behind) <= _CLOCK_SLACK_SECONDS:
        return [ok("It agrees with Discord's.")]
    gap = f"{ahead:,.0f} s ahead of" if ahead > 0 else f"{behind:,.0f} s behind"
    remedy = "Turn on time sync: timedatectl set-ntp true, or on Windows, Set time automatically."
    return [failed(f"This machine's clock is {gap} Discord's, so countdowns would be wrong.", remedy)]
