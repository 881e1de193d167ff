"""Runs the blackjack-bot command inside the test's process."""

from click.testing import CliRunner

from bot.host.cli import main


def run(*args, stdin=None, **env):
    return CliRunner().invoke(main, args, input=stdin, env=env, catch_exceptions=False)
