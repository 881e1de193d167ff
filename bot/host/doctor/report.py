"""Runs every check that can run, and prints what each finds."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable

import click
import discord

from bot.host.doctor import application, local
from bot.host.doctor.channel import check_screens
from bot.host.doctor.finding import Finding, Verdict, failed
from bot.host.login import explain_discord_errors
from bot.host.runner import prepare_process
from bot.language import ENGLISH
from bot.settings import Settings, SettingsError, read_settings

_TIMEOUT_SECONDS = 30
_MARGIN = 18


class _Report:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.failures = 0

    def add(self, topic: str, findings: Iterable[Finding]) -> None:
        for verdict, text in findings:
            self.failures += verdict is Verdict.FAILED
            click.echo(f"{verdict:<8}{topic}".ljust(_MARGIN) + text.replace("\n", "\n" + " " * _MARGIN))

    async def check(
        self,
        topic: str,
        check: Callable[[], Awaitable[list[Finding]]],
        *,
        lacks: str | None = None,
        seconds: float | None = _TIMEOUT_SECONDS,
    ) -> bool:
        """Run a check and print its findings, or skip it if it `lacks` something. Return whether it ran to its end."""
        if lacks:
            self.add(topic, [Finding(Verdict.SKIPPED, f"It needs {lacks}.")])
            return False
        try:
            with explain_discord_errors(self._settings):
                findings = await asyncio.wait_for(check(), seconds)
        except SettingsError as error:
            self.add(topic, [Finding(Verdict.FAILED, str(error))])
        except Exception as error:  # so that the checks that follow still run
            cause = f"The check broke off: {type(error).__name__}: {error}"
            self.add(topic, [failed(cause, "If that names nothing to mend, please report it to the developers.")])
        else:
            self.add(topic, findings)
            return True
        return False


async def examine(channel_id: int | None) -> bool:
    """Run and print every check. Return whether all passed."""
    prepare_process("WARNING")
    reading = read_settings()
    settings, report = reading.settings, _Report(reading.settings)

    def needs_fixing(name: str) -> str | None:
        return f"{name} to be corrected" if reading.has_problem(name) else None

    report.add("settings", local.check_settings(reading))
    lacks = needs_fixing("DATABASE_URL")
    await report.check("database", lambda: local.check_database(settings), lacks=lacks, seconds=None)
    await report.check("clock", local.check_clock)
    # A plain client, since the bot's own login registers commands and starts its timers.
    async with discord.Client(
        intents=discord.Intents.none(), allowed_mentions=discord.AllowedMentions.none()
    ) as client:
        lacks = needs_fixing("DISCORD_TOKEN")
        accepted = await report.check("token", lambda: application.check_token(client, settings), lacks=lacks)
        lacks = None if accepted else "a token that Discord accepts"
        await report.check("install", lambda: application.check_install(client), lacks=lacks)
        await report.check("commands", lambda: application.check_commands(client, settings), lacks=lacks)
        await report.check("emojis", lambda: application.check_emojis(client), lacks=lacks)
        if channel_id:
            await report.check("screens", lambda: check_screens(client, channel_id), lacks=lacks, seconds=None)
    problems = ENGLISH.plural("{count} problem", "{count} problems", report.failures)
    click.echo(f"\n{problems} to mend." if report.failures else "\nNo problem found.")
    return not report.failures
